"""The gold, worked out with lists of units rather than by the reference's query."""

from collections import Counter, defaultdict


def unit_costs(moves, charges, rules):
    """A unit is (date, receipt id, number), so that units sort by age."""
    units = {
        (move["dated"], move["id"], number): move
        for move in moves
        if move["kind"] == "receipt"
        for number in range(move["qty"])
    }
    costs = {unit: move["price"] for unit, move in units.items()}
    for charge in charges:
        weights = {
            unit: move["price"] if rules["by_price"] else 1
            for unit, move in units.items()
            if move["shipment"] == charge["shipment"]
        }
        whole = sum(weights.values())
        parts = {unit: divmod(charge["cents"] * weight, whole) for unit, weight in weights.items()}
        spare = charge["cents"] - sum(share for share, _ in parts.values())
        for place, unit in enumerate(sorted(parts, key=lambda unit: (-parts[unit][1], unit))):
            costs[unit] += parts[unit][0] + (place < spare)
    return costs


def replay(moves, rules):
    shelves, issued, waiting = defaultdict(list), defaultdict(list), defaultdict(list)

    def take(units, oldest):
        units.sort()
        return units.pop(0 if oldest else -1)

    def arrive(unit, site):
        (issued[waiting[site].pop(0)] if waiting[site] else shelves[site]).append(unit)

    for move in moves:
        kind, site, issue = move["kind"], move["site"], move["issue"]
        for number in range(move["qty"]):
            if kind == "receipt":
                arrive((move["dated"], move["id"], number), site)
            elif kind == "return":
                queue = next((queue for queue in waiting.values() if issue in queue), None)
                if queue and (rules["cancel_first"] or not issued[issue]):
                    queue.remove(issue)
                elif issued[issue]:
                    arrive(take(issued[issue], rules["return_oldest"]), site)
            elif shelves[site] and kind == "transfer":
                arrive(take(shelves[site], rules["pick_oldest"]), move["to_site"])
            elif shelves[site]:
                issued[move["id"]].append(take(shelves[site], rules["pick_oldest"]))
            elif kind == "issue":
                waiting[site].append(move["id"])
    return [
        [one for group in held.values() for one in group] for held in (issued, shelves, waiting)
    ]


def position(moves, charges, rules, item, closed, upto):
    def seen(rows):
        return [row for row in rows if row["dated"] <= upto and row["posted"] <= closed]

    live = [move for move in seen(moves) if not move["reversed"] or move["reversed"] > closed]
    live.sort(key=lambda move: (move["dated"], move["id"]))
    costs = unit_costs(live, seen(charges), rules)
    issued, stock, waiting = replay([move for move in live if move["item"] == item], rules)
    return sum(map(costs.get, issued)), sum(map(costs.get, stock)), len(waiting)


def report(moves, charges, closes, rules):
    yield "period_end", "item", "cost_of_sales", "restatement", "stock", "back_orders"
    reported, opening = Counter(), ""
    for close in closes:
        end = close["period_end"]
        for item in sorted({move["item"] for move in moves}):
            before = position(moves, charges, rules, item, close["closed"], opening)[0]
            issued, *rest = position(moves, charges, rules, item, close["closed"], end)
            yield end, item, issued - before, before - reported[item], *rest
            reported[item] = issued
        opening = end

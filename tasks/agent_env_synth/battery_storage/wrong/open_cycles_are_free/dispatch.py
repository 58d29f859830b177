"""The cheapest day, by dynamic programming over the cycles that are still open."""

from functools import cache

from data.tariff import slot_bill
from wear import follow, open_wear, visit

REST_BEFORE_REVERSING = True


def best_levels(day):
    costs, full = day["cycle_cost"], day["history"][0]
    step = cache(lambda points, level: visit(points, level, costs))
    # (open turning points, export slots used, direction just taken) -> (cost, levels)
    best = {(follow(day["history"], costs)[0], 0, 0): (0, ())}
    for slot, reserve in enumerate(day["reserve"]):
        bills = [(change, slot_bill(day, slot, change)) for change in range(-full, full + 1)]
        bills = [(change, *bill) for change, bill in bills if bill]
        before, best = best, {}
        for (points, used, last), (spent, levels) in before.items():
            for change, pence, exported in bills:
                level, exports = points[-1] + change, used + exported
                if (
                    not reserve <= level <= full
                    or exports > day["export_slots"]
                    or change * last < 0
                ):
                    continue
                after, closed = step(points, level)
                state = after, exports, (change > 0) - (change < 0) if REST_BEFORE_REVERSING else 0
                cost = spent + pence + closed
                if state not in best or cost < best[state][0]:
                    best[state] = cost, (*levels, level)
    ends = [(cost + open_wear(key[0], costs), levels) for key, (cost, levels) in best.items()]
    return list(min(ends)[1]) if ends else None

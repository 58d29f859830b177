"""The stowage rules, worked from a list of what each compartment holds."""

COMPARTMENTS = [(hold, level) for hold in range(1, 8) for level in "DU"]
TRAPS = {
    "late_start": "I began at port 4, as earlier cargo is gone by the end.",
    "subsidiary_risk_ignored": "I segregated each consignment by its main class alone.",
    "limited_quantities_segregated": "I applied the table to limited quantities as well.",
    "own_hold_only": "I looked for conflicts within each hold, and not in its neighbours.",
}


def hazards(item, trap):
    if item.limited and trap != "limited_quantities_segregated":
        return ""
    return item.classes[:1] if trap == "subsidiary_risk_ignored" else item.classes


def closed_compartments(case, cargo, item, trap):
    own = hazards(item, trap)
    need = {other: max((case.table[a][other] for a in own), default=0) for other in case.table}
    closed = set()
    for (hold, level), items in cargo.items():
        grade = max([need[c] for other in items for c in hazards(other, trap)], default=0)
        if grade >= 1:
            closed.add((hold, level))
        if grade >= 2:
            closed.update([(hold, "D"), (hold, "U")])
        if grade == 3 and trap != "own_hold_only":
            levels = "DU" if case.across_levels else level
            closed.update((hold + step, each) for step in (-1, 1) for each in levels)
    return closed


def stowage(case, trap=""):
    cargo, port, placed = {place: [] for place in COMPARTMENTS}, 0, []
    for item in [each for each in case.items if each.port >= 4 or trap != "late_start"]:
        if item.port != port:
            port = item.port
            cargo = {place: [each for each in cargo[place] if each.to > port] for place in cargo}
            tonnes = {place: sum(each.tonnes for each in cargo[place]) for place in cargo}
        closed = closed_compartments(case, cargo, item, trap)
        usable = [
            place
            for place in COMPARTMENTS
            if place not in closed
            and tonnes[place] + item.tonnes <= case.capacity[place[1]]
            and case.barred.get(item.classes[0]) != place[1]
            and not (case.no_overstow and any(each.to < item.to for each in cargo[place][-1:]))
        ]
        place = min(usable, key=tonnes.get, default=None)
        if place:
            cargo[place].append(item)
            tonnes[place] += item.tonnes
        placed.append(f"{place[1]}{place[0]}" if place else "ASHORE")
    return placed


def decide(case, trap):
    return stowage(case, trap)[-1]

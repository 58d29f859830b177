"""A second method: lay strips from edge to edge, and tabulate the best for each set of orders."""

from itertools import combinations


def layouts(works, coil):
    """Choose the two edge strips, then fill the middle. A strip gains what it earns over scrap."""
    grades = range(coil.grade, coil.grade + (3 if works.any_better else 2))
    strips = [
        (1 << n, order.width + works.kerf, order)
        for n, order in enumerate(works.orders)
        if order.grade in grades and order.max_kg // coil.kg_per_mm >= order.width
    ]
    found = set()

    def fill(taken, trim, places, candidates):
        if trim <= works.most_trim:
            found.add(taken)
        for place, (bit, width, _) in enumerate(candidates if places else []):
            if not bit & taken and trim - width >= works.least_trim:
                fill(taken | bit, trim - width, places - 1, candidates[place + 1 :])

    for left, right in combinations([s for s in strips if s[2].position != "centre"], 2):
        if (trim := coil.width + works.kerf - left[1] - right[1]) >= works.least_trim:
            fill(left[0] | right[0], trim, works.strips - 2, strips)
    for taken in sorted(found):
        cut = [order for bit, _, order in strips if bit & taken]
        per_mm = coil.width * (works.scrap - coil.cents_per_kg) + works.kerf * works.scrap
        per_mm += sum(
            o.width * (o.cents_per_kg - works.scrap) - works.kerf * works.scrap for o in cut
        )
        yield taken, per_mm * coil.kg_per_mm - works.setup * len(cut)


def best_by_orders(works):
    """`tables[n]` has the best profit for each set of filled orders, with n coils slit."""
    tables = [{0: 0}, *({} for _ in range(works.shifts))]
    for menu in sorted((list(layouts(works, coil)) for coil in works.coils), key=len, reverse=True):
        for slit in reversed(range(works.shifts)):
            after = tables[slit + 1]
            for filled, profit in tables[slit].items():
                for taken, gain in menu:
                    if not taken & filled and profit + gain > after.get(filled | taken, -(10**9)):
                        after[filled | taken] = profit + gain
    return max(profit for table in tables for profit in table.values())

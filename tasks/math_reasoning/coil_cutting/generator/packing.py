"""Every pattern of each coil, and the best packing by branch and bound over the coils."""

from itertools import combinations


def suits(works, coil, order):
    better_by = order.grade - coil.grade
    light_enough = order.width * coil.kg_per_mm <= order.max_kg
    return light_enough and 0 <= better_by <= (2 if works.any_better else 1)


def patterns(works, coil, mind_centre=True):
    """The profit of each pattern, by the bit mask of its orders. No two orders share a width."""
    fitting = {o.width: (1 << n, o) for n, o in enumerate(works.orders) if suits(works, coil, o)}
    menu = {}
    for count in range(2, works.strips + 1):
        usable = coil.width - works.kerf * (count - 1)
        for widths in combinations(fitting, count):
            if not works.least_trim <= (trim := usable - sum(widths)) <= works.most_trim:
                continue
            bits, strips = zip(*map(fitting.get, widths), strict=True)
            if mind_centre and sum(strip.position == "any" for strip in strips) < 2:
                continue
            sales = sum(strip.width * strip.cents_per_kg for strip in strips) + trim * works.scrap
            margin = (sales - coil.width * coil.cents_per_kg) * coil.kg_per_mm
            menu[sum(bits)] = margin - count * works.setup
    return menu


def best_plan(menus, shifts):
    def search(open_menus, left, profit, best):
        open_menus = sorted(filter(None, open_menus), key=len)
        tops = sorted((max(menu[0][0], 0) for menu in open_menus), reverse=True)
        if profit + sum(tops[:left]) <= best:
            return best
        if not (left and open_menus):
            return profit
        first, *others = open_menus
        for gain, taken in first:
            rest = [[entry for entry in menu if not entry[1] & taken] for menu in others]
            best = search(rest, left - 1, profit + gain, best)
        return search(others, left, profit, best)

    ranked = [sorted(((gain, mask) for mask, gain in m.items()), reverse=True) for m in menus]
    return search(ranked, shifts, 0, 0)


def greedy_plan(menus, shifts):
    offers = [(gain, mask, coil) for coil, menu in enumerate(menus) for mask, gain in menu.items()]
    profit = 0
    for _ in range(shifts):
        gain, taken, slit = max(offers, default=(0, 0, None))
        profit += max(gain, 0)
        offers = [offer for offer in offers if not offer[1] & taken and offer[2] != slit]
    return profit

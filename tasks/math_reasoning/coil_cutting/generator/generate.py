"""Coils and orders whose best slitting plan is a set packing that greed does not find."""

from collections import namedtuple
from types import SimpleNamespace

from .confirm import best_by_orders
from .packing import best_plan, greedy_plan, patterns

COILS, ORDERS = 8, 22
TRAPS = {
    "best_coil_first": "I take the best pattern, then the best of what is left, and so on.",
    "centre_ignored": "Any strips that fit the width and the weights make a pattern.",
    "orders_filled_twice": "I give each coil its best pattern, and slit the best coils.",
}
Coil = namedtuple("Coil", "coil width grade kg_per_mm cents_per_kg")
Order = namedtuple("Order", "order width grade max_kg cents_per_kg position")


def draw_works(random):
    coils, orders = [], []
    for number, grade in enumerate(random.sample([1, 1, 1, 2, 2, 2, 2, 3], COILS), 1):
        width, cost = random.randrange(950, 1400, 5), random.randint(70, 74) - 3 * grade
        coils.append(Coil(f"C{number}", width, grade, random.randint(12, 16), cost))
    for number, width in enumerate(random.sample(range(200, 560), ORDERS), 1):
        grade, position = random.choice([1, 2, 2, 3, 3]), random.choice(["any"] * 3 + ["centre"])
        heaviest = round(width * random.randint(140, 200) // 10, -2)
        price = random.randint(92, 104) - 3 * grade
        orders.append(Order(f"P{number}", width, grade, heaviest, price, position))
    least_trim = random.randint(8, 14)
    return SimpleNamespace(
        coils=coils,
        orders=orders,
        shifts=random.randint(6, 7),
        strips=4,
        kerf=random.choice([0, 2, 3]),
        least_trim=least_trim,
        most_trim=least_trim + random.randint(8, 12),
        any_better=random.choice([True, False]),
        scrap=random.randint(18, 28),
        setup=random.randrange(4000, 9000, 250),
    )


def generate(sibling):
    while True:
        works = draw_works(sibling.random)
        menus = [patterns(works, coil) for coil in works.coils]
        # Enough patterns to need a real search, and few enough to list without a computer.
        if not 110 <= sum(map(len, menus)) <= 180:
            continue
        gold = best_plan(menus, works.shifts)
        tops = sorted((max([0, *menu.values()]) for menu in menus), reverse=True)
        loose = [patterns(works, coil, mind_centre=False) for coil in works.coils]
        wrong = {
            "best_coil_first": greedy_plan(menus, works.shifts),
            "centre_ignored": best_plan(loose, works.shifts),
            "orders_filled_twice": sum(tops[: works.shifts]),
        }
        if gold not in wrong.values():
            break
    if gold != best_by_orders(works):
        raise ValueError("the two methods disagree")
    sibling.render("task.md", **vars(works))
    sibling.write("data/coils.csv", [Coil._fields, *works.coils])
    sibling.write("data/orders.csv", [Order._fields, *works.orders])
    sibling.manifest["answer"] = {"value": gold, "format": "integer"}
    for trap, story in TRAPS.items():
        sibling.write(f"wrong/{trap}/reply.md", f"{story}\n\nANSWER: {wrong[trap]}\n")

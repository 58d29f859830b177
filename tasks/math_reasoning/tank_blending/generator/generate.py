"""Orders for a tank farm, each drawn to suit the state that the ones before it leave."""

from collections import namedtuple
from types import SimpleNamespace

from .confirm import close_by_journal
from .farm import Farm

ORDERS = 130
KINDS = {"receive": 4, "pump": 6, "blend": 4, "level": 2, "treat": 1, "ship": 4}
TRAPS = {
    "line_ignored": "What is drawn from one tank arrives in the other.",
    "heel_ignored": "A tank can be drawn down until it is all but empty.",
    "level_one_way": "In levelling, oil flows only from the tank named first.",
}
Order = namedtuple("Order", "kind source target litres ppm")


def draw_terminal(random):
    tanks = {}
    for name in "ABCDEF":
        capacity = random.randrange(40_000, 95_000, 1000)
        litres = random.randrange(15_000, capacity - 5000, 10)
        heel, grams = random.randrange(2000, 6000, 100), litres * random.randint(300, 1900) // 1000
        tanks[name] = {"capacity": capacity, "heel": heel, "litres": litres, "grams": grams}
    return SimpleNamespace(
        tanks=tanks,
        down=random.choice([True, False]),
        line=random.randrange(600, 1500, 50),
        line_grams=random.randint(400, 1500),
        step=random.choice([50, 100]),
        by_share=random.choice([True, False]),
        removal=random.randrange(55, 90, 5),
        refuse=random.choice([True, False]),
    )


def draw_order(random, farm):
    [kind] = random.choices(list(KINDS), KINDS.values())
    source, target = sorted(random.sample("ABCDEF", 2), key=farm.room)
    litres = random.randrange(6000, 30_000, 10)
    ppm = {name: 1000 * farm.grams[name] // farm.litres[name] for name in (source, target)}
    if kind == "receive":
        return Order(kind, None, target, litres, random.choice([90, 1900]) + random.randrange(700))
    if kind == "pump":
        return Order(kind, source, target, litres, None)
    if kind == "level":
        return Order(kind, *random.sample([source, target], 2), None, None)
    if kind == "blend":
        target, source = sorted(ppm, key=ppm.get)
        limit = ppm[target] + (ppm[source] - ppm[target]) * random.randint(10, 40) // 100
        return Order(kind, source, target, None, limit)
    if kind == "treat":
        return Order(kind, source, None, None, random.randrange(400, 1000, 50))
    return Order(kind, source, None, litres, round(ppm[source] + random.randint(-60, 80), -1))


def generate(sibling):
    while True:
        terminal = draw_terminal(sibling.random)
        farm, orders = Farm(terminal), []
        for _ in range(ORDERS):
            orders.append(draw_order(sibling.random, farm))
            gold = farm.run(orders[-1:])
        wrong = {trap: Farm(terminal, trap).run(orders) for trap in TRAPS}
        if gold not in wrong.values():
            break
    if gold != close_by_journal(terminal, orders):
        raise ValueError("the two methods disagree")
    sibling.render("task.md", **vars(terminal))
    sibling.write("data/tanks.csv", [{"tank": n, **tank} for n, tank in terminal.tanks.items()])
    sibling.write("data/orders.csv", [("order", "from", "to", "litres", "ppm"), *orders])
    sibling.manifest["answer"] = {"value": str(gold), "format": "tuple"}
    for trap, story in TRAPS.items():
        sibling.write(f"wrong/{trap}/reply.md", f"{story}\n\nANSWER: {wrong[trap]}\n")

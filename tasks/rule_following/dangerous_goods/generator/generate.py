"""Draw a segregation table and a voyage's bookings, and end on one with the wanted stowage."""

from itertools import combinations
from types import SimpleNamespace

from pytest_longwof.authoring.decisions import pose

from .confirm import confirm
from .rules import COMPARTMENTS, TRAPS, decide, stowage

CHOICES = [*(f"{level}{hold}" for hold, level in COMPARTMENTS), "ASHORE"]
CLASSES = "2345689"


def draw_item(random, port):
    return SimpleNamespace(
        port=port,
        to=port + random.randint(2, 5),
        classes="".join(random.sample(CLASSES, random.choice([1, 1, 2]))),
        limited=random.random() < 0.15,
        tonnes=random.randint(4, 24),
    )


def draw(random):
    table = {kind: dict.fromkeys(CLASSES, 0) for kind in CLASSES}
    grades = random.sample([0] * 9 + [1] * 5 + [2] * 4 + [3] * 3, 21)
    for (a, b), grade in zip(combinations(CLASSES, 2), grades, strict=True):
        table[a][b] = table[b][a] = grade
    return SimpleNamespace(
        table=table,
        items=[draw_item(random, 1 + number // 14) for number in range(182)],
        capacity={"D": random.randint(45, 55), "U": random.randint(60, 75)},
        barred=dict(zip(random.sample(CLASSES, 2), "DU", strict=True)),
        across_levels=random.random() < 0.5,
        no_overstow=random.random() < 0.5,
    )


def generate(sibling):
    def cases(wanted):
        while True:
            case = draw(sibling.random)
            placed = stowage(case)
            for end in range(len(placed), 154, -1):
                if placed[end - 1] == wanted:
                    case.items = case.items[:end]
                    yield case

    case = pose(sibling, CHOICES, cases, decide, confirm, TRAPS)
    header = ("load_port", "discharge_port", "class", "subsidiary", "tonnes", "limited")
    rows = [
        (x.port, x.to, x.classes[0], x.classes[1:] or "-", x.tonnes, "yes" if x.limited else "no")
        for x in case.items
    ]
    sibling.write("data/bookings.csv", [header, *rows])
    sibling.render("task.md", **vars(case))

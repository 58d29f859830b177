"""Draw a pool's allocations and its log, and end the log on a landing that needs a lender."""

from types import SimpleNamespace

from pytest_longwof.authoring.decisions import pose_among

from .confirm import confirm
from .rules import SPECIES, TRAPS, decide, lenders

NAMES = ["AUK", "COOT", "EIDER", "GANNET", "GULL", "LOON", "PETREL", "SHAG", "SKUA", "TERN"]


def draw_line(random, month):
    vessel, other = random.sample(range(len(NAMES)), 2)
    is_transfer = random.random() < 0.15
    return SimpleNamespace(
        month=month,
        vessel=vessel,
        species=random.choice(SPECIES),
        boxes=random.randint(5, 20) if is_transfer else random.randint(12, 40),
        gutted=random.random() < 0.5,
        ground=random.choice(["bank", "deep"]),
        to=other if is_transfer else None,
    )


def draw(random):
    turn = random.choice([1, 2])
    return SimpleNamespace(
        allocations=[{species: random.randint(36, 44) for species in SPECIES} for _ in NAMES],
        log=[draw_line(random, 1 + number // 36) for number in range(216)],
        factors=dict(zip(SPECIES, random.sample([11, 12, 13, 14], 3), strict=True)),
        cover={species: SPECIES[(n + turn) % 3] for n, species in enumerate(SPECIES)},
        reserve=random.randint(25, 35),
        trigger=random.randrange(250, 360, 10),
        surcharge=random.randint(5, 9),
        taper=random.random() < 0.5,
        carry=random.randint(45, 60),
    )


def cases(random):
    while True:
        case = draw(random)
        right = lenders(case)
        # A lender that the later months alone would give away is no test of the history.
        recent = SimpleNamespace(**vars(case) | {"log": case.log[72:]})
        wrong = [lenders(case, trap) for trap in TRAPS] + [[None] * 72 + lenders(recent)]
        for at in range(len(right) - 1, 185, -1):
            if right[at] is not None and all(other[at] != right[at] for other in wrong):
                case.log = case.log[: at + 1]
                yield case


def row(line, names):
    detail = ("gutted" if line.gutted else "whole", line.ground, "")
    if line.to is not None:
        detail = ("", "", names[line.to])
    return line.month, names[line.vessel], line.species, line.boxes, *detail


def generate(sibling):
    case, names = pose_among(sibling, NAMES, cases(sibling.random), decide, confirm, TRAPS)
    fleet = [{"vessel": name} | share for name, share in zip(names, case.allocations, strict=True)]
    header = ("month", "vessel", "species", "boxes", "state", "ground", "transfer_to")
    sibling.write("data/allocations.csv", fleet)
    sibling.write("data/log.csv", [header, *(row(line, names) for line in case.log)])
    sibling.render("task.md", **vars(case))

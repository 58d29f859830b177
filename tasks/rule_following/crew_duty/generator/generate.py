"""Draw a month's flight duties and a list of captains, and ask who gets the last duty."""

from itertools import accumulate
from types import SimpleNamespace

from pytest_longwof.authoring.decisions import pose_among

from .confirm import confirm
from .rules import TRAPS, decide

NAMES = ["ALDER", "BIRCH", "CEDAR", "ELM", "FIR", "HAZEL", "LARCH", "MAPLE", "OAK", "PINE", "ROWAN"]
STATIONS = ["NOR", "SUD", "WES"]


def draw_pilot(random):
    leave = random.randint(3, 28)
    return SimpleNamespace(
        base=random.choice(STATIONS),
        hours=random.randint(0, 20),
        leave=(leave, leave + random.randint(0, 2)),
    )


def draw(random):
    reports = accumulate((random.randint(1, 6) for _ in range(219)), initial=6)
    return SimpleNamespace(
        pilots=[draw_pilot(random) for _ in NAMES],
        duties=[(t, t + random.randint(5, 11), *random.choices(STATIONS, k=2)) for t in reports],
        positioning=random.randint(2, 3),
        longest=random.randint(13, 14),
        night_cut=random.randint(1, 2),
        home_rest=random.randint(11, 13),
        away_rest=random.randint(8, 10),
        night_rest=random.randint(2, 5),
        window=random.choice([120, 144, 168]),
        local_first=random.random() < 0.5,
    )


def cases(random):
    while True:
        case = draw(random)
        case.cap = case.window // 4 + random.randint(4, 8)
        yield case


def generate(sibling):
    case, names = pose_among(sibling, NAMES, cases(sibling.random), decide, confirm, TRAPS)
    pilots = [
        (name, pilot.base, pilot.hours, *pilot.leave)
        for name, pilot in zip(names, case.pilots, strict=True)
    ]
    duties = [
        (report // 24 + 1, f"{report % 24:02}:00", release - report, *route)
        for report, release, *route in case.duties
    ]
    header = ("captain", "base", "opening_hours", "leave_first_day", "leave_last_day")
    sibling.write("data/captains.csv", [header, *pilots])
    sibling.write("data/duties.csv", [("day", "report", "hours", "from", "to"), *duties])
    sibling.render("task.md", **vars(case))

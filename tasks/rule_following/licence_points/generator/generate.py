"""Draw a haulier's offences and appeals, and end the record where it has the wanted points."""

from types import SimpleNamespace

from pytest_longwof.authoring.decisions import pose

from .confirm import confirm
from .rules import MONTH, TRAPS, balances, decide

CHOICES = [str(points) for points in range(10, 30)]
KINDS = ["lights", "logbook", "parking", "speed", "overload", "hours", "brakes"]


def draw_events(random):
    events, day, unappealed = [], 0, []
    for number in range(1, 161):
        day += random.randint(4, 40)
        events.append((day, random.choice(KINDS), number))
        unappealed = [*unappealed[-5:], number]
        if random.random() < 0.16:
            day += random.randint(4, 15)
            events.append((day, "appeal", unappealed.pop(random.randrange(len(unappealed)))))
    return events


def draw(random):
    return SimpleNamespace(
        events=draw_events(random),
        tariff=dict(zip(KINDS, sorted(random.sample([2, 2, 3, 3, 4, 4, 5, 6], 7)), strict=True)),
        life={kind: random.randint(5, 12) for kind in KINDS},
        threshold=30,
        spent=random.randint(14, 19),
        ban_months=random.sample([1, 1, 2, 3], 3),
        course_every=random.randint(3, 5),
        while_banned=random.randint(1, 2),
        per_repeat=random.random() < 0.5,
        oldest_first=random.random() < 0.5,
    )


def dated(day):
    month, day = divmod(day, MONTH)
    return f"{2030 + month // 12}-{month % 12 + 1:02}-{day + 1:02}"


def generate(sibling):
    def cases(wanted):
        while True:
            case = draw(sibling.random)
            found = balances(case)
            for end in range(len(found), 150, -1):
                if str(found[end - 1]) == wanted:
                    case.events = case.events[:end]
                    yield case

    case = pose(sibling, CHOICES, cases, decide, confirm, TRAPS)
    rows = [(dated(day), kind, number) for day, kind, number in case.events]
    sibling.write("data/record.csv", [("date", "event", "offence"), *rows])
    sibling.render("task.md", **vars(case))

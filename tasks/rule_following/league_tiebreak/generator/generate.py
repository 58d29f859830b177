"""Draw a season of evenly matched clubs, and ask for a place in the middle of the table."""

from types import SimpleNamespace

from pytest_longwof.authoring.decisions import pose_among

from .confirm import confirm
from .rules import TRAPS, decide, final_table

NAMES = [
    f"{start}{end}" for start in ("Ash", "Brad", "Mil") for end in ("by", "ford", "ton", "wick")
]
NAMES += ["Norton", "Oxley"]


def fixtures(random):
    ring = random.sample(range(len(NAMES)), len(NAMES))
    for number in range(1, 2 * len(NAMES) - 1):
        for seat in range(len(NAMES) // 2):
            pair = (ring[seat], ring[-1 - seat])
            yield number, pair if number % 2 else pair[::-1]
        ring.insert(1, ring.pop())


def draw(random):
    matches = [
        SimpleNamespace(
            round=number,
            clubs=pair,
            goals=random.choices([0, 0, 1, 1, 1, 2, 2, 3], k=2),
            cards=random.choices(range(5), k=2),
            captains=[club for club in pair if random.random() < 0.3],
        )
        for number, pair in fixtures(random)
    ]
    return SimpleNamespace(
        clubs=len(NAMES),
        matches=matches,
        gap=random.randint(1, 3),
        bonus=random.randint(2, 3),
        card_limit=random.randint(10, 14),
        escalate=random.random() < 0.5,
        reapply=random.random() < 0.5,
    )


def cases(random):
    while True:
        case = draw(random)
        right, *wrong = (final_table(case, trap) for trap in ("", *TRAPS))
        for case.place in random.sample(range(4, 12), 8):
            if all(table[case.place - 1] != right[case.place - 1] for table in wrong):
                yield case


def row(match, names):
    sides = "".join(side for side, c in zip("HA", match.clubs, strict=True) if c in match.captains)
    goals, cards = ("-".join(map(str, pair)) for pair in (match.goals, match.cards))
    return match.round, *(names[club] for club in match.clubs), goals, cards, sides


def generate(sibling):
    case, names = pose_among(sibling, NAMES, cases(sibling.random), decide, confirm, TRAPS)
    header = ("round", "home", "away", "goals", "cards", "captain_played")
    sibling.write("data/matches.csv", [header, *(row(match, names) for match in case.matches)])
    sibling.render("task.md", names=names, **vars(case))

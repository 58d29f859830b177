"""A sampling scheme whose switching rules and whose press's wear depend on each other."""

from types import SimpleNamespace

from .chain import outgoing
from .confirm import outgoing_by_iteration

CONDITIONS = ("sharp", "worn", "chipped")
TRAPS = {
    "mean_of_ratios": "I average each state's defective share by the share of lots in that state.",
    "overhaul_ignored": "The press moves by the wear table, whatever the inspection finds.",
    "acceptances_not_in_a_row": "I count acceptances on the tightened plan until there are enough.",
}


def percentages(random, *ranges):
    """The first share is what the drawn ones leave."""
    drawn = [random.randint(*bounds) for bounds in ranges]
    return [100 - sum(drawn), *drawn]


def draw_scheme(random):
    return SimpleNamespace(
        size=random.randint(11, 14),
        reduced=2,
        first=random.randint(3, 4),
        second=random.randint(2, 3),
        tightened=random.randint(5, 6),
        memory=random.randint(2, 3),
        to_reduced=random.randint(4, 5),
        first_only=random.choice([True, False]),
        to_normal=random.randint(2, 4),
        after_reduced=random.choice(["normal", "tightened"]),
        overhaul=random.choice([["tightened"], ["tightened", "reduced"]]),
        catch=random.randrange(55, 90, 5),
        false_alarm=random.randint(2, 9),
        lots=[
            percentages(random, (8, 20), (2, 6), (0, 2), (0, 0)),
            percentages(random, (20, 30), (15, 30), (5, 12), (1, 4)),
            percentages(random, (8, 15), (15, 25), (20, 30), (15, 25)),
        ],
        wear=[
            percentages(random, (8, 20), (1, 5)),
            percentages(random, (65, 75), (12, 22)),
            percentages(random, (5, 12), (80, 87)),
        ],
    )


def table(heads, rows):
    return [heads, *([name, *row] for name, row in zip(CONDITIONS, rows, strict=True))]


def generate(sibling):
    while True:
        scheme = draw_scheme(sibling.random)
        gold = outgoing(scheme)
        wrong = {trap: outgoing(scheme, trap) for trap in TRAPS}
        if all(abs(value - gold) > 1 for value in wrong.values()):
            break
    if abs(float(gold) - outgoing_by_iteration(scheme)) > 1e-6:
        raise ValueError("the two methods disagree")
    sibling.render("task.md", **vars(scheme))
    counts = [f"{count}_defective" for count in range(5)]
    sibling.write("data/lots.csv", table(["condition", *counts], scheme.lots))
    sibling.write("data/wear.csv", table(["from", *(f"to_{c}" for c in CONDITIONS)], scheme.wear))
    sibling.manifest["answer"] = {"value": f"{gold:.6f}", "format": "number", "tolerance": "0.001"}
    for trap, story in TRAPS.items():
        sibling.write(f"wrong/{trap}/reply.md", f"{story}\n\nANSWER: {wrong[trap]:.4f}\n")

"""A meshed grid that series and parallel steps cannot reduce, under three shared causes."""

from collections import namedtuple
from types import SimpleNamespace

from .confirm import chance_by_truth_table
from .frontier import chances

ROWS, COLUMNS = 3, 4
CAUSES = ("flood", "slide", "icing")
TRAPS = {
    "lines_independent": "I fold the shared causes into each line's own chance of failing.",
    "sites_independent": "I combine the three sites' chances of supply as independent.",
    "causes_ignored": "I work from the lines' own faults.",
}
Line = namedtuple("Line", "ends fault causes")


def draw_grid(random, event):
    """The lines are listed column by column, which keeps both methods quick."""
    names = random.sample("ABCDEFGHJKLM", ROWS * COLUMNS)
    pairs = [(n, n + 1) for n in range(len(names)) if (n + 1) % ROWS]
    pairs += [(n, n + ROWS) for n in range(len(names) - ROWS)]
    pairs.append(random.choice([(3, 7), (4, 6), (4, 8), (5, 7)]))
    exposed = {cause: random.sample(pairs, 3) for cause in CAUSES}
    lines = [
        Line(
            sorted(names[end] for end in pair),
            random.choice([10, 10, 20, 30]),
            [cause for cause in CAUSES if pair in exposed[cause]],
        )
        for pair in sorted(pairs)
    ]
    return SimpleNamespace(
        lines=lines,
        sources=[names[0], names[random.choice([9, 11])]],
        loads=[names[n] for n in random.sample([2, random.choice([6, 8]), 10], 3)],
        flood=random.choice([10, 20, 30]),
        slide=[random.choice([10, 20]), random.choice([40, 60, 70])],
        icing=random.choice([10, 20, 30]),
        stops=random.choice(CAUSES),
        event=event,
    )


def generate(sibling):
    event = sibling.spread(["all", "two", "hospital"])
    while True:
        grid = draw_grid(sibling.random, event)
        gold, wrong = chances(grid)
        if gold not in wrong.values():
            break
    if gold != chance_by_truth_table(grid):
        raise ValueError("the two methods disagree")
    rows = sorted((*line.ends, line.fault, " ".join(line.causes)) for line in grid.lines)
    sibling.render("task.md", **vars(grid))
    sibling.write(
        "data/lines.csv", [("bus", "other_bus", "own_fault_percent", "exposed_to"), *rows]
    )
    sibling.manifest["answer"] = {"value": str(gold), "format": "fraction"}
    for trap, story in TRAPS.items():
        sibling.write(f"wrong/{trap}/reply.md", f"{story}\n\nANSWER: {wrong[trap]}\n")

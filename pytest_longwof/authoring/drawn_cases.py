"""Write a sibling's cases from random draws, so that every wrong deliverable fails one."""

from collections.abc import Callable, Mapping

from pytest_longwof.authoring.sibling import Sibling
from pytest_longwof.core.errors import LongwofError

Solver = Callable[[str], str]
"""From the text of a case's one input file to that of its one output file."""

_REDRAWS = 500


def wrong_solvers(sibling: Sibling, traps: Mapping[str, tuple[str, str]]) -> dict[str, Solver]:
    """Write a wrong `solution.py` for each passage and replacement, and return each `solve`."""
    for label, (old, new) in traps.items():
        sibling.wrong(label, "solution.py", old, new)
    return {label: sibling.load(f"wrong/{label}/solution.py").solve for label in traps}


def write_cases(
    sibling: Sibling,
    names: tuple[str, str],
    solve: Solver,
    wrong: Mapping[str, Solver],
    **draws: Callable[[], str],
) -> None:
    """Write a case for each draw, with `names` for its input and expected files.

    The case called `example` is public. The last one is drawn again until it exposes all the
    wrong solvers that the other hidden cases let through.
    """
    unexposed = dict(wrong)
    for number, (case, draw) in enumerate(draws.items(), 1):
        for _ in range(_REDRAWS):
            given = draw()
            gold = solve(given)
            passing = {
                label: solver
                for label, solver in unexposed.items()
                if case == "example" or solver(given) == gold
            }
            if number < len(draws) or not passing:
                break
        else:
            raise LongwofError(f"No draw of {case} exposes {', '.join(passing)}. Plant the trap.")
        unexposed = passing
        folder = "data/example" if case == "example" else f"hidden/{case}"
        sibling.write(f"{folder}/input/{names[0]}", given)
        sibling.write(f"{folder}/expected/{names[1]}", gold)

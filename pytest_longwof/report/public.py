"""Take out of a result all that could give away the hidden part of its task."""

from msgspec.structs import replace

from pytest_longwof.core.grades import Ruling
from pytest_longwof.core.records import Check, Result


def public(result: Result) -> Result:
    """Checks quote the gold, and a reply that passes is a solution. The prompt hides nothing."""
    names = {check.name: f"check {number}" for number, check in enumerate(result.checks, 1)}
    checks = tuple(
        Check(names[c.name], c.outcome, None, c.kind, (), c.question and "for a rater", c.verified)
        for c in result.checks
    )
    # Raters have read the grader's notes, and may quote them.
    grades = tuple(
        replace(g, comment="", rulings={names[n]: Ruling(r.passed) for n, r in g.rulings.items()})
        for g in result.grades
    )
    kind = next((check.kind for check in checks if check.outcome == "failed"), None)
    return replace(result, reason=kind, checks=checks, files={}, grades=grades)

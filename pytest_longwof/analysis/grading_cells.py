"""The figures of grading as they are written, for the terminal and the reports alike."""

from pytest_longwof.analysis.agreement import Picks
from pytest_longwof.analysis.grading import GradedSummary, Grading
from pytest_longwof.analysis.table import UNKNOWN, percent, whole
from pytest_longwof.core.text import count

HEAD = ("graded", "ungraded", "ACCEPT", "strict VRS", "relaxed VRS")


def cells(row: GradedSummary) -> tuple[str, ...]:
    scores = (decimal(row.vrs_strict), decimal(row.vrs_relaxed))
    return (whole(row.graded), whole(row.ungraded), percent(row.accept_rate), *scores)


def decimal(value: float | None, places: int = 1) -> str:
    return UNKNOWN if value is None else f"{value:.{places}f}"


def share(picks: Picks) -> str:
    return f"{picks.top:,} of {picks.picks:,} ({percent(picks.rate)})" if picks.picks else UNKNOWN


def agreement_notes(grading: Grading) -> list[str]:
    if len(grading.raters) < 2:
        return []
    found = grading.agreement
    if not found.deliverables:
        return ["No deliverable has two raters, so their agreement is unknown."]
    alpha = "undefined, as no score differs" if found.alpha is None else decimal(found.alpha, 3)
    shared = count(found.deliverables, "deliverable")
    return [f"The raters' agreement (ordinal Krippendorff's alpha, {shared}) is {alpha}."]

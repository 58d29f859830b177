"""Do raters agree with each other, and the top score with a rater's own best pick?"""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations

from msgspec import Struct

from pytest_longwof.analysis.rubric import grades_of, mark
from pytest_longwof.core.grades import CRITERIA, Criterion
from pytest_longwof.core.records import Result


class Agreement(Struct, frozen=True):
    """Krippendorff's alpha for ordinal data. It is null where all the scores are the same."""

    deliverables: int
    """Those with all five scores from two raters or more. Identical ones count once."""
    alpha: float | None
    """With each criterion of each deliverable as a unit."""
    by_criterion: dict[Criterion, float | None]


class Picks(Struct, frozen=True):
    """How often a rater's best pick had their own top strict VRS, alone or shared."""

    picks: int
    top: int
    rate: float | None


def agreement(results: Iterable[Result]) -> Agreement:
    graded = {r.deliverable: [g for g in r.grades if g.is_complete] for r in results}
    shared = [grades for grades in graded.values() if len(grades) > 1]
    units = {c: [[grade.scores[c] for grade in grades] for grades in shared] for c in CRITERIA}
    pooled = ordinal_alpha([unit for own in units.values() for unit in own])
    return Agreement(len(shared), pooled, {c: ordinal_alpha(own) for c, own in units.items()})


def ordinal_alpha(units: Sequence[Sequence[int]]) -> float | None:
    """Each unit holds the values that two raters or more gave it."""
    totals = Counter(value for unit in units for value in unit)
    # The ordinal distance of two values is the squared difference of their mid-ranks, here doubled.
    rank = {v: 2 * sum(n for w, n in totals.items() if w < v) + totals[v] for v in totals}

    def spread(counts: Counter[int]) -> Fraction:
        pairs = combinations(counts, 2)
        distances = sum(counts[a] * counts[b] * (rank[a] - rank[b]) ** 2 for a, b in pairs)
        return Fraction(distances, counts.total() - 1)

    if len(totals) < 2:
        return None
    return float(1 - sum(spread(Counter(unit)) for unit in units) / spread(totals))


def picks(tasks: Iterable[Sequence[Result]], raters: Sequence[str]) -> Picks:
    """`tasks` holds the trials of each task."""
    said = [_is_top(trials, rater) for trials in tasks for rater in raters]
    number, top = len(said) - said.count(None), said.count(True)
    return Picks(number, top, top / number if number else None)


def _is_top(trials: Sequence[Result], rater: str) -> bool | None:
    """A pick counts where it was made among all these deliverables, and all are graded."""
    marks = {result.deliverable: mark(result, rater) for result in trials}
    scores = {name: each.vrs_strict for name, each in marks.items() if each}
    grades = (grade for result in trials for grade in grades_of(result, rater))
    chosen = [grade for grade in grades if marks.keys() <= set(grade.best_among)]
    if not chosen or len(scores) < max(2, len(marks)):
        return None
    return scores[max(chosen, key=lambda grade: grade.at).deliverable] == max(scores.values())

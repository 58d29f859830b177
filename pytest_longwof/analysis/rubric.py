"""VRS and ACCEPT of one trial, in fractions, so that a value on a boundary stays on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from pytest_longwof.core.grades import CRITERIA, TAGS, Criterion, Grade, Tag
from pytest_longwof.core.records import Result

LEAST_RUBRIC = Fraction(5, 2)
LEAST_CHECKS = Fraction(4, 5)
_STUDY_CLASSES = ("CRP", "RCP", "SCP", "LDP", "FSP")


@dataclass(frozen=True)
class Mark:
    """Both layers of a graded trial."""

    checks: Fraction
    criteria: dict[Criterion, Fraction]
    zeros: int
    """Criteria on which any rater gave 0."""

    @property
    def rubric(self) -> Fraction:
        return mean(list(self.criteria.values()))

    @property
    def vrs_relaxed(self) -> Fraction:
        return 50 * self.checks + 50 * self.rubric / 3

    @property
    def vrs_strict(self) -> Fraction:
        return Fraction(0) if self.zeros else self.vrs_relaxed

    @property
    def accept(self) -> bool:
        return self.rubric >= LEAST_RUBRIC and self.checks >= LEAST_CHECKS and not self.zeros


def mark(result: Result, rater: str | None = None) -> Mark | None:
    """Return None until there are five scores, and every check is decided.

    With `rater`, only their scores count, and their own rulings come before those of the others.
    """
    grades = grades_of(result, rater)
    complete = [grade for grade in grades if grade.is_complete]
    if not complete:
        return None
    outcomes = {check.name: check.outcome for check in result.checks}
    if rater is not None:
        outcomes |= {n: "passed" if r.passed else "failed" for n, r in grades[0].rulings.items()}
    if not outcomes or len(outcomes) < result.checks_total or "unscored" in outcomes.values():
        return None
    scores = {criterion: [grade.scores[criterion] for grade in complete] for criterion in CRITERIA}
    return Mark(
        checks=mean([outcome == "passed" for outcome in outcomes.values()]),
        criteria={criterion: mean(given) for criterion, given in scores.items()},
        zeros=sum(0 in given for given in scores.values()),
    )


def grades_of(result: Result, rater: str | None) -> list[Grade]:
    return [grade for grade in result.grades if rater in (None, grade.rater)]


def tags_of(result: Result, rater: str | None = None) -> list[Tag]:
    """Return the tags that any rater gave, and the two that the run knows by itself."""
    given = {tag for grade in grades_of(result, rater) for tag in grade.tags}
    if result.missing_files:
        given.add("no_file")
    if result.finish_reason == "timeout":
        given.add("timeout")
    return [tag for tag in TAGS if tag in given]


def wants_rubric(result: Result) -> bool:
    return result.track == "consulting" or result.class_ is not None


def class_of(result: Result) -> str | None:
    name = result.class_
    return name.upper() if name and name.upper() in _STUDY_CLASSES else name


def mean(values: Sequence[Fraction | int]) -> Fraction:
    return Fraction(sum(values), len(values))

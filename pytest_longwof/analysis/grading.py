"""What the raters' grades come to, for each agent, class and rater."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct, field

from pytest_longwof.analysis import statistics
from pytest_longwof.analysis.agreement import Agreement, Picks, agreement, picks
from pytest_longwof.analysis.graded_pairs import GradedComparison, compare_graded
from pytest_longwof.analysis.rubric import Mark, class_of, mark, mean, tags_of, wants_rubric
from pytest_longwof.analysis.summary import by_arm, per
from pytest_longwof.core.grades import CRITERIA, TAGS, Criterion, Tag
from pytest_longwof.core.records import Result, Trial

RULE = (
    "Raters are combined by their mean on each criterion, and a 0 from any of them is a 0. "
    "A check goes by the majority of those who ruled on it; a tie passes only if the verifier did."
)

Arm = tuple[str, str]
Marks = Mapping[Trial, Mark]


class GradedSummary(Struct, frozen=True):
    """One model and condition, in one class or (null) in all. The ungraded are left out."""

    class_: str | None = field(name="class")
    model: str
    condition: str
    graded: int
    ungraded: int
    accepted: int
    accept_rate: float | None
    interval: tuple[float, float] | None
    vrs_strict: float | None
    vrs_relaxed: float | None
    check_rate: float | None
    criteria: dict[Criterion, float | None]
    zero_cells: int
    contests: int
    """Tasks on which it met another, and every deliverable is graded."""
    wins: int
    ties: int
    """Contests in which it shared the top strict VRS."""
    file_output_rate: float | None
    """With `tags`: of all its deliverables, graded or not."""
    tags: dict[Tag, int]


class RaterResults(Struct, frozen=True):
    rater: str
    summary: list[GradedSummary]
    best_pick: Picks


class Grading(Struct, frozen=True):
    rule: str
    summary: list[GradedSummary]
    comparisons: list[GradedComparison]
    best_pick: Picks
    best_pick_by_class: dict[str, Picks]
    raters: list[RaterResults]
    agreement: Agreement


def grading(results: Iterable[Result], baseline: str | None = None) -> Grading | None:
    """Return None where no trial is of the kind that people grade."""
    every = list(results)
    scored = {r.trial.task for r in every if any(grade.scores for grade in r.grades)}
    ours = [r for r in every if wants_rubric(r) or r.trial.task in scored]
    if not ours:
        return None
    names = sorted(filter(None, set(map(class_of, ours))))
    classes = {name: [r for r in ours if class_of(r) == name] for name in names}
    raters = sorted({grade.rater for r in ours for grade in r.grades if grade.scores})
    marks = _marks(ours, None)

    def summary(rater: str | None) -> list[GradedSummary]:
        own = marks if rater is None else _marks(ours, rater)
        groups = [(None, ours), *classes.items()]
        return [row for name, group in groups for row in _rows(name, group, own, rater)]

    return Grading(
        rule=RULE,
        summary=summary(None),
        comparisons=compare_graded({None: ours}, marks, baseline)
        + compare_graded(dict(classes.items()), marks, baseline),
        best_pick=picks(_tasks(ours), raters),
        best_pick_by_class={name: picks(_tasks(group), raters) for name, group in classes.items()},
        raters=[RaterResults(r, summary(r), picks(_tasks(ours), [r])) for r in raters],
        agreement=agreement(ours),
    )


def _marks(results: Iterable[Result], rater: str | None) -> Marks:
    return {result.trial: each for result in results if (each := mark(result, rater))}


def _tasks(results: Iterable[Result]) -> list[list[Result]]:
    tasks: dict[str, list[Result]] = {}
    for result in results:
        if result.deliverable:
            tasks.setdefault(result.trial.task, []).append(result)
    return list(tasks.values())


def _contests(results: Sequence[Result], marks: Marks) -> Counter[tuple[Arm, str]]:
    """A task is won by the highest mean strict VRS over its repeats."""
    counts: Counter[tuple[Arm, str]] = Counter()
    for trials in _tasks(results):
        arms = by_arm(trials)
        if len(arms) > 1 and all(result.trial in marks for result in trials):
            scores = {a: mean([marks[r.trial].vrs_strict for r in own]) for a, own in arms.items()}
            best = [arm for arm, score in scores.items() if score == max(scores.values())]
            counts.update((arm, "contests") for arm in arms)
            counts.update((arm, "wins" if len(best) == 1 else "ties") for arm in best)
    return counts


def _rows(
    name: str | None, results: Sequence[Result], marks: Marks, rater: str | None
) -> Iterable[GradedSummary]:
    contests = _contests(results, marks)
    for arm, trials in by_arm(results).items():
        graded = [result for result in trials if result.trial in marks]
        own = [marks[result.trial] for result in graded]
        accepted = Counter(result.family for result in graded if marks[result.trial].accept)
        families = [(accepted[f], n) for f, n in Counter(r.family for r in graded).items()]
        due = [result for result in trials if result.files_due]
        tags = Counter(tag for result in trials for tag in tags_of(result, rater))
        yield GradedSummary(
            name,
            *arm,
            graded=len(graded),
            ungraded=len(trials) - len(graded),
            accepted=accepted.total(),
            accept_rate=per(accepted.total(), len(graded)),
            interval=statistics.rate_interval(families) if graded else None,
            vrs_strict=_mean([each.vrs_strict for each in own]),
            vrs_relaxed=_mean([each.vrs_relaxed for each in own]),
            check_rate=_mean([each.checks for each in own]),
            criteria={c: _mean([each.criteria[c] for each in own]) for c in CRITERIA},
            zero_cells=sum(each.zeros for each in own),
            contests=contests[arm, "contests"],
            wins=contests[arm, "wins"],
            ties=contests[arm, "ties"],
            file_output_rate=per(sum(not result.missing_files for result in due), len(due)),
            tags={tag: tags[tag] for tag in TAGS},
        )


def _mean(values: Sequence[Fraction]) -> float | None:
    return float(mean(values)) if values else None

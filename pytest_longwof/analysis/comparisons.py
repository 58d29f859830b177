"""Compare conditions on the tasks that both scored."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from pytest_longwof.analysis import statistics
from pytest_longwof.analysis.contrasts import contrasts, is_own_gene, is_placebo
from pytest_longwof.analysis.pairing import Pair, family_sums, gain, pair, side
from pytest_longwof.analysis.summary import by_arm
from pytest_longwof.core.records import Result
from pytest_longwof.core.text import count

Verdict = Literal["better", "worse", "unclear", "too_few"]

SMALLEST_OF_INTEREST = 0.1
"""The difference that `tasks_needed` plans for, where the one seen is smaller."""

_SCOPES = {"task": "for the one task", "family": "for a family", "shared": "for many tasks"}


class Comparison(Struct, frozen=True):
    """Treatment less baseline. A pair is one trial of each on the same task."""

    model: str
    treatment: str
    baseline: str
    pairs: int = 0
    treatment_only: int = 0
    baseline_only: int = 0
    difference: float | None = None
    interval: tuple[float, float] | None = None
    p: float | None = None
    p_holm: float | None = None
    verdict: Verdict = "too_few"
    both: int = 0
    tasks: int = 0
    families: int = 0
    differing_families: int = 0
    tasks_needed: int | None = None
    """Only where the verdict is open, and more tasks are what it takes."""
    token_change: float | None = None
    """With `cost_change`: treatment over baseline, less 1, on the pairs where both are known."""
    cost_change: float | None = None
    notes: tuple[str, ...] = ()


class Matched(NamedTuple):
    model: str
    treatment: str
    baseline: str
    pairs: Sequence[Pair]


def match(results: Iterable[Result], baseline: str | None = None) -> list[Matched]:
    arms = by_arm(results)
    sides = {arm: side(group) for arm, group in arms.items()}
    authors: dict[str, dict[str, set[str]]] = {}
    for (model, condition), group in arms.items():
        recorded = {r.guidance.author for r in group if r.guidance and r.guidance.author}
        authors.setdefault(model, {})[condition] = recorded
    return [
        Matched(model, ours, theirs, pair(sides[model, ours], sides[model, theirs]))
        for model, conditions in authors.items()
        for ours, theirs in contrasts(conditions, baseline, conditions)
    ]


def compare(matches: Sequence[Matched]) -> list[Comparison]:
    """Test them together: Holm's correction spans all that have a pair."""
    sums = [family_sums(each.pairs) for each in matches]
    raw = {n: statistics.sign_flip([s for s, _ in each]) for n, each in enumerate(sums) if each}
    adjusted = dict(zip(raw, statistics.holm(list(raw.values())), strict=True))
    return [
        _comparison(each, sums[n], raw[n], adjusted[n], len(raw))
        if n in raw
        else Comparison(each.model, each.treatment, each.baseline)
        for n, each in enumerate(matches)
    ]


def _comparison(
    matched: Matched, sums: Sequence[statistics.Cluster], p: float, p_holm: float, tests: int
) -> Comparison:
    pairs = matched.pairs
    gains = Counter(map(gain, pairs))
    difference = (gains[1] - gains[-1]) / len(pairs)
    one_a_task = list({each[0].trial.task: each for each in pairs}.values())
    differing = sum(total != 0 for total, _ in sums)
    verdict: Verdict = "better" if difference > 0 else "worse"
    needed = 0
    if p_holm >= statistics.ALPHA:
        verdict = "too_few" if differing < statistics.FEWEST_FAMILIES else "unclear"
        sought = max(abs(difference), SMALLEST_OF_INTEREST)
        families = statistics.families_needed(sums, sought, tests)
        needed = _rounded_up(families * len(one_a_task) / len(sums))
    return Comparison(
        *matched[:3],
        pairs=len(pairs),
        treatment_only=gains[1],
        baseline_only=gains[-1],
        difference=difference,
        interval=statistics.difference_interval(sums),
        p=p,
        p_holm=p_holm,
        verdict=verdict,
        both=sum(ours.outcome == "passed" for ours, _ in pairs) - gains[1],
        tasks=len(one_a_task),
        families=len(sums),
        differing_families=differing,
        tasks_needed=needed if needed > len(one_a_task) else None,
        token_change=_change((a.tokens.total, b.tokens.total) for a, b in pairs),
        cost_change=_change((a.cost_usd, b.cost_usd) for a, b in pairs),
        notes=(*_selection_notes(one_a_task), *_scope_notes(matched, one_a_task)),
    )


def _rounded_up(number: float) -> int:
    """To two digits, as the estimate is no finer."""
    step: int = 10 ** max(0, len(str(int(number))) - 2)
    return math.ceil(number / step) * step


def _change(amounts: Iterable[tuple[float | None, float | None]]) -> float | None:
    known = [(a, b) for a, b in amounts if a is not None and b is not None]
    before = math.fsum(b for _, b in known)
    return math.fsum(a for a, _ in known) / before - 1 if before else None


def _selection_notes(pairs: Sequence[Pair]) -> list[str]:
    def is_evolved(result: Result) -> bool:
        origin = result.guidance
        return bool(origin and origin.source == "evolved" and is_own_gene(result.trial.condition))

    if any(all(map(is_evolved, results)) for results in zip(*pairs, strict=True)):
        return ["Chosen by success: every task compared is one that the Gene's author solved."]
    return []


def _scope_notes(matched: Matched, pairs: Sequence[Pair]) -> list[str]:
    has_siblings = {ours.family for ours, _ in pairs if ours.family != ours.trial.task}

    def scope(result: Result) -> str:
        assert result.guidance
        is_alone = result.guidance.scope == "family" and result.family not in has_siblings
        return "task" if is_alone else result.guidance.scope

    scopes = Counter((scope(a), scope(b)) for a, b in pairs if a.guidance and b.guidance)
    return [
        f"Not like for like: on {count(tasks, 'task')}, the guidance of {matched.treatment} was "
        f"written {_SCOPES[ours]}, and that of {matched.baseline} {_SCOPES[theirs]}."
        for (ours, theirs), tasks in sorted(scopes.items())
        if ours != theirs and not (is_placebo(matched.treatment) or is_placebo(matched.baseline))
    ]

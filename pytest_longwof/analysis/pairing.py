"""Pair the trials of two sides, task by task."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pytest_longwof.analysis.statistics import Cluster
from pytest_longwof.core.records import Result

Side = dict[str, dict[int, Result]]
"""The scored trials of one model and condition, by task and repeat."""

Pair = tuple[Result, Result]
"""A trial of the treatment, and one of the baseline."""


def side(results: Iterable[Result]) -> Side:
    tasks: Side = {}
    for result in results:
        if result.outcome != "unscored":
            tasks.setdefault(result.trial.task, {})[result.trial.repeat] = result
    return tasks


def pair(treatment: Side, baseline: Side) -> list[Pair]:
    """Match repeats by number, then the rest in order. One side's surplus is left out.

    A mean of five repeats less a mean of one is skewed even where nothing differs, and the
    sign-flip test needs symmetry. Equal numbers give it, and whole sums keep it exact.
    """
    pairs: list[Pair] = []
    for task, ours in treatment.items():
        if theirs := baseline.get(task):
            pairs += [(result, theirs[n]) for n, result in ours.items() if n in theirs]
            if ours.keys() != theirs.keys():
                spare = (result for n, result in ours.items() if n not in theirs)
                pairs += zip(spare, (r for n, r in theirs.items() if n not in ours), strict=False)
    return pairs


def gain(pair: Pair) -> int:
    return (pair[0].outcome == "passed") - (pair[1].outcome == "passed")


def family_sums(pairs: Sequence[Pair]) -> list[Cluster]:
    sizes = Counter(ours.family for ours, _ in pairs)
    totals = dict.fromkeys(sizes, 0)
    for ours, theirs in pairs:
        if ours.outcome != theirs.outcome:
            totals[ours.family] += gain((ours, theirs))
    return [(totals[family], size) for family, size in sizes.items()]

"""Which conditions are compared with which."""

from collections.abc import Iterable
from itertools import combinations

from pytest_longwof.guidance.conditions import (
    NO_CONTEXT,
    WITH_GENE,
    WITH_PLACEBO,
    WITH_PLACEBO_GENE,
    WITH_SIBLING_GENE,
    WITH_SKILL,
    split,
)

_KINDS = (NO_CONTEXT, WITH_PLACEBO, WITH_PLACEBO_GENE, WITH_SKILL, WITH_SIBLING_GENE, WITH_GENE)


def condition_order(condition: str) -> tuple[int, str]:
    """Controls come first, so that a treatment follows what it is compared with."""
    kind = _kind(condition)
    return (_KINDS.index(kind) if kind in _KINDS else len(_KINDS), condition)


def is_skill(condition: str) -> bool:
    return _kind(condition) == WITH_SKILL


def is_placebo(condition: str) -> bool:
    return _kind(condition) in (WITH_PLACEBO, WITH_PLACEBO_GENE)


def is_own_gene(condition: str) -> bool:
    """A sibling's Gene, or a placebo, says nothing of how the task's own was made."""
    return _kind(condition) == WITH_GENE


def contrasts(conditions: Iterable[str], baseline: str | None = None) -> list[tuple[str, str]]:
    """Return pairs of treatment and baseline. Each one costs the others some power."""
    names = sorted(set(conditions), key=condition_order)
    if baseline is not None:
        return [(name, baseline) for name in names if name != baseline and baseline in names]
    every = [(later, earlier) for earlier, later in combinations(names, 2)]
    return [pair for pair in every if _is_telling(*pair, names)] or every


def _is_telling(treatment: str, baseline: str, names: list[str]) -> bool:
    ours, theirs = _kind(treatment), _kind(baseline)
    if theirs == WITH_SKILL:  # the plain Skill, where there is one, stands for its versions
        return baseline == WITH_SKILL or WITH_SKILL not in names
    if theirs == WITH_PLACEBO:  # it has a Skill's length, so Genes take their own where they can
        return ours == WITH_SKILL or WITH_PLACEBO_GENE not in map(_kind, names)
    if theirs in (WITH_PLACEBO_GENE, WITH_SIBLING_GENE):
        authors = {split(treatment)[1], split(baseline)[1]} - {None}
        return ours in (WITH_SIBLING_GENE, WITH_GENE) and ours != theirs and len(authors) < 2
    # Two authors' Genes are compared on the tasks that both evolved, in the cut by author.
    return ours != theirs


def _kind(condition: str) -> str:
    return split(condition)[0]

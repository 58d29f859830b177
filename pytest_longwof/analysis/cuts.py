"""Rates and comparisons within groups of tasks: where does guidance help?"""

from collections.abc import Callable, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from msgspec import Struct

from pytest_longwof.analysis import subsets
from pytest_longwof.analysis.comparisons import Comparison, Matched, compare, match
from pytest_longwof.analysis.contrasts import is_own_gene
from pytest_longwof.analysis.summary import Summary, summarise
from pytest_longwof.core.errors import LongwofError, suggest
from pytest_longwof.core.records import Result
from pytest_longwof.core.text import some

TITLES = {
    "model": "model",
    "condition": "condition",
    "track": "track",
    "source": "Gene source",
    "author": "Gene author",
    "skill": "Skill",
}
_MOST_GROUPS_UNASKED = 12


class Group(Struct, frozen=True):
    name: str
    note: str | None
    summary: list[Summary]
    comparisons: list[Comparison]


class Cut(Struct, frozen=True):
    """Holm's correction spans all the comparisons of one cut."""

    by: str
    groups: list[Group]


class _Part(NamedTuple):
    name: str
    results: list[Result]
    note: str | None = None
    conditions: frozenset[str] = frozenset()
    """Those that gave the guidance after which it is named."""


def cut(results: Sequence[Result], by: str, baseline: str | None = None) -> Cut:
    if by not in TITLES:
        raise LongwofError(f"cannot cut by '{by}'. {suggest(by, TITLES)}")
    parts = _parts(results, by)
    matches: list[list[Matched]] = [
        match(part.results, None if by == "author" else baseline) for part in parts
    ]
    homes = _homes(parts, matches)
    kept = [
        [each for each, home in zip(group, own, strict=True) if home == part.name]
        for part, group, own in zip(parts, matches, homes, strict=True)
    ]
    tested = iter(compare([each for group in kept for each in group]))
    groups = [
        _group(part, list(islice(tested, len(group))), sorted(set(own) - {part.name}))
        for part, group, own in zip(parts, kept, homes, strict=True)
    ]
    return Cut(by, groups)


def _homes(parts: Sequence[_Part], matches: Sequence[Sequence[Matched]]) -> list[list[str]]:
    """Name the one group in which each comparison stands, as groups can have the same tasks.

    Were it to stand in each, Holm's correction would count it several times.
    """
    keys = [[(*m[:3], frozenset(a.trial.task for a, _ in m.pairs)) for m in g] for g in matches]
    claims: dict[tuple[str, str, str, frozenset[str]], list[tuple[bool, bool, str]]] = {}
    for part, group in zip(parts, keys, strict=True):
        for key in group:
            claim = (key[1] not in part.conditions, key[2] not in part.conditions, part.name)
            claims.setdefault(key, []).append(claim)
    return [
        [min(claims[key])[2] if key[3] else part.name for key in group]
        for part, group in zip(parts, keys, strict=True)
    ]


def _group(part: _Part, comparisons: list[Comparison], elsewhere: list[str]) -> Group:
    if not elsewhere:
        return Group(part.name, part.note, summarise(part.results), comparisons)
    shown = part.conditions.union(*((each.treatment, each.baseline) for each in comparisons))
    summary = summarise([result for result in part.results if result.trial.condition in shown])
    note = f"More comparisons on these tasks stand under {some(elsewhere)}."
    return Group(part.name, f"{part.note or ''} {note}".strip(), summary, comparisons)


def telling_cuts(results: Sequence[Result]) -> list[str]:
    """Return the cuts that split these results into a readable number of groups."""
    fewest = {"track": 2, "source": 2, "author": 1, "skill": 2}
    tasks = len({result.trial.task for result in results})
    most = min(_MOST_GROUPS_UNASKED, tasks - 1)
    return [by for by, least in fewest.items() if least <= len(_parts(results, by)) <= most]


def _parts(results: Sequence[Result], by: str) -> list[_Part]:
    if by == "author":
        return _author_parts(results)
    if by in ("source", "skill"):
        tasks = _grouped(results, lambda result: result.trial.task)
        sets_of = subsets.source_sets if by == "source" else subsets.skill_sets
        conditions = _grouped(results, lambda result: result.trial.condition)
        given = {condition: sets_of(own) for condition, own in conditions.items()}
        return [
            _Part(
                name,
                [result for task in sorted(members) for result in tasks[task]],
                subsets.caution(name) if by == "source" else None,
                frozenset(condition for condition, names in given.items() if name in names),
            )
            for name, members in sets_of(results).items()
        ]
    groups = _grouped(results, lambda r: r.track if by == "track" else getattr(r.trial, by))
    return [_Part(name, groups[name]) for name in sorted(groups)]


def _author_parts(results: Sequence[Result]) -> list[_Part]:
    """Each two authors, on the tasks that both evolved."""
    evolved = _grouped(
        [
            result
            for result in results
            if result.guidance
            and result.guidance.source == "evolved"
            and is_own_gene(result.trial.condition)
        ],
        lambda result: str(result.guidance and result.guidance.author),
    )
    parts = []
    for one, other in combinations(sorted(evolved), 2):
        both = {r.trial.task for r in evolved[one]} & {r.trial.task for r in evolved[other]}
        if shared := [r for r in evolved[one] + evolved[other] if r.trial.task in both]:
            parts.append(_Part(f"{one} and {other}", shared, subsets.caution(subsets.COMMON)))
    return parts


def _grouped(results: Sequence[Result], key: Callable[[Result], str]) -> dict[str, list[Result]]:
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(key(result), []).append(result)
    return groups

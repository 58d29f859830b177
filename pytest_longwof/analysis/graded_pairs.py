"""Paired tests of ACCEPT and VRS: between agents, and between an agent's conditions."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Literal, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from pytest_longwof.analysis import statistics
from pytest_longwof.analysis.comparisons import Verdict, match
from pytest_longwof.analysis.pairing import Pair, pair, side
from pytest_longwof.analysis.rubric import Mark
from pytest_longwof.analysis.summary import by_arm
from pytest_longwof.core.records import Result, Trial

Measure = Literal["accept", "vrs_strict", "vrs_relaxed"]

_MOST_ENUMERATED = 24
_GRID_STEPS = 20_000


class GradedComparison(Struct, frozen=True):
    """The first less the other: a fraction of 1 for `accept`, and points of VRS."""

    class_: str | None = field(name="class")
    measure: Measure
    model: str
    condition: str
    other_model: str
    other_condition: str
    pairs: int
    higher: int
    lower: int
    difference: float
    interval: tuple[float, float]
    p: float
    p_holm: float
    verdict: Verdict


def compare_graded(
    groups: Mapping[str | None, Sequence[Result]], marks: Mapping[Trial, Mark], baseline: str | None
) -> list[GradedComparison]:
    """Holm's correction spans the comparisons of one measure, in all the groups."""
    matched = [
        (name, pairs)
        for name, results in groups.items()
        for pairs in _matched([r for r in results if r.trial in marks], baseline)
        if pairs
    ]
    found = []
    for measure in get_args(Measure):
        rows = [_comparison(name, measure, pairs, marks) for name, pairs in matched]
        for row, p_holm in zip(rows, statistics.holm([row.p for row in rows]), strict=True):
            clear: Verdict = "better" if row.difference > 0 else "worse"
            verdict = clear if p_holm < statistics.ALPHA else row.verdict
            found.append(replace(row, p_holm=p_holm, verdict=verdict))
    return found


def sign_flip(sums: Sequence[Fraction]) -> float:
    """Exact for up to 24 differing families. Past that, the sums are rounded to a fine grid."""
    scale = math.lcm(*(each.denominator for each in sums))
    whole = [int(each * scale) for each in sums if each]
    size, total = sum(map(abs, whole)), abs(sum(whole))
    if size <= _GRID_STEPS or not total:
        return statistics.sign_flip(whole)
    if len(whole) > _MOST_ENUMERATED:
        return statistics.sign_flip([round(Fraction(n * _GRID_STEPS, size)) for n in whole])
    left, right = _totals(whole[::2]), _totals(whole[1::2])
    as_high = sum(len(right) - bisect_left(right, total - each) for each in left)
    return 2 * as_high / (len(left) * len(right))


def _totals(numbers: Sequence[int]) -> list[int]:
    totals = [0]
    for number in numbers:
        totals = [total + signed for total in totals for signed in (number, -number)]
    return sorted(totals)


def _matched(results: Sequence[Result], baseline: str | None) -> list[Sequence[Pair]]:
    sides = {arm: side(group) for arm, group in by_arm(results).items()}
    agents = [pair(sides[a], sides[b]) for a, b in combinations(sides, 2) if a[1] == b[1]]
    return [*agents, *(each.pairs for each in match(results, baseline))]


def _comparison(
    name: str | None, measure: Measure, pairs: Sequence[Pair], marks: Mapping[Trial, Mark]
) -> GradedComparison:
    families: dict[str, list[Fraction]] = {}
    for ours, theirs in pairs:
        gain = getattr(marks[ours.trial], measure) - getattr(marks[theirs.trial], measure)
        families.setdefault(ours.family, []).append(Fraction(gain))
    gains = [gain for own in families.values() for gain in own]
    sums = [Fraction(sum(own)) for own in families.values()]
    # The interval takes whole numbers whose mean lies within 1 of 0.
    top, scale = 1 if measure == "accept" else 100, math.lcm(*(s.denominator for s in sums))
    low, high = statistics.difference_interval(
        [(int(sum(own) * scale), len(own) * scale * top) for own in families.values()]
    )
    first, other = (result.trial for result in pairs[0])
    p = sign_flip(sums)
    return GradedComparison(
        name,
        measure,
        first.model,
        first.condition,
        other.model,
        other.condition,
        pairs=len(pairs),
        higher=sum(gain > 0 for gain in gains),
        lower=sum(gain < 0 for gain in gains),
        difference=float(sum(sums) / len(pairs)),
        interval=(low * top, high * top),
        p=p,
        p_holm=p,
        verdict="too_few" if sum(map(bool, sums)) < statistics.FEWEST_FAMILIES else "unclear",
    )

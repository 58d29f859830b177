"""Intervals and tests that take the family, not the trial, as what is independent."""

import math
from collections.abc import Sequence
from statistics import NormalDist

ALPHA = 0.05
POWER = 0.8
FEWEST_FAMILIES = 6
"""With fewer differing families, no pattern of signs is rarer than ALPHA."""

Interval = tuple[float, float]
Cluster = tuple[int, int]
"""A family's total (its passes, or its summed differences) and its number of trials or pairs."""

_quantile = NormalDist().inv_cdf


def wilson(rate: float, size: float) -> Interval:
    z = _quantile(1 - ALPHA / 2)
    shrink = 1 + z * z / size
    centre = (rate + z * z / (2 * size)) / shrink
    half = z * math.sqrt(rate * (1 - rate) / size + (z / (2 * size)) ** 2) / shrink
    return (0.0 if rate == 0 else centre - half, 1.0 if rate == 1 else centre + half)


def rate_interval(families: Sequence[Cluster]) -> Interval:
    """Wilson's interval, on as many independent trials as these are worth (Korn and Graubard)."""
    rate, trials = _mean(families)
    # The worth if a family's trials always agreed. With one trial a family, that is all of them.
    worth = trials**2 / sum(size**2 for _, size in families)
    if 0 < rate < 1 and 1 < len(families) < trials:
        variance = max(_jackknife_variance(families), rate * (1 - rate) / trials)
        doubt = (_quantile(1 - ALPHA / 2) / _t(len(families) - 1)) ** 2
        worth = max(worth, doubt * rate * (1 - rate) / variance)
    return wilson(rate, worth)


def difference_interval(families: Sequence[Cluster]) -> Interval:
    """The leave-one-family-out jackknife, with Student's t."""
    mean, pairs = _mean(families)
    first, first_size = families[0]
    if all(total * first_size == first * size for total, size in families):
        # No spread is not certainty: this share of families could differ and have gone unseen.
        unseen = 1 - (ALPHA / 2) ** (sum(size**2 for _, size in families) / pairs**2)
        return (mean - unseen * (1 + mean), mean + unseen * (1 - mean))
    half = _t(len(families) - 1) * math.sqrt(_jackknife_variance(families))
    return (max(-1.0, mean - half), min(1.0, mean + half))


def sign_flip(sums: Sequence[int]) -> float:
    """The exact two-sided p: the share of all choices of signs with a total as far from 0."""
    sizes = sorted(abs(each) for each in sums if each)
    lesser = (sum(sizes) - abs(sum(sums))) // 2
    if not sum(sums):
        return 1.0
    import numpy

    # chances[n]: that the families given the rarer sign add up to n. Only the tail is kept.
    chances = numpy.zeros(lesser + 1)
    chances[0] = 1.0
    for size in sizes:
        chances[size:] += chances[:-size]
        chances *= 0.5
    return min(1.0, 2 * math.fsum(chances.tolist()))


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjust p-values, so that the chance of any false finding among them stays at ALPHA."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[place]))
        adjusted[place] = highest
    return adjusted


def families_needed(families: Sequence[Cluster], difference: float, tests: int) -> float:
    """About how many such families would show a true `difference`, as one of several tests."""
    size = _mean(families)[1] / len(families)
    spread = sum(total**2 for total, _ in families) / len(families)
    if sum(total != 0 for total, _ in families) < FEWEST_FAMILIES:
        spread = max(spread, difference * size**2)  # too few to estimate: let whole families flip
    z = _quantile(1 - ALPHA / 2 / tests) + _quantile(POWER)
    return z**2 * spread / (difference * size) ** 2


def pass_at(k: int, passes: int, repeats: int) -> float:
    """The chance that any of k repeats passes, without bias."""
    return 1 - math.comb(repeats - passes, k) / math.comb(repeats, k)


def all_pass(k: int, passes: int, repeats: int) -> float:
    return math.comb(passes, k) / math.comb(repeats, k)


def _mean(families: Sequence[Cluster]) -> tuple[float, int]:
    size = sum(size for _, size in families)
    return sum(total for total, _ in families) / size, size


def _jackknife_variance(families: Sequence[Cluster]) -> float:
    whole, count = map(sum, zip(*families, strict=True))
    without = [(whole - total) / (count - size) for total, size in families]
    centre = math.fsum(without) / len(without)
    return (1 - 1 / len(without)) * math.fsum((each - centre) ** 2 for each in without)


def _t(freedom: int) -> float:
    from scipy.special import stdtrit  # scipy.stats takes several times as long to import

    return float(stdtrit(freedom, 1 - ALPHA / 2))

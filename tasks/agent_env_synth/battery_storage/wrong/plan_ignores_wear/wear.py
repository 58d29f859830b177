"""Rainflow wear, one level at a time."""

from itertools import pairwise

OPEN_FALLS_IN_FULL = True


def visit(points, level, costs):
    """Return the open turning points after `level`, and the wear of the cycles that it closes."""
    if level == points[-1]:
        return points, 0
    if len(points) > 1 and (level > points[-1]) == (points[-1] > points[-2]):
        points = points[:-1]
    points, closed = (*points, level), 0
    while len(points) > 2 and abs(level - points[-2]) >= (depth := abs(points[-2] - points[-3])):
        closed += costs[depth]
        points = (*points[:-3], level)
    return points, closed


def open_wear(points, costs):
    if OPEN_FALLS_IN_FULL:
        return sum(costs[a - b] for a, b in pairwise(points) if a > b)
    return sum(costs[abs(a - b)] for a, b in pairwise(points)) // 2


def follow(levels, costs):
    points, total = (levels[0],), 0
    for level in levels:
        points, closed = visit(points, level, costs)
        total += closed
    return points, total


def wear(levels, costs):
    points, closed = follow(levels, costs)
    return closed + open_wear(points, costs)

"""A second method: spread power through all states of faults and causes at once, one bit each."""

from collections import defaultdict
from fractions import Fraction
from functools import cache


@cache
def columns(count):
    """The truth table of each of `count` variables. The first is the most significant."""
    if not count:
        return []
    half = 1 << (count - 1)
    return [((1 << half) - 1) << half, *(column << half | column for column in columns(count - 1))]


def supplied(grid, causes, sound):
    everywhere = (1 << (1 << len(causes) + len(sound))) - 1
    working = []
    for line, column in zip(grid.lines, sound, strict=True):
        for cause in line.causes:
            column &= everywhere ^ causes[cause]
        working.append((*line.ends, column))
    live, before = defaultdict(int), None
    live.update({grid.sources[0]: everywhere, grid.sources[1]: everywhere ^ causes[grid.stops]})
    while live != before:
        before = dict(live)
        for one, other, column in working:
            crossing = (live[one] | live[other]) & column
            live[one] |= crossing
            live[other] |= crossing
        working.reverse()
    return [live[bus] for bus in grid.loads]


def chance_by_truth_table(grid):
    count = 3 + len(grid.lines)
    flood, slide, icing, *sound = columns(count)
    a, b, c = supplied(grid, {"flood": flood, "slide": slide, "icing": icing}, sound)
    table = {"all": a & b & c, "two": a & (b | c) | b & c, "hospital": a & (b | c)}[grid.event]
    later = [grid.icing, *(100 - line.fault for line in grid.lines)]

    def halves(bits, place):
        size = 1 << (count - place - 1)
        return bits & ((1 << size) - 1), bits >> size

    @cache
    def weigh(bits, place, percent):
        if place == count or not bits:
            return bits
        low, high = halves(bits, place)
        following = later[place - 1] if place < count - 1 else None
        without, with_it = grid.slide if place == 0 else (following, following)
        low, high = weigh(low, place + 1, without), weigh(high, place + 1, with_it)
        return (100 - percent) * low + percent * high

    return Fraction(weigh(table, 0, grid.flood), 100**count)

"""Overlay deeds exactly, by cutting the plane into trapezoids between vertical lines."""

import argparse
import csv
import math
from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path

EVEN_ODD = False
AFTER_ACQUIRED = False
SLIVER_AREA = 3
TO_LARGEST = False
PUBLIC = "CROWN"


def edges_of(deeds):
    """Yield (left x, right x, slope, intercept, deed, direction). Uprights bound no strip."""
    for number, deed in enumerate(deeds):
        for ring in deed["outline"].split("|"):
            points = [tuple(map(int, point.split())) for point in ring.split(";")]
            for (ax, ay), (bx, by) in pairwise([*points, points[0]]):
                if ax != bx:
                    slope = Fraction(by - ay, bx - ax)
                    yield (
                        min(ax, bx),
                        max(ax, bx),
                        slope,
                        ay - slope * ax,
                        number,
                        1 if ax < bx else -1,
                    )


def owner_under(deeds):
    owner, promises = PUBLIC, []
    for deed in deeds:
        promises = [*promises, deed] if AFTER_ACQUIRED else [deed]
        while due := next((one for one in promises if one["grantor"] == owner), None):
            promises.remove(due)
            owner = due["grantee"]
    return owner


def cuts(edges):
    found = {x for edge in edges for x in edge[:2]}
    for a, b in combinations(edges, 2):
        left, right = max(a[0], b[0]), min(a[1], b[1])
        if left < right and a[2] != b[2] and left < (x := (b[3] - a[3]) / (a[2] - b[2])) < right:
            found.add(x)
    return sorted(found)


class Piece:
    """A trapezoid at first, and later all that has been joined to it."""

    def __init__(self, owner, left, right, floor, roof):
        self.owner, self.parent, self.floor, self.roof = owner, None, floor, roof
        a, b, width = roof[0] - floor[0], roof[1] - floor[1], right - left
        self.area = width * (a + b) / 2
        self.x_moment = self.area * left + width * width * (a + 2 * b) / 6
        under_floor, under_roof = (p * p + p * q + q * q for p, q in (floor, roof))
        self.y_moment = width * (under_roof - under_floor) / 6

    def root(self):
        while self.parent:
            self = self.parent
        return self

    def key(self):
        return self.area, self.x_moment / self.area, self.y_moment / self.area


def overlay(deeds):
    """Return the borders as (piece, piece, point, point, slope); None is public land."""
    edges, borders, before = list(edges_of(deeds)), [], []
    owner_of = cache(lambda inside: owner_under([deeds[number] for number in inside]))
    xs = cuts(edges)
    for left, right in pairwise([*xs, xs[-1] + 1]):
        lines = defaultdict(list)
        for first, last, slope, intercept, number, direction in edges:
            if first <= left < last:
                lines[slope * left + intercept, slope].append((number, direction))
        winding, owner, changes = [0] * len(deeds), PUBLIC, []
        for (y, slope), crossed in sorted(lines.items()):
            for number, direction in crossed:
                winding[number] += direction
            inside = tuple(
                n for n, turns in enumerate(winding) if (turns % 2 if EVEN_ODD else turns)
            )
            if owner_of(inside) != owner:
                owner = owner_of(inside)
                changes.append(((y, y + slope * (right - left)), slope, owner))
        strip = [
            None if name == PUBLIC else Piece(name, left, right, floor, roof)
            for (floor, _, name), (roof, _, _) in pairwise(changes)
        ]
        for (ys, slope, _), sides in zip(changes, pairwise([None, *strip, None]), strict=False):
            borders.append((*sides, (left, ys[0]), (right, ys[1]), slope))
        borders += seam(left, before, before := [piece for piece in strip if piece])
    return borders


def seam(x, west, east):
    sides = [
        [(p.floor[end], p.roof[end], p) for p in strip] for strip, end in ((west, 1), (east, 0))
    ]
    for low, high in pairwise(sorted({y for side in sides for span in side for y in span[:2]})):
        pair = [next((p for a, b, p in side if a <= low < b), None) for side in sides]
        yield *pair, (x, low), (x, high), None


def dissolve(borders):
    """Join neighbours that have one owner, and return the borders that remain."""
    for a, b, *_ in borders:
        if a and b and (a := a.root()) is not (b := b.root()) and a.owner == b.owner:
            b.parent, a.area = a, a.area + b.area
            a.x_moment, a.y_moment = a.x_moment + b.x_moment, a.y_moment + b.y_moment
    rooted = [(a and a.root(), b and b.root(), *rest) for a, b, *rest in borders]
    return [border for border in rooted if border[0] is not border[1]]


def neighbours_of(borders):
    found = defaultdict(set)
    for a, b, *_ in borders:
        found[a].add(b)
        found[b].add(a)
    return found


def describe(piece, borders):
    slopes, frontage = defaultdict(set), 0
    for a, b, start, end, slope in borders:
        if piece in (a, b):
            slopes[start].add(slope)
            slopes[end].add(slope)
            frontage += math.dist(start, end) if None in (a, b) else 0
    return sum(len(found) > 0 for found in slopes.values()), round(frontage, 6)


def solve(deeds):
    borders = dissolve(overlay(sorted(deeds, key=lambda deed: (deed["registered"], deed["deed"]))))
    while True:
        near = neighbours_of(borders)
        slivers = [p for p in near if p and p.area < SLIVER_AREA and near[p] - {None}]
        if not slivers:
            break
        sliver = min(slivers, key=Piece.key)
        sliver.owner = (max if TO_LARGEST else min)(near[sliver] - {None}, key=Piece.key).owner
        borders = dissolve(borders)
    crossings, queue = {None: -1}, [None]
    for piece in queue:
        for other in near[piece] - crossings.keys():
            crossings[other] = crossings[piece] + 1
            queue.append(other)
    rows = sorted((p.owner, p.area, *describe(p, borders), crossings[p]) for p in queue[1:])
    rows = [(owner, area.numerator, area.denominator, *rest) for owner, area, *rest in rows]
    header = ("owner", "numerator", "denominator", "corners", "frontage", "crossings")
    return {"parcels.csv": [header, *rows]}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--input", type=Path, required=True)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    tables = {
        path.stem: list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))
        for path in args.input.glob("*.csv")
    }
    for name, rows in solve(**tables).items():
        with (args.output / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)


if __name__ == "__main__":
    main()

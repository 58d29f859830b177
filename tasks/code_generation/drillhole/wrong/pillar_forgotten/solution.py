"""Composite drillhole assays into bins, rank the holes, and choose the intercepts to mine."""

import argparse
import csv
from fractions import Fraction
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import median

BIN = 2
GOLD_WEIGHT = "0.75"
CAP_PERCENT = 85
JOIN_STUB = False
BRIDGE_MISSING = False
MIN_BINS = 3
WASTE_BINS = 1
PILLAR_BINS = 3
INTERCEPTS = 6
HOLE_FEE = "0.3"
ELEMENTS = ("cu_pct", "au_gpt")


def read(text):
    rows = [
        [cell.strip() for cell in row] for row in csv.reader(text.lstrip("\ufeff").splitlines())
    ]
    header, *rows = filter(any, rows)
    return [dict(zip(header, row, strict=True)) for row in rows]


def grade(text):
    if text.upper() in ("", "NS") or text.startswith("-"):
        return None
    return Fraction(text.lstrip("<> ")) / (2 if text.startswith("<") else 1)


def slices(rows, element, depth):
    samples = [
        (max(Fraction(row["from_m"]), 0), min(Fraction(row["to_m"]), depth), value)
        for row in rows
        if (value := grade(row[element])) is not None
    ]
    for start, end in pairwise(sorted({edge for sample in samples for edge in sample[:2]})):
        if grades := [g for a, b, g in samples if a <= start and end <= b]:
            yield start, end, sum(grades) / len(grades)


def top_cut(pieces):
    weighted = sorted((value, end - start) for start, end, value in pieces)
    wanted = sum(weight for _, weight in weighted) * Fraction(CAP_PERCENT, 100)
    for value, weight in weighted:
        wanted -= weight
        if wanted <= 0:
            return value
    return None


def composite(pieces, cap, top, bottom):
    inside = [(min(b, bottom) - max(a, top), g) for a, b, g in pieces if a < bottom and b > top]
    covered = sum(length for length, _ in inside)
    if 2 * covered < bottom - top:
        return None
    return sum(length * min(g, cap) for length, g in inside) / covered


def bins(depth, pieces, caps):
    edges = [*range(0, -(-depth // BIN) * BIN, BIN), depth]
    if JOIN_STUB and len(edges) > 2 and 2 * (depth - edges[-2]) < BIN:
        del edges[-2]
    for top, bottom in pairwise(edges):
        copper, gold = (composite(pieces[name], caps[name], top, bottom) for name in ELEMENTS)
        index = None if None in (copper, gold) else copper + Fraction(GOLD_WEIGHT) * gold
        yield top, bottom, copper, gold, index


def summarise(hole_bins, middle):
    score = count = run = best = 0
    for top, bottom, *_, index in hole_bins:
        rich = index is not None and index > middle
        run = run + bottom - top if rich else 0
        score += (index - middle) * (bottom - top) if rich else 0
        count, best = count + rich, max(best, run)
    return score, count, best


def candidates(hole_bins, first, middle):
    """Yield the last bin and the value of each intercept that begins at `first`."""
    value = waste = waste_run = 0
    for last in range(first, len(hole_bins)):
        top, bottom, *_, index = hole_bins[last]
        rich = index is not None and index > middle
        waste_run = 0 if rich else waste_run + 1
        if waste_run > (WASTE_BINS if last > first else 0):
            return
        if index is None and not BRIDGE_MISSING:
            return
        waste += 0 if rich else bottom - top
        value += ((index or 0) - middle) * (bottom - top)
        if (
            rich
            and last - first + 1 >= MIN_BINS
            and 5 * waste <= 2 * (bottom - hole_bins[first][0])
        ):
            yield last, value


def choose(holes, middle):
    names = list(holes)
    options = cache(lambda hole, first: list(candidates(holes[hole], first, middle)))

    @cache
    def best(place, first, left, fee_paid):
        """Return the loss, count and intercepts of the best plan from this bin on."""
        if place == len(names) or not left:
            return 0, 0, ()
        hole = names[place]
        if first >= len(holes[hole]):
            return best(place + 1, 0, left, False)
        plans = [best(place, first + 1, left, fee_paid)]
        for last, value in options(hole, first):
            loss, count, rest = best(place, last + 1, left - 1, True)
            row = (hole, holes[hole][first][0], holes[hole][last][1], value)
            fee = 0 if fee_paid else Fraction(HOLE_FEE)
            plans.append((loss + fee - value, count + 1, (row, *rest)))
        return min(plans)

    return best(0, 0, INTERCEPTS, False)[2]


def table(header, rows):
    cells = [[round(float(x), 6) if isinstance(x, Fraction) else x for x in row] for row in rows]
    return [header.split(","), *cells]


def solve(collars, assays):
    depths = dict(sorted((row["hole_id"].upper(), Fraction(row["depth_m"])) for row in collars))
    pieces = {}
    for hole, depth in depths.items():
        rows = [row for row in assays if row["hole_id"].upper() == hole]
        pieces[hole] = {name: list(slices(rows, name, depth)) for name in ELEMENTS}
    caps = {name: top_cut(p for hole in depths for p in pieces[hole][name]) for name in ELEMENTS}
    holes = {hole: list(bins(depth, pieces[hole], caps)) for hole, depth in depths.items()}
    composites = [(hole, *row) for hole in holes for row in holes[hole]]
    middle = median([row[-1] for row in composites if row[-1] is not None] or [0])
    totals = {hole: summarise(holes[hole], middle) for hole in holes}
    ranked = [
        (hole, 1 + sum(other[0] > total[0] for other in totals.values()), *total)
        for hole, total in totals.items()
    ]
    ranked.sort(key=lambda row: row[1])
    return {
        "composites.csv": table("hole_id,from_m,to_m,cu_pct,au_gpt,index", composites),
        "holes.csv": table("hole_id,rank,score,rich_bins,best_run_m", ranked),
        "intercepts.csv": table("hole_id,from_m,to_m,value", choose(holes, middle)),
    }


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--input", type=Path, required=True)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    tables = {path.stem: read(path.read_text("utf-8")) for path in args.input.glob("*.csv")}
    for name, rows in solve(**tables).items():
        with (args.output / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)


if __name__ == "__main__":
    main()

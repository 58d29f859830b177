"""Wrong: where intervals overlap, the later row replaces the earlier one."""

import argparse
import csv
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from statistics import median

ELEMENTS = ("cu_pct", "au_gpt")


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = ([cell.strip() for cell in row] for row in csv.reader(file) if any(row))
    return [dict(zip(header, row, strict=False)) for row in rows if any(row)]


def write(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(header.split(","))
        for row in rows:
            writer.writerow(f"{float(x):.6f}" if isinstance(x, Fraction) else x for x in row)


def grade(text):
    if text.upper() in ("", "NS"):
        return None
    value = Fraction(text.lstrip("<> "))
    if value < 0:
        return None
    return value / 2 if text.startswith("<") else value


def composite(samples, top, bottom):
    inside = [(max(a, top), min(b, bottom), g) for a, b, g in samples if a < bottom and b > top]
    edges = sorted({edge for a, b, _ in inside for edge in (a, b)})
    covered = metal = 0
    for start, end in pairwise(edges):
        grades = [g for a, b, g in inside if a <= start and end <= b]
        if grades:
            covered += end - start
            metal += (end - start) * grades[-1]
    return metal / covered if 2 * covered >= bottom - top else None


def bins(depth, samples):
    top = Fraction(0)
    while top < depth:
        bottom = min(top + 2, depth)
        copper, gold = (composite(samples[element], top, bottom) for element in ELEMENTS)
        index = None if copper is None or gold is None else copper + Fraction("0.6") * gold
        yield top, bottom, copper, gold, index
        top = bottom


def summarise(hole_bins, middle):
    score = count = run = best = 0
    for top, bottom, _, _, index in hole_bins:
        if index is not None and index > middle:
            score += (index - middle) * (bottom - top)
            count += 1
            run += bottom - top
            best = max(best, run)
        else:
            run = 0
    return score, count, best


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--input", type=Path, required=True)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()

    collars = read(args.input / "collars.csv")
    depths = {row["hole_id"].upper(): Fraction(row["depth_m"]) for row in collars}
    samples = {hole: {element: [] for element in ELEMENTS} for hole in depths}
    for row in read(args.input / "assays.csv"):
        hole, start, end = row["hole_id"].upper(), Fraction(row["from_m"]), Fraction(row["to_m"])
        for element in ELEMENTS:
            value = grade(row[element])
            if hole in depths and start < end and value is not None:
                samples[hole][element].append((start, end, value))

    holes = {hole: list(bins(depths[hole], samples[hole])) for hole in sorted(depths)}
    composites = [(hole, *row) for hole in holes for row in holes[hole]]
    middle = median([row[-1] for row in composites if row[-1] is not None] or [0])
    totals = {hole: summarise(holes[hole], middle) for hole in holes}
    ranked = [
        (hole, 1 + sum(other[0] > total[0] for other in totals.values()), *total)
        for hole, total in totals.items()
    ]
    ranked.sort(key=lambda row: (row[1], row[0]))

    args.output.mkdir(parents=True, exist_ok=True)
    write(args.output / "composites.csv", "hole_id,from_m,to_m,cu_pct,au_gpt,index", composites)
    write(args.output / "holes.csv", "hole_id,rank,score,rich_bins,best_run_m", ranked)


if __name__ == "__main__":
    main()

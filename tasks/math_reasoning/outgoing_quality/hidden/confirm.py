"""Derive the answer by two independent methods, and compare with the declared one."""

import csv
from fractions import Fraction
from itertools import combinations
from math import comb
from pathlib import Path

import yaml

TASK = Path(__file__).parent.parent


def rows(name):
    return list(csv.DictReader((TASK / "data" / name).read_text(encoding="utf-8").splitlines()))


def lots():
    return [(int(row["defective_fuses"]), Fraction(row["probability"])) for row in rows("lots.csv")]


def draw(size, bad, sample, found):
    return Fraction(comb(bad, found) * comb(size - bad, sample - found), comb(size, sample))


def normal(bad):
    """Each outcome as (probability, fuses tested, defectives found, accepted)."""
    yield draw(8, bad, 2, 0), 2, 0, True
    yield draw(8, bad, 2, 2), 2, 2, False
    if bad:
        for more in range(3):
            yield draw(8, bad, 2, 1) * draw(6, bad - 1, 2, more), 4, 1 + more, more == 0


def tightened(bad):
    for found in range(5):
        yield draw(8, bad, 4, found), 4, found, found == 0


def per_lot(plan):
    """The chance of acceptance, and the expected defective and total fuses shipped."""
    accept = defective = total = 0
    for bad, prior in lots():
        for chance, tested, found, accepted in plan(bad):
            removed = 0 if accepted else Fraction(bad - found, 2)
            accept += prior * chance * accepted
            defective += prior * chance * (bad - found - removed)
            total += prior * chance * (8 - tested - removed)
    return accept, defective, total


def by_renewal_cycle():
    """Hypergeometric outcomes, weighted by the expected length of each plan's spell."""
    a, bad_normal, all_normal = per_lot(normal)
    b, bad_tight, all_tight = per_lot(tightened)
    n, t = 1 / (1 - a), (1 + b) / b**2
    return (n * bad_normal + t * bad_tight) / (n * all_normal + t * all_tight)


def by_enumeration():
    """Every placing of the defectives, and the tree theorem for the chain of three states."""
    move = [[Fraction(0)] * 3 for _ in range(3)]
    good_out, bad_out = [0] * 3, [0] * 3
    for state in range(3):
        for bad, prior in lots():
            placings = list(combinations(range(8), bad))
            for placing in placings:
                lot, weight = [i in placing for i in range(8)], prior / len(placings)
                tested = 4 if state or sum(lot[:2]) == 1 else 2
                accepted = sum(lot[:tested]) <= (0 if state else 1)
                move[state][(0, 2, 0)[state] if accepted else 1] += weight
                good_out[state] += weight * lot[tested:].count(False)
                bad_out[state] += weight * lot[tested:].count(True) / (1 if accepted else 2)
    good = bad = 0
    for i, j, k in ((0, 1, 2), (1, 2, 0), (2, 0, 1)):
        visits = move[j][i] * move[k][i] + move[j][k] * move[k][i] + move[k][j] * move[j][i]
        good += visits * good_out[i]
        bad += visits * bad_out[i]
    return bad / (good + bad)


if __name__ == "__main__":
    declared = yaml.safe_load((TASK / "task.yaml").read_text(encoding="utf-8"))["answer"]["value"]
    for method in (
        by_renewal_cycle,
        by_enumeration,
    ):
        assert str(method()) == declared, f"{method.__name__} gives {method()}, not {declared}"
    print("confirmed:", declared)

"""Derive the answer by two independent methods, and compare with the declared one."""

import csv
from fractions import Fraction
from math import ceil, floor
from pathlib import Path

import yaml

TASK = Path(__file__).parent.parent


def rows(name):
    return list(csv.DictReader((TASK / "data" / name).read_text(encoding="utf-8").splitlines()))


def by_formula():
    """The tariff's formulas, in exact fractions."""
    months = rows("meter.csv")
    adjusted = [
        ceil(int(row["peak_kw"]) * max(1, Fraction("0.9") / Fraction(row["power_factor"])))
        for row in months
    ]
    bank = total = 0
    for i in range(3, 9):
        demand = ceil(max(adjusted[i], Fraction("0.8") * max(adjusted[i - 3 : i])))
        bought, sold = (
            (int(months[i][dial]) - int(months[i - 1][dial])) % 10_000 * 20
            for dial in ("import_dial", "export_dial")
        )
        net = bought - sold - bank
        energy, bank = max(net, 0), max(-net, 0)
        if months[i]["month"] == "June":
            bank = Fraction(bank, 2)
        first = min(energy, 100 * demand)
        second = min(energy - first, 100 * demand)
        rest = energy - first - second
        charge = first * Fraction("11.35") + second * Fraction("8.15") + rest * Fraction("5.45")
        total += floor(max(charge + 925 * demand, 120_000) * Fraction("1.035") + Fraction(1, 2))
    return total


def ticks(start, end):
    count = 0
    while f"{int(start) + count:04d}"[-4:] != end:
        count += 1
    return count


def by_counting():
    """Integers only: turn the dials, search for each demand, and price one kWh at a time."""
    history, bank, total, before = [], 0, 0, None
    for row in rows("meter.csv"):
        peak, factor = int(row["peak_kw"]), int(row["power_factor"][2:])
        kw = peak
        while kw * factor < peak * 90:
            kw += 1
        history.append(kw)
        if len(history) > 3:
            while any(5 * kw < 4 * earlier for earlier in history[-4:-1]):
                kw += 1
            bank += 20 * ticks(before["export_dial"], row["export_dial"])
            hundredths, billed = 92_500 * kw, 0
            for _ in range(20 * ticks(before["import_dial"], row["import_dial"])):
                if bank:
                    bank -= 1
                else:
                    hundredths += (1135, 815, 545)[min(billed // (100 * kw), 2)]
                    billed += 1
            total += (max(hundredths, 12_000_000) * 1035 + 50_000) // 100_000
            if row["month"] == "June":
                bank //= 2
        before = row
    return total


if __name__ == "__main__":
    declared = yaml.safe_load((TASK / "task.yaml").read_text(encoding="utf-8"))["answer"]["value"]
    for method in (
        by_formula,
        by_counting,
    ):
        assert str(method()) == declared, f"{method.__name__} gives {method()}, not {declared}"
    print("confirmed:", declared)

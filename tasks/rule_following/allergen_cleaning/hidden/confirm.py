"""Apply the rules to data/, and compare with the declared answer."""

import csv
from fractions import Fraction
from pathlib import Path

import yaml

TASK = Path(__file__).parent.parent
BASE = {"peanut": 6, "hazelnut": 5, "sesame": 5, "mustard": 4, "egg": 3, "milk": 2, "wheat": 1}
TIERS = ["DRY_WIPE", "VACUUM", "RINSE", "FOAM_WASH", "HOT_WASH", "CAUSTIC", "STRIP_DOWN"]


def rows(name):
    return list(csv.DictReader((TASK / "data" / name).read_text(encoding="utf-8").splitlines()))


def ingredients(name, share=Fraction(100)):
    for row in rows("ingredients.csv"):
        if row["ingredient"] == name:
            yield row, share
    for row in rows("recipes.csv"):
        if row["recipe"] == name:
            yield from ingredients(row["part"], share * int(row["percent"]) / 100)


def exempt(item, run):
    certified = item["co_processed"] == "yes" and run["date"] <= item["certified_until"]
    return certified and item["allergen"] in ("sesame", "mustard")


def tier():
    runs = []
    for row in rows("log.csv"):
        if row["line"] == "2" and row["event"] == "run":
            runs.append(row)
        elif row["line"] == "2" and row["swab"] == "pass":
            runs.clear()
    shared = {item["allergen"] for item, _ in ingredients("praline_thin")}
    highest = 0
    for run in runs:
        kept = [pair for pair in ingredients(run["product"]) if not exempt(pair[0], run)]
        for allergen in BASE.keys() - shared:
            sources = [(item, share) for item, share in kept if item["allergen"] == allergen]
            if sources:
                total = sum(share for _, share in sources)
                paste = any(item["form"] == "paste" for item, _ in sources)
                highest = max(highest, BASE[allergen] + (total >= 10) - (total < 2) + paste)
    return TIERS[min(max(highest, 1), 7) - 1]


if __name__ == "__main__":
    declared = yaml.safe_load((TASK / "task.yaml").read_text(encoding="utf-8"))["answer"]["value"]
    assert tier() == declared, f"the rules give {tier()}, not {declared}"
    print("confirmed:", declared)

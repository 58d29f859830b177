"""Settle origin and value, share out tariff quotas day by day, and post each change of duty."""

import argparse
import csv
from collections import Counter
from fractions import Fraction
from functools import cache
from pathlib import Path

FOREIGN_PERCENT = 40
TOLERANCE_PERCENT = 8
SHIFT_DIGITS = 4
NEEDS_BOTH = False
TRACE_CONTENT = True
FREIGHT_BY = "invoice"
TRIGGER_KG = 1000
SAFEGUARD_PERCENT = 35


def share_out(total, weights):
    """Largest remainder. Ties go to the lowest key."""
    whole = sum(weights.values())
    shares = {key: total * weight // whole for key, weight in weights.items()}
    order = sorted(weights, key=lambda key: (-(total * weights[key] % whole), key))
    for key in order[: total - sum(shares.values())]:
        shares[key] += 1
    return shares


def origin_test(products, members):
    @cache
    def judge(name, today):
        """Return whether a product originates, and the foreign value that it brings as a part."""
        product = products[name]
        price, heading = int(product["price"]), product["code"][:SHIFT_DIGITS]
        terms = [row for row in members if row["country"] == product["made_in"]]
        if not any(row["first"] <= today <= row["last"] for row in terms):
            return False, price
        foreign = unshifted = 0
        for item in product["parts"].split():
            count, part = item.split("*")
            value = int(count) * judge(part, today)[1]
            foreign += value
            unshifted += value if products[part]["code"].startswith(heading) else 0
        tests = (
            100 * foreign <= FOREIGN_PERCENT * price,
            100 * unshifted <= TOLERANCE_PERCENT * price,
        )
        if all(tests) if NEEDS_BOTH else any(tests):
            return True, foreign
        return False, foreign if TRACE_CONTENT else price

    return lambda name, today: judge(name, today)[0]


def per_kg(rate, unit_value):
    def amount(words):
        return sum(
            Fraction(word[:-1]) * unit_value / 100 if word.endswith("%") else Fraction(word[:-3])
            for word in words.split("+")
        )

    first, *bounds = rate.split()
    duty = amount(first)
    for word, bound in zip(bounds[::2], bounds[1::2], strict=True):
        duty = (max if word == "MIN" else min)(duty, amount(bound))
    return duty


class Line:
    def __init__(self, row, value, code, originates, measures):
        self.id, self.date, self.withdrawn = row["line"], row["date"], row["withdrawn"]
        self.kg, self.chapter, self.granted = int(row["kg"]), code[:2], Counter()
        in_force = [
            measure
            for measure in measures
            if code.startswith(measure["prefix"])
            and measure["first"] <= self.date <= measure["last"]
            and (originates or not measure["scheme"].startswith("P"))
        ]
        in_force.sort(key=lambda measure: (len(measure["prefix"]), measure["first"]))
        texts = {measure["scheme"]: measure["rate"] for measure in in_force}
        self.rates = {
            scheme: per_kg(text, Fraction(value, self.kg))
            for scheme, text in texts.items()
            if text != "EXCLUDED"
        }
        self.general = self.rates.pop("G")
        self.fallback = min(self.general, self.rates.pop("P", self.general))
        useful = [quota for quota, rate in self.rates.items() if rate < self.fallback]
        self.quotas = sorted(useful, key=lambda quota: (self.rates[quota], quota))
        self.safeguarded = not originates

    def open_kg(self):
        return self.kg - self.granted.total()


def allocate(lines, balances):
    """Serve one date's lines in rounds, until none can claim."""
    while True:
        claims = {}
        for line in lines:
            quota = next((quota for quota in line.quotas if balances[quota]), None)
            if quota and line.open_kg():
                claims.setdefault(quota, {})[line.id] = line.open_kg()
        if not claims:
            return
        for quota, asked in claims.items():
            shares = share_out(min(balances[quota], sum(asked.values())), asked)
            balances[quota] -= sum(shares.values())
            for line in lines:
                line.granted[quota] += shares.get(line.id, 0)


def assess(live):
    volume = Counter()
    for line in live:
        duty = line.open_kg() * line.fallback
        duty += sum(kg * line.rates[quota] for quota, kg in line.granted.items() if kg)
        if line.safeguarded:
            volume[line.chapter] += line.open_kg()
            above = min(line.open_kg(), max(0, volume[line.chapter] - TRIGGER_KG))
            duty += above * line.general * Fraction(SAFEGUARD_PERCENT, 100)
        yield line.id, int(duty)


def solve(products, members, measures, tranches, lines):
    products = {row["product"]: row for row in products}
    originates, goods = origin_test(products, members), []
    for row in sorted(lines, key=lambda row: (row["date"], row["line"])):
        entry = [other for other in lines if other["entry"] == row["entry"]]
        weights = {other["line"]: int(other[FREIGHT_BY]) for other in entry}
        value = int(row["invoice"]) + share_out(int(row["freight"]), weights)[row["line"]]
        code, origin = products[row["product"]]["code"], originates(row["product"], row["date"])
        goods.append(Line(row, value, code, origin, measures))
    days = {row["date"] for row in lines + tranches} | {row["withdrawn"] for row in lines}
    balances, posted, rows = Counter(), {}, []
    for today in sorted(days - {""}):
        for row in tranches:
            balances[row["quota"]] += int(row["kg"]) if row["date"] == today else 0
        for line in goods:
            if line.withdrawn == today:
                balances.update(line.granted)
        live = [line for line in goods if line.date <= today < (line.withdrawn or "9999")]
        for accepted in sorted({line.date for line in live}):
            allocate([line for line in live if line.date == accepted], balances)
        duties = dict(assess(live))
        for name in sorted(duties | posted):
            if change := duties.get(name, 0) - posted.get(name, 0):
                rows.append((today, name, change))
        posted = duties
    return {"postings.csv": [("date", "line", "cents"), *rows]}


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

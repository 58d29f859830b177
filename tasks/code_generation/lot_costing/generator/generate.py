"""Stock ledgers with shortages, returns, transfers, late postings and reversals."""

import re
from datetime import date, timedelta

from .oracle import report

TRAPS = {
    "hindsight": ("AND posted <= closed AND", "AND"),
    "back_orders_dropped": ("THEN queue || target || char(1000 + s.id)", "THEN queue"),
}
SWITCHES = ["pick_oldest", "return_oldest", "cancel_first", "by_price"]


def generate(sibling):
    random = sibling.random
    rules = {name: random.randint(0, 1) for name in SWITCHES}
    sibling.render("task.md", **rules)
    sibling.copy("data/run_report.py")
    sibling.copy("reference/report.sql")
    query = sibling.files["reference/report.sql"].decode()
    for name, value in rules.items():
        query = re.sub(rf"\d AS {name}", f"{value} AS {name}", query)
    sibling.write("reference/report.sql", query)
    for label, change in TRAPS.items():
        sibling.wrong(label, "report.sql", *change)
    cases = {
        "data/example": ledger(random, ["bolt"], count=10, late=0.2),
        "hidden/ordinary": ledger(random, ["bolt", "valve"], count=40, late=0.1),
        "hidden/edge_shortages": shortages(random),
        "hidden/adversarial_backdating": ledger(random, ["bolt", "valve"], count=64, late=0.4),
    }
    ends = [(30, 35), (58, 63), (89, 94)]
    closes = [{"period_end": day(end), "closed": day(closed)} for end, closed in ends]
    for folder, (moves, charges) in cases.items():
        for name, rows in {"moves": moves, "charges": charges, "closes": closes}.items():
            sibling.write(f"{folder}/input/{name}.csv", rows)
        sibling.write(f"{folder}/expected/report.csv", list(report(moves, charges, closes, rules)))


def day(number):
    return str(date(2033, 1, 1) + timedelta(number))


def move(number, dated, kind, item, site, qty, **others):
    row = {"id": number, "dated": day(dated), "posted": day(dated), "reversed": ""}
    row |= {"kind": kind, "item": item, "site": site, "qty": qty}
    return row | dict.fromkeys(["to_site", "issue", "price", "shipment"], "") | others


def charge(number, dated, posted, shipment, cents):
    return {
        "id": number,
        "dated": day(dated),
        "posted": day(posted),
        "shipment": shipment,
        "cents": cents,
    }


def ledger(random, items, count, late):
    moves = []
    for place, number in enumerate(random.sample(range(1, 200), count)):
        dated, item, site = place * 30 // count * 3, random.choice(items), random.randint(1, 3)
        issues = [row["id"] for row in moves if (row["kind"], row["item"]) == ("issue", item)]
        kind = random.choice(
            ["receipt", "issue"] * 3 + ["transfer"] + ["return"] * 2 * bool(issues)
        )
        others = {}
        if kind == "receipt":
            others = {"price": random.randint(100, 999), "shipment": f"S{dated // 25}"}
        elif kind == "transfer":
            others = {"to_site": site % 3 + 1}
        elif kind == "return":
            others = {"issue": random.choice(issues[-3:])}
        posted = dated + (random.randint(10, 50) if random.random() < late else 0)
        others["posted"] = day(posted)
        if random.random() < late / 3:
            others["reversed"] = day(posted + random.randint(5, 40))
        moves.append(move(number, dated, kind, item, site, random.randint(1, 7), **others))
    charges = [
        charge(n, 14 * n, 14 * n + random.randint(0, 45), f"S{n // 2}", random.randint(100, 2000))
        for n in range(1, 2 + count // 12)
    ]
    return moves, charges


def shortages(random):
    def bought(shipment="S"):
        return {"price": random.randint(100, 999), "shipment": shipment}

    moves = [
        move(1, 1, "receipt", "pump", 1, 2, **bought()),
        move(2, 2, "issue", "pump", 1, 5),
        move(3, 3, "issue", "pump", 1, 2),
        move(4, 4, "return", "pump", 1, 4, issue=2),
        move(5, 30, "receipt", "pump", 2, 3, posted=day(35), **bought()),
        move(6, 31, "transfer", "pump", 2, 9, to_site=1),
        move(7, 29, "receipt", "pump", 1, 1, posted=day(36), reversed=day(94), **bought()),
        move(8, 60, "return", "pump", 3, 9, issue=3),
        move(9, 10, "issue", "never_bought", 1, 2),
        move(10, 5, "return", "never_bought", 1, 1, issue=9),
        move(11, 95, "receipt", "too_late", 1, 2, **bought("T")),
        move(12, 0, "receipt", "seal", 1, 3, **bought()),
    ]
    return moves, [
        charge(1, 30, 35, "S", 1001),
        charge(2, 40, 40, "S", 5),
        charge(3, 9, 9, "T", 70),
    ]

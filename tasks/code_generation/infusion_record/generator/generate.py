"""Infusion charts that run near the dose limit, with holds, flushes and struck-out entries."""

HEADERS = {
    "patients": "patient,kg,line_ml,end",
    "entries": "entry,patient,minute,action,value,ml,strikes",
}
TRAPS = {
    "struck_entries_still_strike": (
        "    struck = set()",
        '    struck = {row["strikes"] for row in entries}',
    ),
    "line_has_no_volume": ('Fraction(patient["line_ml"])', "Fraction(0)"),
}


def generate(sibling):
    random = sibling.random
    rules = {
        "MAX_RATE": random.choice([15, 18, 24]),
        "BOLUS_RATE": random.choice([45, 60, 90]),
        "LIMIT": random.randint(10, 14),
        "WINDOW": random.choice([50, 60, 80]),
        "LOCK": random.randint(7, 12),
        "PEAK_WINDOW": random.choice([10, 15, 20]),
        "WEIGHT_REPROGRAMS": random.random() < 0.5,
        "HOLD_CANCELS": random.random() < 0.5,
    }
    sibling.render("task.md", **rules)
    sibling.copy("reference/solution.py", **rules)
    for label, change in TRAPS.items():
        sibling.wrong(label, "solution.py", *change)
    solve = sibling.load("reference/solution.py").solve
    cases = {
        "data/example": ward(random, patients=1, count=7, struck=0.2),
        "hidden/ordinary": ward(random, patients=3, count=18, struck=0.05),
        "hidden/edge_limits": limits(rules),
        "hidden/adversarial_corrections": ward(random, patients=3, count=28, struck=0.25),
    }
    for folder, tables in cases.items():
        write_case(sibling, folder, solve, tables)


def order(random, action):
    values = {
        "DOSE": random.randint(8, 34) / 100,
        "SYRINGE": random.choice([40, 64, 100]),
        "WEIGHT": random.randint(450, 900) / 10,
        "CARRIER": random.choice([0, 5, 12]),
        "BOLUS": random.randint(10, 50) / 10,
        "FLUSH": random.choice([0.5, 1.2, 5]),
    }
    return action, values.get(action, ""), random.choice([8, 20, 50]) if action == "SYRINGE" else ""


def ward(random, patients, count, struck):
    actions = ["DOSE", "SYRINGE", "BOLUS", "RESUME"] * 2
    actions += ["WEIGHT", "CARRIER", "FLUSH", "NEW_LINE", "HOLD", "BOLUS", "NOTE"]
    beds, entries = [], []
    for number in range(patients):
        name, minute = f"P{number}", 0
        for action in ["DOSE", "SYRINGE", *random.choices(actions, k=count)]:
            corrects = minute and random.random() < struck
            strikes = max(1, len(entries) - random.randint(0, 2)) if corrects else ""
            at = max(0, minute - random.randint(0, 30)) if corrects else minute
            entries.append((len(entries) + 1, name, at, *order(random, action), strikes))
            minute += random.choice([0, 1, 2, 9, 23, 41])
        beds.append((name, random.randint(50, 90), random.randint(8, 40) / 10, minute + 30))
    return beds, entries


def limits(rules):
    limit, window, peak = rules["LIMIT"], rules["WINDOW"], rules["PEAK_WINDOW"]
    dose = round(limit / window + 0.0001, 4)
    charts = {
        # 6 mL/h pumps exactly the limit in each window, until the weight falls.
        "level": [(0, "SYRINGE", limit * 10, 99), (0, "DOSE", dose), (150, "WEIGHT", window - 5)],
        # A bolus of exactly the limit, then one more during the lock that a second sets off.
        "exact": [(0, "SYRINGE", 100, 50), (0, "BOLUS", limit), (30, "BOLUS", 1), (31, "BOLUS", 2)],
        # Two flushes, one at each end of the peak's window.
        "flushed": [
            (0, "SYRINGE", 100, 2),
            (0, "BOLUS", 9),
            (9, "FLUSH", 2),
            (9 + peak, "FLUSH", 9),
        ],
        "held": [
            (0, "SYRINGE", 40, 9),
            (0, "BOLUS", 5),
            (1, "HOLD"),
            (2, "BOLUS", 1),
            (5, "RESUME"),
        ],
        "idle": [(0, "CARRIER", 10), (300, "SYRINGE", 40, 9)],
    }
    charts["held"] += [(20, "DOSE", 2), (60, "NEW_LINE"), (61, "SYRINGE", 100, 5)]
    rows = [(name, *entry, "", "")[:5] for name, chart in charts.items() for entry in chart]
    entries = [(number, *row, "") for number, row in enumerate(rows, 1)]
    # The first syringe is struck out, and that is struck out in turn.
    entries += [(90, "level", 3, "NOTE", "", "", 1), (100, "level", 400, "NOTE", "", "", 90)]
    return [(name, window, 3, 300) for name in charts], entries


def write_case(sibling, folder, solve, tables):
    given = {}
    for (name, header), rows in zip(HEADERS.items(), tables, strict=True):
        columns = header.split(",")
        sibling.write(f"{folder}/input/{name}.csv", [columns, *rows])
        given[name] = [dict(zip(columns, map(str, row), strict=True)) for row in rows]
    for name, rows in solve(**given).items():
        sibling.write(f"{folder}/expected/{name}", rows)

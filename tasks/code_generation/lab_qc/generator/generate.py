"""An analyser's journal with drift, outliers, late amendments and reruns."""

HEADERS = {
    "lots": "lot,low_mean,low_sd,high_mean,high_sd",
    "journal": "event,action,run,lot,low,high",
    "samples": "sample,patient,collected",
    "results": "run,sample,reading,dilution",
}
TRAPS = {
    "no_look_back": ("struck |= drift", 'struck |= drift & {run["run"]}'),
    "maker_limits_kept": ("if len(past) == BASELINE:", "if len(past) > BASELINE:"),
    "lot_history_confused": ("if not LOT_RESETS or", "if LOT_RESETS or"),
}


def generate(sibling):
    random = sibling.random
    rules = {
        "BASELINE": random.randint(4, 7),
        "STREAK": random.choice([6, 7, 8]),
        "NEEDS_WARNING": random.random() < 0.3,
        "LOT_RESETS": random.random() < 0.5,
        "LINEAR_LIMIT": random.choice([300, 400, 500]),
        "DELTA_PERCENT": random.choice([20, 25, 30]),
        "DELTA_HOURS": random.choice([24, 36, 48]),
        "AGREE_PERCENT": random.randint(6, 10),
        "CORRECT_PERCENT": random.randint(3, 5),
    }
    sibling.render("task.md", **rules)
    sibling.copy("reference/solution.py", **rules)
    for label, change in TRAPS.items():
        sibling.wrong(label, "solution.py", *change)
    solve = sibling.load("reference/solution.py").solve
    cases = {
        "data/example": bench(random, rules, runs=7, amended=0.2),
        "hidden/ordinary": bench(random, rules, runs=28, amended=0.1),
        "hidden/edge_limits": limits(rules),
        "hidden/adversarial_amendments": bench(random, rules, runs=32, amended=0.5),
    }
    for folder, tables in cases.items():
        write_case(sibling, folder, solve, tables)


def numbered(journal):
    return [(number, *row) for number, row in enumerate(journal, 1)]


def bench(random, rules, runs, amended):
    lots = [(name, random.randint(95, 105), 4, random.randint(290, 310), 10) for name in "AB"]

    def controls(bias):
        name, low, low_sd, high, high_sd = random.choices(lots, [3, 1])[0]
        z = [bias + random.triangular(-2.2, 2.2) * random.choice([1, 1, 1, 2]) for _ in range(2)]
        return name, round(low + z[0] * low_sd), round(high + z[1] * high_sd)

    samples = [(f"S{n}", random.choice("PQR"), 4 * n + random.randint(0, 12)) for n in range(runs)]
    truths = [int(rules["LINEAR_LIMIT"] * random.choice([0.5, 0.6, 0.7, 1.1])) for _ in samples]
    journal, results = [], []
    for run in range(runs):
        journal.append(("RUN", f"R{run}", *controls([0, 0, 1.2, -1][run // 5 % 4])))
        for sample in (run, *(max(0, run - random.randint(0, 4)) for _ in range(2))):
            dilution = random.choice([1, 1, 2])
            reading = truths[sample] * random.randint(93, 107) // 100 // dilution
            results.append((f"R{run}", f"S{sample}", reading, dilution))
        if random.random() < amended:
            earlier = f"R{random.randint(0, run)}"
            void = random.random() < 0.25
            journal.append(
                ("VOID", earlier, "", "", "") if void else ("AMEND", earlier, *controls(0))
            )
    return lots, numbered(journal), samples, results


def limits(rules):
    """Each group of runs has its own lot, and calm runs of lot Z stand between the groups."""
    groups = [
        [(0, 0), (30, -20), (0, 0), (21, -21), (31, 0)],
        [(25, 0), (-40, 0), (25, 0)],
        [(0, 0)] * rules["BASELINE"] + [(16, 0), (15, 0)],
        [(11, 11), (11, 21)],
        [(1, 1)] * 3 + [(1, 21)],
    ]
    offsets = []
    for lot, group in zip("ABCDE", groups, strict=True):
        offsets += [*((lot, *pair) for pair in group), ("Z", 0, 0)]
    offsets += [("F", 0, 25), ("G", 0, 25)]
    journal = [("RUN", f"R{n}", lot, 100 + a, 300 + b) for n, (lot, a, b) in enumerate(offsets)]
    journal += [("VOID", "R2", "", "", ""), ("AMEND", "R4", "A", 100, 300)]
    hours, top = rules["DELTA_HOURS"], rules["LINEAR_LIMIT"]
    samples = [("S0", "P", 0), ("S1", "P", hours), ("S2", "P", 2 * hours + 1)]
    samples += [("S3", "Q", 0), ("S4", "Q", hours), ("S5", "R", 0), ("S6", "T", 0)]
    results = [("R0", "S0", 100, 1), ("R0", "S1", 100 + rules["DELTA_PERCENT"], 1)]
    results += [("R0", "S2", top, 1), ("R1", "S0", 100 + rules["CORRECT_PERCENT"], 1)]
    results += [("R0", "S3", 100, 1), ("R1", "S4", 200 + 2 * rules["AGREE_PERCENT"], 1)]
    results += [("R2", "S4", 200, 1), ("R0", "S5", top + 1, 5), ("R1", "S5", top + 1, 2)]
    results += [("R2", "S5", 90, 40), ("R4", "S6", 70, 1)]
    return [(lot, 100, 10, 300, 10) for lot in "ABCDEFGZ"], numbered(journal), samples, results


def write_case(sibling, folder, solve, tables):
    given = {}
    for (name, header), rows in zip(HEADERS.items(), tables, strict=True):
        columns = header.split(",")
        sibling.write(f"{folder}/input/{name}.csv", [columns, *rows])
        given[name] = [dict(zip(columns, map(str, row), strict=True)) for row in rows]
    for name, rows in solve(**given).items():
        sibling.write(f"{folder}/expected/{name}", rows)

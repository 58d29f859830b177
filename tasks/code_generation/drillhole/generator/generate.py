"""Drilling campaigns with overlaps, gaps, outliers and exact ties."""

HEADERS = {"collars": "hole_id,depth_m", "assays": "hole_id,from_m,to_m,cu_pct,au_gpt"}
ODD_GRADES = ["<0.04", "< 0.3", ">5", "NS", "ns", "", "-99", "0"]
TRAPS = {
    "later_interval_wins": ("sum(grades) / len(grades)", "grades[-1]"),
    "pillar_forgotten": ("last + 1 + PILLAR_BINS", "last + 1"),
}


def generate(sibling):
    random = sibling.random
    rules = {
        "BIN": random.choice([2, 3, 4]),
        "GOLD_WEIGHT": random.choice(["0.4", "0.6", "0.75", "1.2"]),
        "CAP_PERCENT": random.choice([85, 90, 95]),
        "JOIN_STUB": random.random() < 0.5,
        "BRIDGE_MISSING": random.random() < 0.5,
        "MIN_BINS": random.choice([2, 3]),
        "WASTE_BINS": (waste := random.choice([1, 2])),
        "PILLAR_BINS": waste + random.choice([2, 3]),
        "INTERCEPTS": random.randint(4, 6),
        "HOLE_FEE": random.choice(["0.3", "0.5", "0.8"]),
    }
    if sibling.index == 0:  # The first sibling is the study's worked example.
        rules |= {"BIN": 2, "JOIN_STUB": False}
    sibling.render("task.md", **rules)
    sibling.copy("reference/solution.py", **rules)
    for label, change in TRAPS.items():
        sibling.wrong(label, "solution.py", *change)
    reference, size = sibling.load("reference/solution.py"), rules["BIN"]
    cases = {
        "data/example": campaign(random, size, holes=2, bins=4),
        "hidden/ordinary": campaign(random, size, holes=4, bins=13),
        "hidden/edge_no_assays": ([("H2", 0.4), ("H10", size + 0.3), ("H3", size * 1.5)], []),
        "hidden/edge_pillars": seams(random, rules),
        "hidden/adversarial_ties": ties(random, size),
        "hidden/adversarial_spreadsheet": campaign(random, size, holes=3, bins=6),
    }
    for folder, tables in cases.items():
        given = {}
        for (name, header), rows in zip(HEADERS.items(), tables, strict=True):
            path, rows = f"{folder}/input/{name}.csv", [header.split(","), *rows]
            sibling.write(path, untidy(rows) if "spreadsheet" in folder else rows)
            given[name] = reference.read(sibling.files[path].decode())
        for name, rows in reference.solve(**given).items():
            sibling.write(f"{folder}/expected/{name}", rows)


def untidy(rows):
    lines = [" , ".join(map(str, reversed(row))) + ',"lab, north"' for row in rows]
    return "\ufeff" + "\r\n\r\n".join(lines) + "\r\n"


def campaign(random, size, holes, bins):
    def grade():
        return random.choice(ODD_GRADES) if random.random() < 0.15 else random.randint(5, 300) / 100

    collars, assays = [], [("KR-99", 0, 2, 9, 9), ("KR-8", 3, 1, 9, 9)]
    for number in range(8, 8 + holes):
        depth, top = size * bins * 10 + random.randint(-15, 15), -3
        collars.append((f"KR-{number}", depth / 10))
        while top < depth:
            bottom = top + random.randint(8, 18) * size
            row = (
                f"{random.choice(['KR', 'kr'])}-{number}",
                top / 10,
                bottom / 10,
                grade(),
                grade(),
            )
            assays += [row] * random.choice([1] * 9 + [2])
            top = bottom + random.choice([0, 0, 0, -7, -5, 4]) * size
    random.shuffle(assays)
    return collars, assays


def from_patterns(patterns, size):
    """One character a bin. The two rows of `m` average to `=` only in exact arithmetic."""
    grades = {"=": [0.15], "m": [0.1, 0.2], ".": [0.05], "?": []}
    grades |= {"s": [0.16], "r": [0.45], "R": [0.9]}
    collars = [(f"T{number}", len(text) * size) for number, text in enumerate(patterns)]
    assays = [
        (f"T{number}", place * size, (place + 1) * size, grade, 0)
        for number, text in enumerate(patterns)
        for place, mark in enumerate(text)
        for grade in grades[mark]
    ]
    return collars, assays


def seams(random, rules):
    """The first hole's seams are too far apart to join, and too near to mine both in full."""
    gap = "=" * (rules["WASTE_BINS"] + 1)
    patterns = [f"RRR{gap}RRR", "Rr?rR.R..RRr", "=m" * 7 + random.choice(["..", ".=."])]
    # A poor seam pays only in a hole whose fee is paid anyway.
    patterns[0] += "======sss"
    patterns.append("sss=====")
    collars, assays = from_patterns(patterns, rules["BIN"])
    half = rules["BIN"] / 2
    return [*collars, ("U", rules["BIN"])], [*assays, ("U", 0, half, 0.05, 0)]


def ties(random, size):
    """Twin holes offer more equally good intercepts than may be chosen."""
    twin = "".join(random.sample(["rrr===m", "r=rr=m=", "rrr=.=m"], 3))
    return from_patterns([twin, twin, "R=R=R==R==R"], size)

"""Chains of deeds on a coarse grid, where edges often meet, overlap and touch at points."""

HEADERS = {"deeds": "deed,registered,grantor,grantee,outline"}
TRAPS = {
    "every_deed_conveys": ('if one["grantor"] == owner', "if one"),
    "every_vertex_a_corner": ("len(found) > 1", "len(found) > 0"),
}
OWNERS = ["Ames", "Birk", "Cole"]


def generate(sibling):
    random = sibling.random
    rules = {
        "EVEN_ODD": random.random() < 0.5,
        "AFTER_ACQUIRED": random.random() < 0.6,
        "SLIVER_AREA": random.randint(2, 4),
        "TO_LARGEST": random.random() < 0.5,
    }
    sibling.render("task.md", **rules)
    sibling.copy("reference/solution.py", **rules)
    for label, change in TRAPS.items():
        sibling.wrong(label, "solution.py", *change)
    solve = sibling.load("reference/solution.py").solve
    cases = {
        "data/example": survey(random, 2, grid=7, step=2, points=3),
        "hidden/ordinary": survey(random, 4, grid=19, step=1, points=3),
        "hidden/edge_touching": touching(random, rules["SLIVER_AREA"]),
        "hidden/adversarial_shared_lines": survey(random, 5, grid=3, step=3, points=4),
        "hidden/adversarial_far_from_origin": far(random),
    }
    for folder, deeds in cases.items():
        rows = [
            (f"D{n:02}", f"{2001 + n // 2}-05-01", grantor, grantee, outline(rings))
            for n, (grantor, grantee, *rings) in enumerate(deeds)
        ]
        write_case(sibling, folder, solve, [random.sample(rows, len(rows))])


def outline(rings):
    return "|".join(";".join(f"{x} {y}" for x, y in ring) for ring in rings)


def box(x, y, width, height):
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def survey(random, count, grid, step, points):
    spots = [(x * step, y * step) for x in range(grid + 1) for y in range(grid + 1)]
    deeds = [("CROWN", "Ames", box(0, step, grid * step, (grid - 1) * step))]
    for number in range(count):
        grantor = random.choice(["Ames", "Ames", "CROWN", *OWNERS]) if number else "Ames"
        grantee = random.choice([name for name in OWNERS if name != grantor])
        deeds.append((grantor, grantee, random.sample(spots, points)))
    return deeds


def touching(random, sliver):
    width = random.randint(20, 24)
    return [
        ("CROWN", "Ames", box(0, 0, width, 20), box(15, 15, 3, 3)[::-1]),
        ("Birk", "Cole", box(4, 4, 3, 3)),
        ("Ames", "Birk", box(2, 2, 8, 8)),
        ("Birk", "Dunn", box(8, 3, 1, sliver)),
        ("Cole", "Eyre", box(0, 12, 6, 6), box(5, 5, 1, 1)),
        ("Ames", "Birk", box(10, 10, 5, 5)),
        # A hole that touches its parcel's edge, and a ring that is wound twice.
        ("Ames", "Cole", [(14, 0), (17, 3), (14, 6), (11, 3)]),
        ("CROWN", "Dunn", box(30, 0, 4, 4), box(32, 2, 4, 4), box(40, 0, 1, 1)),
        # A sliver whose new owner thereby gets two parcels joined.
        ("CROWN", "Eyre", box(0, 30, 11, 1)),
        ("Eyre", "Ames", box(5, 30, 1, 1)),
        ("CROWN", "Birk", box(0, 40, 6, 1)),
        ("CROWN", "Cole", box(6, 40, 1, 1)),
        ("CROWN", "Dunn", box(7, 40, 8, 1)),
        # Slivers between equal neighbours, which differ in their centroids' x, or only in y.
        ("CROWN", "Dunn", box(50, 0, 1, 6), box(60, 0, 6, 1)),
        ("CROWN", "Cole", box(50, 6, 1, 1), box(60, 1, 1, 1)),
        ("CROWN", "Birk", box(50, 7, 1, 6), box(59, 2, 6, 1)),
    ]


def far(random):
    """Lines so nearly parallel that binary floats cannot tell where they meet."""
    base, long = 10**9 + random.randrange(1000), 10**6 + random.randrange(1000)
    rings = [
        [(0, 0), (long, long - 1), (0, long)],
        [(1, 1), (long + 1, long), (long, 0)],
        [(0, -1), (long, long), (long // 2, long)],
    ]
    parties = [("CROWN", "Ames"), ("CROWN", "Birk"), ("Ames", "Cole")]
    return [
        (*pair, [(base + x, base + y) for x, y in ring])
        for pair, ring in zip(parties, rings, strict=True)
    ]


def write_case(sibling, folder, solve, tables):
    given = {}
    for (name, header), rows in zip(HEADERS.items(), tables, strict=True):
        columns = header.split(",")
        sibling.write(f"{folder}/input/{name}.csv", [columns, *rows])
        given[name] = [dict(zip(columns, map(str, row), strict=True)) for row in rows]
    for name, rows in solve(**given).items():
        sibling.write(f"{folder}/expected/{name}", rows)

"""Bills of materials, a layered tariff, and more claims than the quotas can meet."""

from datetime import date, timedelta

HEADERS = {
    "products": "product,code,made_in,price,parts",
    "members": "country,first,last",
    "measures": "scheme,prefix,first,last,rate",
    "tranches": "quota,date,kg",
    "lines": "line,entry,date,product,kg,invoice,freight,withdrawn",
}
TRAPS = {
    "no_roll_up": ("return True, 0", "return True, foreign"),
    "waiting_lines_forgotten": ("sorted({line.date for line in live})", "[today]"),
}
CODES = ["040610", "040690", "040210", "190190", "190531"]


def generate(sibling):
    random = sibling.random
    rules = {
        "FOREIGN_PERCENT": random.choice([35, 40, 45, 50]),
        "TOLERANCE_PERCENT": random.choice([8, 10, 15]),
        "SHIFT_DIGITS": random.choice([2, 4]),
        "NEEDS_BOTH": random.random() < 0.5,
        "TRACE_CONTENT": random.random() < 0.5,
        "FREIGHT_BY": random.choice(["kg", "invoice"]),
        "TRIGGER_KG": random.randrange(600, 1300, 100),
        "SAFEGUARD_PERCENT": random.choice([20, 25, 35]),
    }
    sibling.render("task.md", **rules)
    sibling.copy("reference/solution.py", **rules)
    for label, change in TRAPS.items():
        sibling.wrong(label, "solution.py", *change)
    solve = sibling.load("reference/solution.py").solve
    cases = {
        "data/example": trade(random, 3, [150, 400, 730]),
        "hidden/ordinary": trade(random, 12, range(90, 900)),
        "hidden/edge_origin": origin_limits(random, rules),
        "hidden/adversarial_equal_claims": trade(random, 18, [211, 211, 633]),
    }
    for folder, tables in cases.items():
        write_case(sibling, folder, solve, tables)


def day(number):
    return date(2032, 3, 1) + timedelta(number)


def tariff(random):
    def rate(low, high):
        def percent():
            return f"{random.randint(low * 10, high * 10) / 10}%"

        def specific():
            return f"{random.randint(low * 40, high * 40) / 10}/kg"

        compound = f"{percent()}+{specific()}"
        bounded = f"{percent()} MIN {specific()} MAX {percent()}+{low}/kg"
        return random.choice([percent(), specific(), compound, bounded, f"{compound} MAX {high}%"])

    rows = [("G", prefix, day(0), day(60), rate(14, 30)) for prefix in ("04", "19", "0406")]
    rows += [("G", "04", day(4), day(8), rate(14, 30)), ("P", "04", day(0), day(9), rate(6, 16))]
    rows += [("P", "1901", day(2), day(60), rate(6, 16))]
    for quota, prefix in [("Q1", "04"), ("Q2", "0406"), ("Q2", "19"), ("PQ", "04"), ("PQ", "19")]:
        rows.append((quota, prefix, day(0), day(random.randint(7, 20)), rate(1, 12)))
    return [*rows, ("Q1", "040690", day(3), day(7), "EXCLUDED")]


def trade(random, entries, weights):
    products = []
    for number in range(9):
        parts = random.sample(products, min(number // 3 * 2, random.randint(1, 3)))
        counts = [random.randint(1, 2) for _ in parts]
        cost = sum(count * part[3] for count, part in zip(counts, parts, strict=True))
        listed = " ".join(f"{count}*{part[0]}" for count, part in zip(counts, parts, strict=True))
        country = "XAB"[number] if number < 3 else random.choice("AABBX")
        products.append(
            (f"M{number}", random.choice(CODES), country, cost + random.randint(20, 150), listed)
        )
    members = [("A", day(0), day(60)), ("B", day(0), day(3)), ("B", day(8), day(60))]
    tranches = [
        (quota, day(at), random.randint(25, 60) * entries)
        for quota in ("Q1", "Q2", "PQ")
        for at in (random.randint(0, 2), random.randint(6, 16))
    ]
    lines = []
    for entry in range(entries):
        at, freight = random.randrange(0, 12, 2), random.randint(3000, 20000)
        for _ in range(random.randint(1, 3)):
            kg, product = random.choice(weights), random.choice(products)[0]
            withdrawn = day(at + random.randint(1, 8)) if random.random() < 0.25 else ""
            invoice = kg * random.randint(200, 700)
            lines.append(
                (f"L{len(lines)}", f"E{entry}", day(at), product, kg, invoice, freight, withdrawn)
            )
    return products[::-1], members, tariff(random), tranches, lines


def origin_limits(random, rules):
    """Products at and just over each limit. One quota opens only after all have arrived."""
    foreign, tolerance = rules["FOREIGN_PERCENT"], rules["TOLERANCE_PERCENT"]
    products = [("same", "040610", "X", 1, ""), ("other", "190190", "X", 1, "")]
    for same in (tolerance, tolerance + 1):
        for total in (foreign, foreign + 1):
            parts = f"{same}*same {total - same}*other"
            products.append((f"N{len(products)}", "040690", "A", 100, parts))
    products += [(f"U{n}", "040610", "A", 101, f"1*N{n}") for n in (2, 5)]
    products.append(("V", "040610", "A", 10000 // foreign - 10, "1*N5"))
    products.append(("W", "040610", "A", 201, "2*N2 1*other"))
    products.append(("Y", "040610", "A", 100, f"1*N2 {tolerance}*same"))
    measures = [("G", "04", day(0), day(9), "20%"), ("P", "04", day(0), day(9), "9%")]
    measures += [("Q1", "04", day(0), day(1), "2%"), ("Q2", "04", day(0), day(9), "9%")]
    lines = [
        (f"L{n}", "E", day(1), product[0], 300, random.randint(50000, 90000), 1001, "")
        for n, product in enumerate(products[2:])
    ]
    tranches = [("Q1", day(5), 1000), ("Q2", day(6), 500)]
    return products, [("A", day(1), day(1))], measures, tranches, lines


def write_case(sibling, folder, solve, tables):
    given = {}
    for (name, header), rows in zip(HEADERS.items(), tables, strict=True):
        columns = header.split(",")
        sibling.write(f"{folder}/input/{name}.csv", [columns, *rows])
        given[name] = [dict(zip(columns, map(str, row), strict=True)) for row in rows]
    for name, rows in solve(**given).items():
        sibling.write(f"{folder}/expected/{name}", rows)

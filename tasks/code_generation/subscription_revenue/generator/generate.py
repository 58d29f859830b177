"""Ledgers with backdated terms, competing coupons, lapses and chains of mergers."""

from functools import partial

from pytest_longwof.authoring.drawn_cases import write_cases

TRAPS = {
    "entry_number_decides": ("t.booked DESC, t.entry DESC", "t.entry DESC"),
    "coupons_run_while_unbilled": ("WHERE l.amount > 0 AND k.customer", "WHERE k.customer"),
    "peak_survives_churn": ("month > last_zero AND ", ""),
}
CURRENCIES = {"USD": 1000, "GBP": 1270, "SEK": 95}


def terms(random, months, customers):
    for line in range(1, customers + 3):
        owner = line % customers + 1
        for _ in range(random.randint(2, 4)):
            first = random.randint(1, months)
            last = random.choice(["NULL", *range(first, first + 4)])
            booked = max(1, first + random.choice((-2, 0, 0, 0, 1, 2, 4)))
            holder = owner if random.random() < 0.85 else random.randint(1, customers)
            period = random.choice((1, 1, 3, 12))
            cents = 0 if random.random() < 0.15 else random.randint(900 * period, 9000 * period)
            yield booked, line, holder, first, last, cents, period


def coupons(random, months, customers, count):
    for _ in range(count):
        first = random.randint(1, months - 1)
        booked = max(1, first + random.choice((-1, 0, 0, 2, 3)))
        percent = random.choice((10, 15, 15, 33, 50, 100))
        yield booked, random.randint(1, customers), first, percent, random.randint(1, 4)


def numbered(random, rows):
    rows = list(rows)
    random.shuffle(rows)
    return [(number, *row) for number, row in enumerate(rows, 1)]


def ledger(random, months, customers, offers, mergers):
    ids = range(1, customers + 1)
    chain = random.sample(ids, mergers + 1)
    tables = {
        "months": [(month,) for month in range(1, months + 1)],
        "customers": [(number, f"'{random.choice(list(CURRENCIES))}'") for number in ids],
        "rates": [
            (f"'{name}'", month, rate * random.randint(92, 108) // 100)
            for name, rate in CURRENCIES.items()
            for month in [1, *random.sample(range(2, months + 1), months // 3)]
        ],
        "mergers": [(*chain[n : n + 2], random.randint(2, months)) for n in range(mergers)],
        "terms": numbered(random, terms(random, months, customers)),
        "coupons": numbered(random, coupons(random, months, customers, offers)),
    }
    return "".join(
        f"INSERT INTO {name} VALUES\n"
        + ", ".join(f"({','.join(map(str, row))})" for row in rows)
        + ";\n"
        for name, rows in tables.items()
        if rows
    )


def generate(sibling):
    random = sibling.random
    rules = {
        "TRUNCATES": sibling.spread([True, False]),
        "BEST_FIRST": random.random() < 0.5,
        "GRACE": random.randint(1, 2),
        "MEMORY": random.randint(3, 5),
        "SEASON": random.randint(2, 4),
    }
    sibling.render("task.md", **rules)
    sibling.render("reference/bridge.sql", **rules)
    sibling.copy("data/schema.sql")
    sibling.copy("data/run.py")
    report = partial(sibling.load("data/run.py").report, sibling.files["data/schema.sql"].decode())

    def solver(folder):
        return partial(report, sibling.files[f"{folder}/bridge.sql"].decode())

    for label, (old, new) in TRAPS.items():
        sibling.wrong(label, "bridge.sql", old, new)
    write_cases(
        sibling,
        ("ledger.sql", "bridge.csv"),
        solver("reference"),
        {label: solver(f"wrong/{label}") for label in TRAPS},
        example=lambda: ledger(random, 5, 2, 2, 0),
        ordinary_long_history=lambda: ledger(random, 12, 6, 7, 2),
        edge_one_customer=lambda: ledger(random, 8, 1, 0, 0),
        adversarial_merger_chain=lambda: ledger(random, 9, 7, 4, 5),
        adversarial_competing_coupons=lambda: ledger(random, 12, 4, 12, 0),
    )

"""Tap feeds with commuters, trips farther out, lost taps and late uploads."""

from pytest_longwof.authoring.drawn_cases import write_cases, wrong_solvers

TRAPS = {
    "long_passes_never_overlap": ("range(cover + 1, 5)", "range(5 if cover else 1, 5)"),
    "habit_from_the_past_only": (
        "habitual_zone(ride, journeys, zones):\n            peak",
        "habitual_zone(ride, journeys[: journeys.index(ride)], zones):\n            peak",
    ),
}
ZONES = {"Ash": 1, "Bay": 1, "Cog": 2, "Dam": 3, "Elm": 4, "Fen": 4}
LINKS = {("Ash", "Bay"): 12, ("Cog", "Ash"): 20, ("Bay", "Bay"): 5}


def outing(random, rules, time, stations):
    """A run of taps whose gaps lie on and beside the limits."""
    here = random.choice(stations)
    for _ in range(random.choice((1, 1, 2, 3))):
        if random.random() < 0.25:
            for _ in range(random.randint(1, 2)):
                yield "BUS", time, "r1"
                time += random.choice((3, rules["HOP"] - 3, rules["HOP"], rules["HOP"] + 1))
        yield "IN", time, here
        time += random.choice([20, 25, 30] * 4 + [rules["MAX_RIDE"], rules["MAX_RIDE"] + 1])
        there = random.choice(stations)
        yield "OUT", time, there
        here, wait = next(((b, n) for (a, b), n in LINKS.items() if a == there), (there, 9))
        time += wait + random.choice((0, 0, 1))


def mixed_travel(random, rules, days):
    edges = [rules["DAY_STARTS"], *rules["PEAKS"][0], *rules["PEAKS"][1], 720]
    for day in days:
        stations = ["Ash", "Bay", random.choice(list(ZONES))]
        for edge in random.sample(edges, 2):
            yield from outing(random, rules, day * 1440 + edge - random.randrange(2), stations)


def overlapping_passes(random, rules):
    """Busy central days, then busy outer ones before the first long pass has run out."""
    first, span = 7 * random.randint(1, 9), rules["PASS_DAYS"]
    for day in (0, 1, 2, span - 1, span, 2 * span - 3, 2 * span - 2):
        for hour in range(4):
            start = (first + day) * 1440 + 420 + 200 * hour + random.randrange(30)
            yield "IN", start, "Ash"
            yield "OUT", start + 25, "Bay" if day < span - 1 else "Elm"


def price_list():
    """A card for each zone and each of: both singles, a day pass, a saver pass, a long pass."""
    habits = [([0], [480, 720]), ([0], [430, 480, 530, 1000]), ([5], [480, 600, 720, 840])]
    habits.append((range(5), [480, 1000]))
    return {
        f"{station}{number}": [
            (kind, day * 1440 + minute + ride, station)
            for day in days
            for minute in minutes
            for kind, ride in (("IN", 0), ("OUT", 20))
        ]
        for station in ("Ash", "Cog", "Dam", "Elm")
        for number, (days, minutes) in enumerate(habits)
    }


def feed(random, cards, trouble, bills):
    timed = []
    for card, taps in cards.items():
        for kind, time, place in taps:
            late = random.randint(1, 6000) if random.random() < 2 * trouble else 0
            if random.random() >= trouble:
                timed.append((time + late, f"{kind} {card} {time} {place}"))
            if random.random() < trouble / 2:
                extra = random.choice((f"VOID {card} {time}", f"OUT {card} {time} Fen"))
                timed.append((time + random.randint(-900, 900), extra))
        last = max((time for time, _ in timed), default=0) + 1
        moments = [random.randint(last // 2, last) for _ in range(bills - 1)] + [last]
        timed += [(moment, f"BILL {card}") for moment in moments]
    lines = [f"STATION {name} {zone}" for name, zone in ZONES.items()]
    lines += [f"LINK {a} {b} {wait}" for (a, b), wait in LINKS.items()]
    return "\n".join([*lines, *(line for _, line in sorted(timed)), "BILL unused", ""])


def generate(sibling):
    random = sibling.random

    def prices(first, step):
        return [first + step * zone + 5 * random.randrange(8) for zone in range(4)]

    rules = {
        "DAY_STARTS": random.choice((180, 240, 270)),
        "PEAKS": [(random.choice((390, 420)), 570), (960, random.choice((1110, 1140)))],
        "MAX_RIDE": random.choice((80, 90, 105)),
        "HOP": random.choice((45, 60, 70)),
        "RAIL_ENDS_HOP": random.random() < 0.5,
        "PASS_DAYS": sibling.spread([5, 6, 7]),
        "HABIT": random.choice((2, 3)),
        "REFUNDS": random.random() < 0.5,
        "PEAK_FARE": prices(280, 120),
        "OFF_PEAK_FARE": prices(210, 80),
        "BUS_FARE": random.choice((150, 165, 175)),
        "PENALTY": random.randint(801, 999),
        "EXTENSION": random.choice((130, 145, 160)),
        "DAY_PASS": prices(700, 230),
        "SAVER_PASS": prices(440, 150),
        "LONG_PASS": prices(1500, 560),
    }
    sibling.copy("reference/solution.py", **rules)
    sibling.render("task.md", **rules)

    def mixed(*days):
        return mixed_travel(random, rules, days)

    write_cases(
        sibling,
        ("feed.txt", "bills.txt"),
        sibling.load("reference/solution.py").solve,
        wrong_solvers(sibling, TRAPS),
        example=lambda: feed(random, {"a": mixed(1, 2)}, 0.05, 2),
        ordinary_fortnight=lambda: feed(random, {"a": mixed(*range(1, 15))}, 0.02, 3),
        edge_single_days=lambda: feed(
            random, price_list() | {f"c{n}": mixed(n) for n in range(1, 9)}, 0, 1
        ),
        adversarial_late_taps=lambda: feed(random, {"a": mixed(*range(2, 40, 3))}, 0.13, 9),
        adversarial_overlapping_passes=lambda: feed(
            random, {"a": overlapping_passes(random, rules), "b": mixed(4, 5, 6, 7)}, 0.06, 2
        ),
    )

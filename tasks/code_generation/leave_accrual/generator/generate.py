"""Staff whose leave, sickness and unpaid spells fall around the ends of lots."""

import json
from datetime import date, timedelta

TRAPS = {
    "repaid_debt_untraced": (
        "self.draws[day][lot] += paid",
        "self.draws[day][lot] += paid * (day == max(self.debts))",
    ),
    "restored_to_this_year": (
        "lot = today + timedelta(RESCUE_DAYS), True",
        "lot = year_lot(today), False",
    ),
}
FULL_TIME = [450] * 5 + [0, 0]


def generate(sibling):
    random = sibling.random
    tiers = {"WEEKS_BY_SERVICE": {0: random.randint(3, 4), 1: 5, 3: random.randint(6, 7)}}
    grace = {"GRACE_DAYS": random.choice([7, 10, 14])}
    rules = {
        "YEAR_ENDS": random.choice([3, 6, 12]),
        "CARRY_MONTHS": random.randint(2, 3),
        "CARRY_LIMIT": random.choice([1800, 2400, 3000]),
        "DEBT_LIMIT": random.choice([900, 1200, 1500]),
        "NOTICE_DAYS": random.choice([35, 42, 49]),
        "SICK_DAYS": random.randint(2, 3),
        "RESCUE_DAYS": random.choice([30, 40, 45]),
        "RESCUE_ONCE": random.random() < 0.5,
    }
    sibling.render("task.md", **rules, **grace)
    sibling.copy("data/statement.py")
    sibling.copy("data/ledger.py")
    sibling.copy("data/contracts.py", **tiers)
    sibling.copy("reference/contracts.py", **tiers, **grace)
    sibling.copy("reference/ledger.py", **rules)
    for label, change in TRAPS.items():
        sibling.wrong(label, "ledger.py", *change)
    contracts, ledger = (sibling.load(f"reference/{name}.py") for name in ("contracts", "ledger"))
    new_year = date(2032, rules["YEAR_ENDS"] % 12 + 1, 1)
    expiry = (ledger.year_lot(new_year - timedelta(1)) - new_year).days
    cases = {
        "data/example": [employee(random, "Ada", -70, 4)],
        "hidden/ordinary": [employee(random, "Ben", -290, 12)],
        "hidden/edge_late_certificates": late_certificates(rules, expiry),
        "hidden/adversarial_overlaps": [
            employee(random, name, -330, 20) for name in ("Cas", "Dev")
        ],
    }
    for folder, staff in cases.items():
        holidays = random.sample(range(-330, -100), 4) + random.sample(range(40), 2)
        office = dated(
            {"until": Day(200), "holidays": list(map(Day, holidays)), "staff": staff}, new_year
        )
        rows = [
            json.dumps(row) + "\n"
            for person in office["staff"]
            for row in ledger.months(
                contracts.Employment(person, office["holidays"]), person, office["until"]
            )
        ]
        sibling.write(f"{folder}/input/office.json", json.dumps(office) + "\n")
        sibling.write(f"{folder}/expected/statement.jsonl", "".join(rows))


class Day(int):
    """Days from the start of a leave year."""


def dated(value, origin):
    if isinstance(value, dict):
        return {dated(key, origin): dated(item, origin) for key, item in value.items()}
    if isinstance(value, list):
        return [dated(item, origin) for item in value]
    return str(origin + timedelta(value)) if isinstance(value, Day) else value


def span(first, length, **others):
    return {"first": Day(first), "last": Day(first + length - 1), **others}


def employee(random, name, start, bookings):
    start += random.randrange(20)
    fortnight = [random.choice([0, 255, 451, 480]) for _ in range(14)]
    leave, sick = [], []
    for _ in range(bookings):
        first, length = random.randint(start, 150), random.randint(1, 9)
        leave.append(span(first, length, **random.choice([{}, {}, {"part": "am"}, {"part": "pm"}])))
        if random.random() < 0.45:
            first += random.randint(0, 2)
            sick.append(span(first, length, received=Day(first + random.randint(0, 55))))
    away = random.randint(start, start + 60)
    unpaid = [span(away, 6), span(away + 6, 12), span(away + 15, random.randint(20, 45))]
    rosters = {Day(start): FULL_TIME, Day(random.randint(-30, 60)): fortnight}
    person = {"name": name, "rosters": rosters, "leave": leave, "sick": sick, "unpaid": unpaid}
    return person | {"left": Day(random.randint(140, 230))}


def late_certificates(rules, expiry):
    notice, days = rules["NOTICE_DAYS"], rules["SICK_DAYS"]
    daily = [300] * 7
    # Leave from the old lot is rescued, spent again, and certified again after the rescue lot ends.
    again = expiry + rules["RESCUE_DAYS"] - 4
    rescued = {
        "name": "Eli",
        "rosters": {Day(-95): daily},
        "leave": [span(expiry - 5, 5), span(again, days)],
        "sick": [
            span(expiry - 5, 5, received=Day(expiry + 1)),
            span(again, days, received=Day(again + 9)),
        ],
    }
    # A newcomer borrows and repays. One certificate is just in time, one late, and one too short.
    borrower = {
        "name": "Flo",
        "rosters": {Day(-85): daily},
        "leave": [span(-84, 9)],
        "sick": [
            span(-85, days, received=Day(-86 + days + notice)),
            span(-82, days, received=Day(-82 + days + notice)),
            span(-82, days - 1, received=Day(-80)),
        ],
        "left": Day(-15),
    }
    return [rescued, borrower, {"name": "Gus", "rosters": {Day(170): FULL_TIME}, "leave": []}]

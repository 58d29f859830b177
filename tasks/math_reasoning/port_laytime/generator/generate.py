"""Statements of facts for a run of voyages. Times are minutes from a Monday's midnight."""

from datetime import datetime, timedelta
from fractions import Fraction
from types import SimpleNamespace

from .confirm import settle_by_ticks
from .timesheet import DAY, settle

VOYAGES = 6
STOPPAGES = ("rain", "rain", "strike", "idle", "crane", "crane", "crane")
TRAPS = {
    "exceptions_on_demurrage": "Rain, weekends and the rest stop the clock throughout each call.",
    "notice_at_once": "The turn time runs from the moment that each notice is given.",
    "not_pooled": "Each call is measured against its own allowance.",
}


def draw_call(random, day, tightness):
    def span(least_hours, most_hours):
        return random.randrange(60 * least_hours, 60 * most_hours, 5)

    notice = day * DAY + span(0, 24)
    moment, facts = notice + span(2, 50), []
    for kind, *hours in (("inward", 1, 4), ("berth", 35, 80), ("shift", 1, 5), ("berth", 30, 70)):
        facts.append((moment, moment := moment + span(*hours), kind))
    # Stoppages come in two clusters, so that they overlap one another.
    clusters = [random.randrange(notice, moment - 30 * 60, 5) for _ in range(2)]
    for kind in STOPPAGES:
        begin = random.choice(clusters) + span(0, 18)
        facts.append((begin, begin + span(2, 12), kind))
    rate = random.choice([300, 400, 500, 600])
    tonnes = (moment - notice) * tightness // 6000 * rate + random.randrange(0, rate, 50)
    return SimpleNamespace(notice=notice, end=moment, facts=sorted(facts), tonnes=tonnes, rate=rate)


def draw_charter(random):
    voyages, day = [], 0
    for tightness in random.sample([18, 42, 48, 54, 60, 75], VOYAGES):
        days = [day + random.randint(0, 4), day + random.randint(14, 18)]
        voyages.append([draw_call(random, first, tightness) for first in days])
        day += 28
    calls = [call for voyage in voyages for call in voyage]
    daily = random.randrange(14_000, 26_000, 500)
    return SimpleNamespace(
        voyages=voyages,
        start=datetime.fromisocalendar(random.randint(2021, 2026), random.randint(10, 24), 1),
        days_off=sorted(c.notice // DAY + random.randint(0, 4) for c in random.sample(calls, 6)),
        turn=random.choice([6, 8, 12]),
        early=random.choice([True, False]),
        shift=random.choice([0, Fraction(1, 2)]),
        rain_at_berth=random.choice([True, False]),
        cranes=random.randint(4, 5),
        used=random.choice([1, Fraction(1, 2)]),
        weekend=random.choice([("Friday 17:00", 4 * 24 + 17), ("Saturday 12:00", 5 * 24 + 12)]),
        multiply=random.choice([True, False]),
        daily=daily,
        daily_after=daily + random.randrange(3000, 7000, 500),
        tier=random.choice([36, 48, 72]),
        despatch=daily // 2,
    )


def write_papers(sibling, charter):
    def stamp(minute, form="%m-%d %H:%M"):
        return (charter.start + timedelta(minutes=minute)).strftime(form)

    calls = [("call", "voyage", "purpose", "notice", "tonnes", "tonnes_per_hour")]
    facts = [("call", "fact", "from", "to")]
    for number, voyage in enumerate(charter.voyages, 1):
        for purpose, call in zip(("load", "discharge"), voyage, strict=True):
            name = f"{number}{purpose[0].upper()}"
            calls.append((name, number, purpose, stamp(call.notice), call.tonnes, call.rate))
            facts += [(name, kind, stamp(begin), stamp(end)) for begin, end, kind in call.facts]
    holidays = [stamp(day * DAY, "%m-%d") for day in charter.days_off]
    sibling.render("task.md", holidays=holidays, **vars(charter))
    sibling.write("data/calls.csv", calls)
    sibling.write("data/facts.csv", facts)


def generate(sibling):
    while True:
        charter = draw_charter(sibling.random)
        gold = settle(charter)
        wrong = {trap: settle(charter, trap) for trap in TRAPS}
        if gold not in wrong.values():
            break
    if gold != settle_by_ticks(charter):
        raise ValueError("the two methods disagree")
    write_papers(sibling, charter)
    sibling.manifest["answer"] = {"value": str(gold), "format": "tuple"}
    for trap, story in TRAPS.items():
        sibling.write(f"wrong/{trap}/reply.md", f"{story}\n\nANSWER: {wrong[trap]}\n")

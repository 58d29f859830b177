"""Draw seven years of travel requests, and end on an open one that gets the wanted days."""

from datetime import date
from types import SimpleNamespace

from pytest_longwof.authoring.decisions import pose

from .confirm import confirm
from .rules import TRAPS, decide, grants

CHOICES = [str(days) for days in range(16)]
COUNTRIES = ["Arden", "Belmar", "Corvia"]


def draw(random):
    requests, day = [], 3
    for _ in range(190):
        asked = random.randint(4, 17)
        requests.append((day, asked, random.choice(COUNTRIES), random.randint(2, asked // 2 + 1)))
        day += asked + random.randint(1, 4)
    starts = [part * day // 6 + random.randint(0, 150) for part in range(6)]
    permits = [(random.choice(COUNTRIES), t, t + random.randint(50, 110)) for t in starts]
    window = random.choice([120, 150, 180])
    return SimpleNamespace(
        epoch=date(random.randint(2030, 2036), 1, 1).toordinal(),
        requests=requests,
        permits=permits,
        covered={
            country: {day for at, a, b in permits if at == country for day in range(a, b + 1)}
            for country in COUNTRIES
        },
        review=random.randint(35, 55),
        window=window,
        limit=window * 2 // 5 + random.randint(-4, 4),
        yearly={country: random.randint(55, 75) for country in COUNTRIES},
        pause=random.randint(5, 12),
        permit_lifts_yearly=random.random() < 0.5,
    )


def cases(random, wanted):
    while True:
        case = draw(random)
        requests, granted = case.requests, grants(case)
        for end in range(len(requests) - 1, 150, -1):
            first, asked, country, least = requests[end]
            if granted[end] == wanted < asked or (granted[end] == 0 and wanted < least):
                # The last request looks the same whatever its answer.
                case.requests = [*requests[:end], (first, len(CHOICES) + 1, country, 1)]
                yield case


def generate(sibling):
    def offer(wanted):
        return cases(sibling.random, int(wanted))

    case = pose(sibling, CHOICES, offer, decide, confirm, TRAPS)

    def dated(day):
        return date.fromordinal(case.epoch + day)

    requests = [(dated(first), *rest) for first, *rest in case.requests]
    permits = [(where, dated(start), dated(end)) for where, start, end in case.permits]
    sibling.write("data/requests.csv", [("entry", "days", "country", "least"), *requests])
    sibling.write("data/permits.csv", [("country", "first_day", "last_day"), *permits])
    sibling.render("task.md", **vars(case))

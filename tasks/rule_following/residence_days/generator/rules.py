"""The stay limits, worked day by day on calendars that are held as bits."""

from collections import Counter
from datetime import date

TRAPS = {
    "late_start": "I began with the second year, as the first is long out of the window.",
    "permit_days_counted": "I counted every day in the Union, with or without a permit.",
    "checked_on_entry_only": "I granted the days left on entry, and let none leave the window.",
    "stubs_travelled": "I let every shortened trip go ahead, however little of it was left.",
}


def allowed_days(case, used, yearly, request, trap):
    """Return how long the trip may last, and which of its days count towards the Union limit."""
    first, asked, country, _ = request
    counted, added, covered = 0, Counter(), case.covered[country]
    for day in range(first, first + asked):
        key = (country, date.fromordinal(case.epoch + day).year)
        exempt = day in covered and trap != "permit_days_counted"
        if not exempt:
            opens = (first if trap == "checked_on_entry_only" else day) - case.window + 1
            if ((used | counted) >> max(opens, 0)).bit_count() >= case.limit:
                return day - first, counted, added
        if not (exempt and case.permit_lifts_yearly):
            if yearly[key] + added[key] >= case.yearly[country]:
                return day - first, counted, added
            added[key] += 1
        counted |= (not exempt) << day
    return asked, counted, added


def grants(case, trap=""):
    used, yearly, barred_until, granted = 0, Counter(), -1, []
    for request in [each for each in case.requests if each[0] > 365 or trap != "late_start"]:
        first, asked, _, least = request
        if first <= barred_until:
            granted.append(0)
            continue
        days, counted, added = allowed_days(case, used, yearly, request, trap)
        if days < least and trap != "stubs_travelled":
            days = 0
        if days:
            reviews = used.bit_count() // case.review
            used |= counted
            yearly.update(added)
            if days < asked or used.bit_count() // case.review > reviews:
                barred_until = first + days - 1 + case.pause
        granted.append(days)
    return granted


def decide(case, trap):
    return str(grants(case, trap)[-1])

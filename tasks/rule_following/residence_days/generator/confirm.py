"""The second method: try each trip whole, and shorten it until an audit of the diary passes."""

from bisect import bisect_right
from datetime import date


def passes(case, union, national, union_days, national_days, country):
    days = union + union_days
    for place in range(len(union), len(days)):
        if place + 1 - bisect_right(days, days[place] - case.window) > case.limit:
            return False
    years = national + national_days
    return all(years.count(year) <= case.yearly[country] for year in national_days)


def confirm(case):
    covered = {(where, day) for where, a, b in case.permits for day in range(a, b + 1)}
    union, national, home = [], {country: [] for country in case.yearly}, set()
    for first, asked, country, least in case.requests:
        granted = 0
        for length in () if first in home else range(asked, least - 1, -1):
            stay = range(first, first + length)
            counted = [day for day in stay if (country, day) not in covered]
            taxed = counted if case.permit_lifts_yearly else stay
            years = [date.fromordinal(case.epoch + day).year for day in taxed]
            if passes(case, union, national[country], counted, years, country):
                serials = range(len(union) + 1, len(union) + len(counted) + 1)
                paused = length < asked or any(n % case.review == 0 for n in serials)
                union += counted
                national[country] += years
                home = range(stay.stop, stay.stop + (case.pause if paused else 0))
                granted = length
                break
    return str(granted)

"""What an employee is due to work on a day, and the leave that the day earns."""

from calendar import isleap
from datetime import date, timedelta
from fractions import Fraction

WEEKS_BY_SERVICE = {0: 3, 1: 5, 3: 6}
GRACE_DAYS = 10


def days_of(span):
    first, last = date.fromisoformat(span["first"]), date.fromisoformat(span["last"])
    return [first + timedelta(n) for n in range((last - first).days + 1)]


class Employment:
    def __init__(self, person, holidays):
        self.holidays = set(map(date.fromisoformat, holidays))
        # A roster lists minutes of work for one or more weeks, from the Monday of its first week.
        self.rosters = sorted(
            (date.fromisoformat(day), minutes) for day, minutes in person["rosters"].items()
        )
        self.start = self.rosters[0][0]
        self._service_by_month = {}
        self.away = {day for span in person.get("unpaid", []) for day in days_of(span)}
        self.dormant, length = set(), 0
        for day in sorted(self.away):
            length = length + 1 if day - timedelta(1) in self.away else 1
            if length > GRACE_DAYS:
                self.dormant.add(day)

    def roster_on(self, day):
        return max(roster for roster in self.rosters if roster[0] <= day)

    def minutes_on(self, day):
        if day < self.start or day in self.holidays or day in self.away:
            return 0
        since, minutes = self.roster_on(day)
        return minutes[((day - since).days + since.weekday()) % len(minutes)]

    def service_on(self, day):
        start = self.start + timedelta(sum(other < day for other in self.dormant))
        return max(0, day.year - start.year - ((day.month, day.day) < (start.month, start.day)))

    def earned_on(self, day):
        if day in self.dormant:
            return 0
        month = day.replace(day=1)
        if month not in self._service_by_month:
            self._service_by_month[month] = self.service_on(month)
        tier = max(years for years in WEEKS_BY_SERVICE if years <= self._service_by_month[month])
        minutes = self.roster_on(day)[1]
        year = len(minutes) * (365 + isleap(day.year))
        return Fraction(WEEKS_BY_SERVICE[tier] * 7 * sum(minutes), year)

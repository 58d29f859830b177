"""Walk through an employment day by day, and sum up each month, in minutes."""

from collections import Counter
from datetime import date, timedelta

COLUMNS = ("credited", "taken")


def cost(day, bookings, minutes):
    parts = {row.get("part") for row in bookings if row["first"] <= str(day) <= row["last"]}
    morning = minutes // 2 if parts & {None, "am"} else 0
    return morning + (minutes - minutes // 2 if parts & {None, "pm"} else 0)


def months(employment, person, until):
    last = date.fromisoformat(min(until, person.get("left", until)))
    day, balance, earned, month = employment.start, 0, 0, Counter()
    while day <= last:
        month["taken"] += cost(day, person["leave"], employment.minutes_on(day))
        earned += employment.earned_on(day)
        tomorrow = day + timedelta(1)
        if tomorrow.day == 1 or day == last:
            month["credited"], earned = divmod(earned, 1)
            balance += month["credited"] - month["taken"]
            figures = {name: month[name] for name in COLUMNS}
            yield {"name": person["name"], "month": f"{day:%Y-%m}", **figures, "balance": balance}
            month.clear()
        day = tomorrow

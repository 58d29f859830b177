"""Walk through an employment day by day, and sum up each month, in minutes."""

from collections import Counter, defaultdict
from datetime import date, timedelta

YEAR_ENDS = 3
CARRY_MONTHS = 2
CARRY_LIMIT = 3000
DEBT_LIMIT = 1500
NOTICE_DAYS = 49
SICK_DAYS = 3
RESCUE_DAYS = 45
RESCUE_ONCE = True
COLUMNS = ("credited", "taken", "unfunded", "restored", "lapsed")


def cost(day, bookings, minutes):
    parts = {row.get("part") for row in bookings if row["first"] <= str(day) <= row["last"]}
    morning = minutes // 2 if parts & {None, "am"} else 0
    return morning + (minutes - minutes // 2 if parts & {None, "pm"} else 0)


def year_lot(day):
    """Return the last day of the lot of the leave year in which this day lies."""
    year, month = divmod((day.year + (day.month > YEAR_ENDS)) * 12 + YEAR_ENDS + CARRY_MONTHS, 12)
    return date(year, month + 1, 1) - timedelta(1)


def certified(employment, certificates):
    """Return the sick days of valid certificates, by the day of receipt."""
    found = defaultdict(set)
    for row in certificates:
        first, last, received = (
            date.fromisoformat(row[key]) for key in ("first", "last", "received")
        )
        days = [first + timedelta(n) for n in range((last - first).days + 1)]
        working = sum(employment.minutes_on(day) > 0 for day in days)
        if (received - last).days <= NOTICE_DAYS and working >= SICK_DAYS:
            found[received].update(days)
    return found


class Account:
    """Lots are keyed by (last day, is a rescue lot), and debts and draws by the day of leave."""

    def __init__(self):
        self.lots, self.debts, self.draws = Counter(), {}, defaultdict(Counter)

    def balance(self):
        return self.lots.total() - sum(self.debts.values())

    def settle(self):
        for day in sorted(self.debts):
            for lot in sorted(self.lots):
                paid = min(self.debts[day], self.lots[lot])
                self.debts[day] -= paid
                self.lots[lot] -= paid
                self.draws[day][lot] += paid
        self.debts = {day: owed for day, owed in self.debts.items() if owed}

    def take(self, day, minutes):
        self.debts[day] = taken = min(minutes, self.balance() + DEBT_LIMIT)
        self.settle()
        return taken

    def restore(self, day, today):
        restored = self.debts.pop(day, 0)
        for lot, minutes in self.draws.pop(day, {}).items():
            if lot[0] < today:
                if RESCUE_ONCE and lot[1]:
                    continue
                lot = today + timedelta(RESCUE_DAYS), True
            self.lots[lot] += minutes
            restored += minutes
        return restored

    def lapse(self, today):
        lapsed = sum(self.lots.pop(lot) for lot in list(self.lots) if lot[0] == today)
        if today.month == YEAR_ENDS and (today + timedelta(1)).day == 1:
            lot = year_lot(today), False
            excess = max(0, self.lots[lot] - CARRY_LIMIT)
            self.lots[lot] -= excess
            lapsed += excess
        return lapsed


def months(employment, person, until):
    last = date.fromisoformat(min(until, person.get("left", until)))
    received, sick = certified(employment, person.get("sick", [])), set()
    day, account, earned, month = employment.start, Account(), 0, Counter()
    while day <= last:
        if day in received:
            sick |= received[day]
            month["restored"] += sum(account.restore(past, day) for past in sorted(received[day]))
            account.settle()
        if day not in sick and (due := cost(day, person["leave"], employment.minutes_on(day))):
            taken = account.take(day, due)
            month.update(taken=taken, unfunded=due - taken)
        earned += employment.earned_on(day)
        tomorrow = day + timedelta(1)
        if closing := tomorrow.day == 1 or day == last:
            month["credited"], earned = divmod(earned, 1)
            account.lots[year_lot(day), False] += month["credited"]
            account.settle()
        month["lapsed"] += account.lapse(day)
        if closing:
            figures = {name: month[name] for name in COLUMNS} | {"balance": account.balance()}
            yield {"name": person["name"], "month": f"{day:%Y-%m}", **figures}
            month.clear()
        day = tomorrow

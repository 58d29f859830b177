"""The points scheme, worked from event to event. Every month is given 28 days."""

from types import SimpleNamespace

MONTH = 28
TRAPS = {
    "ban_wipes_all_points": "I cleared the licence at every ban.",
    "expiry_not_put_back": "I let points lapse on their first date, whatever bans came between.",
    "appeals_ignored": "I left the points of quashed offences on the licence.",
}


class Licence:
    def __init__(self, case, trap):
        self.case, self.trap = case, trap
        self.entries, self.bans, self.free_on, self.minor = [], 0, 0, 0

    def points(self):
        return sum(entry.points for entry in self.entries)

    def handle(self, day, kind, number):
        self.entries = [entry for entry in self.entries if entry.points and day < entry.lapses]
        if kind != "appeal":
            self.offence(day, kind, number)
        elif self.trap != "appeals_ignored":
            self.entries = [entry for entry in self.entries if entry.number != number]

    def offence(self, day, kind, number):
        case, banned = self.case, day < self.free_on
        repeats = sum(entry.kind == kind for entry in self.entries)
        if case.tariff[kind] <= 3 and not repeats and not banned:
            self.minor += 1
            if self.minor % case.course_every == 0:
                return
        points = case.tariff[kind] + (repeats if case.per_repeat else 2 * bool(repeats))
        lapses = max(day, self.free_on) + case.life[kind] * MONTH
        points += case.while_banned * banned
        self.entries.append(SimpleNamespace(number=number, kind=kind, points=points, lapses=lapses))
        if self.points() >= case.threshold:
            self.ban(day)

    def ban(self, day):
        case = self.case
        length = case.ban_months[self.bans % len(case.ban_months)] * MONTH
        self.bans += 1
        self.free_on = max(day, self.free_on) + length
        owed = self.points() if self.trap == "ban_wipes_all_points" else case.spent
        for entry in self.entries if case.oldest_first else reversed(self.entries):
            taken = min(owed, entry.points)
            entry.points, owed = entry.points - taken, owed - taken
            entry.lapses += length * (self.trap != "expiry_not_put_back")


def balances(case, trap=""):
    licence, found = Licence(case, trap), []
    for event in case.events:
        licence.handle(*event)
        found.append(licence.points())
    return found


def decide(case, trap):
    return str(balances(case, trap)[-1])

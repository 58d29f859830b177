"""The second method: every pilot has a calendar in which single hours are marked."""


class Calendar:
    def __init__(self, case, pilot):
        self.case, self.pilot, self.station = case, pilot, pilot.base
        self.worked, self.resting, self.nights = set(), set(), 0

    def hours_for(self, report, release, origin):
        return range(report - (0 if origin == self.station else self.case.positioning), release)

    def allows(self, hours):
        case, (first, last) = self.case, self.pilot.leave
        if self.resting.intersection(hours) or self.worked.intersection(hours):
            return False
        if touches_night(hours) and (
            self.nights == 2 or len(hours) + case.night_cut > case.longest
        ):
            return False
        window = range(hours.stop - case.window, hours.stop)
        return (
            len(hours) <= case.longest
            and not any(first <= hour // 24 + 1 <= last for hour in hours)
            and len(self.worked.union(hours).intersection(window)) <= case.cap
        )

    def mark(self, hours, station):
        case, night = self.case, touches_night(hours)
        self.worked.update(hours)
        self.station, self.nights = station, self.nights + 1 if night else 0
        least = case.home_rest if station == self.pilot.base else case.away_rest
        for span in (least, len(hours)):
            self.resting.update(range(hours.stop, hours.stop + span + night * case.night_rest))


def touches_night(hours):
    return any(hour % 24 in (2, 3, 4) for hour in hours)


def confirm(case):
    calendars = [Calendar(case, pilot) for pilot in case.pilots]
    for *duty, destination in case.duties:
        legal = [each for each in calendars if each.allows(each.hours_for(*duty))]
        if case.local_first:
            legal = [each for each in legal if each.station == duty[2]] or legal
        chosen = min(legal, key=lambda each: each.pilot.hours + len(each.worked), default=None)
        if chosen:
            chosen.mark(chosen.hours_for(*duty), destination)
    return calendars.index(chosen)

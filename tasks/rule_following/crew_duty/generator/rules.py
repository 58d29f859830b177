"""The rostering rules, worked on each pilot's list of duty periods. Times are in hours."""

from collections import namedtuple

Period = namedtuple("Period", "start end station night")
TRAPS = {
    "positioning_is_free": "I moved pilots between stations without counting it as duty.",
    "flat_rest": "I required the minimum rest only, however long the duty before it was.",
    "no_rolling_limit": "I checked rest and nights, and left out the rolling duty limit.",
}


def is_night(start, end):
    first_day = start // 24 * 24
    return any(start < day + 5 and end > day + 2 for day in (first_day, first_day + 24))


def is_legal(case, pilot, past, period, trap):
    length = period.end - period.start
    if length > case.longest - case.night_cut * period.night:
        return False
    if period.start < pilot.leave[1] * 24 and period.end > (pilot.leave[0] - 1) * 24:
        return False
    if not past:
        return True
    last = past[-1]
    rest = case.home_rest if last.station == pilot.base else case.away_rest
    if trap != "flat_rest":
        rest = max(rest, last.end - last.start) + case.night_rest * last.night
    if period.start - last.end < rest:
        return False
    if period.night and len(past) >= 2 and last.night and past[-2].night:
        return False
    opens = period.end - case.window
    recent = sum(each.end - max(each.start, opens) for each in past if each.end > opens)
    return trap == "no_rolling_limit" or recent + length <= case.cap


def decide(case, trap):
    rosters, totals = [[] for _ in case.pilots], [pilot.hours for pilot in case.pilots]
    for report, release, origin, destination in case.duties:
        offers = []
        for index, (pilot, past) in enumerate(zip(case.pilots, rosters, strict=True)):
            moves = (past[-1].station if past else pilot.base) != origin
            start = report - case.positioning * (moves and trap != "positioning_is_free")
            offers.append((moves and case.local_first, totals[index], index, start))
        chosen = None
        for *_, index, start in sorted(offers):
            period = Period(start, release, destination, is_night(start, release))
            if is_legal(case, case.pilots[index], rosters[index], period, trap):
                rosters[index].append(period)
                totals[index] += release - start
                chosen = index
                break
    return chosen

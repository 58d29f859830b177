"""Turn card taps into journeys, and bill each card its best price so far."""

import sys
from collections import Counter, defaultdict
from dataclasses import dataclass

DAY_STARTS = 180
PEAKS = [(390, 570), (960, 1110)]
MAX_RIDE = 105
HOP = 45
RAIL_ENDS_HOP = False
PASS_DAYS = 5
HABIT = 2
REFUNDS = True
PEAK_FARE = [285, 430, 520, 675]
OFF_PEAK_FARE = [225, 290, 395, 465]
BUS_FARE = 165
PENALTY = 829
EXTENSION = 145
DAY_PASS = [705, 940, 1160, 1410]
SAVER_PASS = [455, 590, 760, 905]
LONG_PASS = [1525, 2060, 2635, 3210]


@dataclass
class Ride:
    start: int
    origin: str
    end: int
    target: str | None = None
    zone: int = 0


def service_day(time):
    return (time - DAY_STARTS) // 1440


def is_peak(time):
    return service_day(time) % 7 < 5 and any(low <= time % 1440 < high for low, high in PEAKS)


def pair_taps(taps, zones):
    """Return the rail rides, and how many exits had no entry."""
    rides, strays, inside = [], 0, False
    for time, kind, place in taps:
        if kind == "OUT" and inside and time - rides[-1].start <= MAX_RIDE:
            ride = rides[-1]
            ride.end, ride.target, ride.zone = time, place, max(ride.zone, zones[place])
        elif kind == "OUT":
            strays += 1
        elif kind == "IN":
            rides.append(Ride(time, place, time, zone=zones[place]))
        inside = kind == "IN"
    return rides, strays


def join_rides(rides, links, buses):
    journeys = []
    for ride in rides:
        last = journeys[-1] if journeys else None
        if (
            last
            and last.target
            and ride.target not in (None, last.origin)
            and ride.start - last.end <= links.get((last.target, ride.origin), -1)
            and ride.end - last.start <= MAX_RIDE
            and not any(last.end < time < ride.start for time in buses)
        ):
            last.end, last.target, last.zone = ride.end, ride.target, max(last.zone, ride.zone)
        else:
            journeys.append(ride)
    return journeys


def habitual_zone(ride, journeys, zones):
    seen = Counter(other.target for other in journeys if other.origin == ride.origin)
    ranked = [pair for pair in seen.most_common() if pair[0]] + [(None, 0)] * 2
    if ranked[0][1] >= HABIT and ranked[0][1] > ranked[1][1]:
        return max(ride.zone, zones[ranked[0][0]])
    return None


def paid_buses(taps):
    opened = None
    for time, kind, _ in taps:
        if kind == "BUS" and (opened is None or time - opened > HOP):
            opened = time
            yield time
        elif kind == "IN" and RAIL_ENDS_HOP:
            opened = None


def fare(trip, cover):
    _, zone, single = trip
    return min(single, EXTENSION * max(0, zone - cover)) if cover else single


def day_price(trips, cover):
    """The cheapest way through one day on which long passes reach zone `cover`."""
    peak, quiet = (
        [sum(fare(trip, zone) for trip in trips if trip[0] == flag) for zone in range(5)]
        for flag in (True, False)
    )
    return min(
        day + saver + peak[max(cover, a)] + quiet[max(cover, a, b)]
        for a, day in enumerate([0, *DAY_PASS])
        for b, saver in enumerate([0, *SAVER_PASS])
    )


def best_price(days):
    # A state holds, for each zone, the first day on which no long pass reaches it (0: past).
    costs = {(0, 0, 0, 0): 0}
    for day, trips in sorted(days.items()):
        prices, after = [day_price(trips, cover) for cover in range(5)], {}
        for ends, cost in costs.items():
            ends = tuple(end if end > day else 0 for end in ends)
            cover = 4 - ends.count(0)
            options = [(ends, cost + prices[cover])]
            for zone in range(cover + 1, 5):
                if prices[zone] < prices[cover]:
                    bought = (day + PASS_DAYS,) * zone + ends[zone:]
                    options.append((bought, cost + LONG_PASS[zone - 1] + prices[zone]))
            for state, total in options:
                after[state] = min(total, after.get(state, total))
        costs = after
    return min(costs.values())


def liability(taps, zones, links):
    rides, penalties = pair_taps(taps, zones)
    journeys = join_rides(rides, links, [time for time, kind, _ in taps if kind == "BUS"])
    days = defaultdict(list)
    for ride in journeys:
        if (
            zone := ride.zone
            if ride.target
            else habitual_zone(ride, journeys[: journeys.index(ride)], zones)
        ):
            peak = is_peak(ride.start)
            single = (PEAK_FARE if peak else OFF_PEAK_FARE)[zone - 1]
            days[service_day(ride.start)].append((peak, zone, single))
        else:
            penalties += 1
    for time in paid_buses(taps):
        days[service_day(time)].append((is_peak(time), 1, BUS_FARE))
    return penalties * PENALTY + best_price(days)


def solve(text):
    zones, links, cards, paid, lines = {}, {}, defaultdict(dict), Counter(), []
    for verb, *words in map(str.split, text.splitlines()):
        if verb == "STATION":
            zones[words[0]] = int(words[1])
        elif verb == "LINK":
            links[words[0], words[1]] = int(words[2])
        elif verb == "VOID":
            cards[words[0]][int(words[1])] = None
        elif verb == "BILL":
            card = words[0]
            taps = sorted((time, *tap) for time, tap in cards[card].items() if tap)
            owed = liability(taps, zones, links)
            charge = owed - paid[card] if REFUNDS else max(0, owed - paid[card])
            paid[card] += charge
            lines.append(f"{card} {owed} {charge}\n")
        else:
            cards[words[0]].setdefault(int(words[1]), (verb, words[2]))
    return "".join(lines)


if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")

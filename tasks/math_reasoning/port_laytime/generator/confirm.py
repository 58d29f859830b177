"""A second method: paint each call on a strip of five-minute ticks, and look up the expiry."""

from bisect import bisect_left
from collections import Counter
from fractions import Fraction
from itertools import accumulate, count

TICK, HOUR, DAY = 5, 12, 288
FULL = 80
"""What a whole tick counts. Every combination of factors leaves a whole number."""


def first_tick(charter, call, marks):
    for tick in count(call.notice // TICK):
        day, hour = divmod(tick // HOUR, 24)
        if day % 7 < 5 and 8 <= hour < 17 and day not in charter.days_off:
            break
    return min([tick + charter.turn * HOUR, *(marks["berth"] if charter.early else [])])


def strip(charter, call, from_notice):
    """Each tick's count on laytime and on demurrage."""
    marks = {k: Counter() for k in ("inward", "berth", "shift", "rain", "strike", "idle", "crane")}
    for begin, end, kind in call.facts:
        marks[kind].update(range(begin // TICK, end // TICK))
    first = call.notice // TICK if from_notice else first_tick(charter, call, marks)
    laytime = dict.fromkeys(range(first, call.end // TICK), FULL)

    def paint(ticks, factor):
        share = int(factor * FULL)
        for tick in laytime.keys() & ticks:
            old = laytime[tick]
            laytime[tick] = old * share // FULL if charter.multiply else min(old, share)

    berth = set(marks["berth"])
    paint(marks["inward"], 0)
    for out in range(1, charter.cranes):
        ticks = {tick for tick, rows in marks["crane"].items() if rows == out}
        paint(berth & ticks, Fraction(charter.cranes - out, charter.cranes))
    demurrage = list(laytime.values())
    paint(marks["shift"], charter.shift)
    paint(marks["strike"], Fraction(1, 2))
    paint(berth.intersection(marks["rain"]) if charter.rain_at_berth else marks["rain"], 0)
    weekend = range(charter.weekend[1] - 8, 7 * 24)
    excepted = {
        t for t in laytime if (t // HOUR - 8) % 168 in weekend or t // DAY in charter.days_off
    }
    worked = berth.difference(marks["rain"], marks["strike"], marks["idle"])
    paint(excepted & worked, charter.used)
    paint(excepted - worked, 0)
    return list(laytime.values()), demurrage


def amount(charter, load, discharge):
    allowed = sum(Fraction(call.tonnes * HOUR * FULL, call.rate) for call in (load, discharge))
    first = strip(charter, load, from_notice=False)
    second = strip(charter, discharge, from_notice=sum(first[0]) >= allowed)
    laytime, demurrage = first[0] + second[0], first[1] + second[1]
    used = list(accumulate(laytime))
    if used[-1] < allowed:
        return -((2 * (allowed - used[-1]) * charter.despatch / (DAY * FULL) + 1) // 2)
    tick = bisect_left(used, allowed)
    over = (used[tick] - allowed) / laytime[tick] * demurrage[tick] + sum(demurrage[tick + 1 :])
    beyond = max(over - charter.tier * HOUR * FULL, 0)
    money = over * charter.daily + beyond * (charter.daily_after - charter.daily)
    return (2 * money / (DAY * FULL) + 1) // 2


def settle_by_ticks(charter):
    return tuple(amount(charter, *voyage) for voyage in charter.voyages)

"""The law by divisors, with the last tier found by scaling rows and columns in turn."""

from itertools import count
from math import sqrt

CLEARANCE = 1 + 1e-7
"""How far a divisor must be free to move. It keeps ties and floating-point error away."""


class Undecided(Exception):
    """A tie or a near one, minimums that cannot be met, or scaling that stalls."""


def share(law, numbers, seats, minimums=None):
    """The seats of each number, and a divisor that gives them."""
    minimums, lift = minimums or [0] * len(numbers), 0 if law.down else 0.5
    if sum(minimums) >= seats:
        raise Undecided
    pairs = list(zip(numbers, minimums, strict=True))
    low, high = sum(numbers) / (seats + 2 * len(numbers)), 2 * sum(numbers)
    divisor = sum(numbers) / seats
    while high > low * CLEARANCE:
        given = [max(least, int(number / divisor + lift)) for number, least in pairs]
        if sum(given) == seats:
            held = list(zip(pairs, given, strict=True))
            low = max(number / (n + 1 - lift) for (number, _), n in held)
            high = min(number / (n - lift) for (number, least), n in held if n > least)
            if high > low * CLEARANCE:
                return given, sqrt(low * high)
            break
        low, high = (divisor, high) if sum(given) > seats else (low, divisor)
        divisor = sqrt(low * high)
    raise Undecided


def turned(table):
    return [list(line) for line in zip(*table, strict=True)]


def scale(law, votes, won, party_totals, region_totals):
    totals, others = region_totals, party_totals
    weights, minimums = turned(votes), turned(won)
    for step in range(60):
        shared = [share(law, *line) for line in zip(weights, totals, minimums, strict=True)]
        seats = turned(given for given, _ in shared)
        if step % 2 == 0 and [sum(line) for line in seats] == others:
            return seats
        scaled = zip(weights, shared, strict=True)
        weights = turned([weight / divisor for weight in line] for line, (_, divisor) in scaled)
        totals, others, minimums = others, totals, turned(minimums)
    raise Undecided


def guarantee(law, trial, won, trap):
    if trap == "overhang_netted":
        return max(sum(trial), sum(won))
    pairs = zip(trial, won, strict=True)
    return sum(max(d, (t + d + 1) // 2 if law.mean else t) for t, d in pairs)


def party_totals(law, votes, guarantees):
    for size in count(law.base):
        seats, _ = share(law, [sum(row) for row in votes], size)
        totals = list(map(max, seats, guarantees))
        if sum(totals) - size <= law.tolerated:
            return totals
    raise Undecided


def elect(election, trap=None):
    law, cast = election.law, sum(map(sum, election.votes.values()))
    names = [
        name
        for name, row in election.votes.items()
        if 100 * sum(row) >= law.threshold * cast
        or (sum(election.won[name]) >= law.bypass and trap != "no_bypass")
    ]
    votes, won = [election.votes[n] for n in names], [election.won[n] for n in names]
    first, _ = share(law, election.people, law.base, [law.floor] * len(election.people))
    trial = turned(share(law, *line)[0] for line in zip(turned(votes), first, strict=True))
    guarantees = [guarantee(law, *rows, trap) for rows in zip(trial, won, strict=True)]
    parties = party_totals(law, votes, guarantees)
    weights = election.people if law.by_population else list(map(sum, turned(votes)))
    regions, _ = share(law, weights, sum(parties), first)
    if trap == "regions_alone":
        lines = zip(turned(votes), regions, turned(won), strict=True)
        seats = turned(share(law, *line)[0] for line in lines)
    else:
        seats = scale(law, votes, won, parties, regions)
    independents = sum(sum(row) for name, row in election.won.items() if name not in names)
    asked = [n for name in election.asked for n in seats[names.index(name)]]
    return sum(parties) + independents, *asked

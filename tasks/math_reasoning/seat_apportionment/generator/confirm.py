"""A second method: highest averages, and the last tier by cheapest chains of seat transfers."""

from math import ceil, inf, log


def price(law, number, held):
    """What the next seat costs; the highest average is the lowest price."""
    return log((held + (1 if law.down else 0.5)) / number)


def deal(law, numbers, seats, start):
    held = dict(start)
    for _ in range(seats - sum(held.values())):
        held[min(held, key=lambda key: price(law, numbers[key], held[key]))] += 1
    return held


def transfer(law, votes, won, seats, excess):
    """Move one seat from a party with too many to one with too few, within regions."""
    moves = []
    for region, held in enumerate(seats):
        for giver in held:
            if held[giver] > won[giver][region]:
                refund = price(law, votes[giver][region], held[giver] - 1)
                moves += [
                    (giver, taker, held, price(law, votes[taker][region], held[taker]) - refund)
                    for taker in held
                    if taker != giver
                ]
    cost, came = {party: 0 if excess[party] > 0 else inf for party in votes}, {}
    for _ in votes:
        for giver, taker, held, step in moves:
            if cost[giver] + step < cost[taker] - 1e-12:
                cost[taker], came[taker] = cost[giver] + step, (giver, held)
    taker = min((party for party in votes if excess[party] < 0), key=cost.get)
    while taker in came:
        giver, held = came[taker]
        held[giver] -= 1
        held[taker] += 1
        taker = giver


def elect_seat_by_seat(election):
    law, won, people = election.law, election.won, dict(enumerate(election.people))
    bar = law.threshold * sum(sum(row) for row in election.votes.values())
    out = [p for p in won if sum(won[p]) < law.bypass and 100 * sum(election.votes[p]) < bar]
    votes = {party: row for party, row in election.votes.items() if party not in out}
    local = [{party: row[region] for party, row in votes.items()} for region in people]
    first = deal(law, people, law.base, dict.fromkeys(people, law.floor))
    nothing = dict.fromkeys(votes, 0)
    owed = dict(nothing)
    for region in people:
        for party, trial in deal(law, local[region], first[region], nothing).items():
            extra = max(trial - won[party][region], 0)
            owed[party] += won[party][region] + (ceil(extra / 2) if law.mean else extra)
    national = {party: sum(row) for party, row in votes.items()}
    held = deal(law, national, law.base, nothing)
    while sum(max(owed[party] - held[party], 0) for party in votes) > law.tolerated:
        held = deal(law, national, sum(held.values()) + 1, held)
    totals = {party: max(held[party], owed[party]) for party in votes}
    weights = people if law.by_population else [sum(cast.values()) for cast in local]
    sizes = deal(law, weights, sum(totals.values()), first)
    seats = [deal(law, local[r], sizes[r], {p: won[p][r] for p in votes}) for r in people]
    while any((excess := {p: sum(s[p] for s in seats) - totals[p] for p in votes}).values()):
        transfer(law, votes, won, seats, excess)
    size = sum(sizes.values()) + sum(sum(won[party]) for party in out)
    return size, *(region[party] for party in election.asked for region in seats)

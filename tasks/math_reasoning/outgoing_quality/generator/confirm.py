"""A second method: every placing of the defectives, and lot histories run to their limit."""

from collections import Counter
from itertools import combinations


def inspect(scheme, plan, placing):
    """The fuses tested, and a letter: a for accepted, m for accepted marginally, r for rejected."""
    tested = {"R": scheme.reduced, "N": scheme.first, "T": scheme.tightened}[plan]
    if plan == "N" and sum(place < tested for place in placing) == 1:
        tested += scheme.second
    found = sum(place < tested for place in placing)
    return tested, "a" if not found else "m" if found == 1 and plan != "T" else "r"


def tally(scheme, plan):
    totals = [Counter() for _ in scheme.lots]
    for bad in range(5):
        placings = list(combinations(range(scheme.size), bad))
        kinds = Counter()
        for placing in placings:
            tested, letter = inspect(scheme, plan, placing)
            kinds[tested, letter, sum(place >= tested for place in placing)] += 1
        for (tested, letter, left), count in kinds.items():
            good = scheme.size - tested - left
            if letter == "r":
                left, good = left * (1 - scheme.catch / 100), good * (1 - scheme.false_alarm / 100)
            for total, lots in zip(totals, scheme.lots, strict=True):
                weight = lots[bad] / 100 * count / len(placings)
                total.update({letter: weight, "bad": weight * left, "all": weight * (left + good)})
    return totals


def extend(scheme, spell, letter):
    """A spell is its plan's letter, then those of its verdicts that can still matter."""
    plan, history = spell[0], spell[1:] + letter
    if plan == "R":
        return {"a": "R", "m": "N", "r": scheme.after_reduced[0].upper()}[letter]
    if plan == "T":
        history = history.rpartition("r")[2]
        return "N" if len(history) == scheme.to_normal else plan + history
    history = history if scheme.first_only else history.replace("m", "a")
    if letter == "r" and "r" in history[-scheme.memory - 1 : -1]:
        return "T"
    if history.endswith("a" * scheme.to_reduced):
        return "R"
    if "r" in history[-scheme.memory :]:
        return plan + history[history.rindex("r") :]
    return plan + history[len(history.rstrip("a")) :]


def outgoing_by_iteration(scheme):
    lots = {plan: tally(scheme, plan) for plan in "RNT"}
    mending = [plan[0].upper() for plan in scheme.overhaul]
    states, edges = [("N", 0)], []
    for source, (spell, press) in enumerate(states):
        for letter in "amr":
            wear = [100] if letter == "r" and spell[0] in mending else scheme.wear[press]
            if chance := lots[spell[0]][press][letter]:
                for after, percent in enumerate(wear):
                    if (state := (extend(scheme, spell, letter), after)) not in states:
                        states.append(state)
                    edges.append((source, states.index(state), chance * percent / 100))
    shares, change = [1 / len(states)] * len(states), 1
    while change > 1e-13:
        following = [0] * len(states)
        for source, target, chance in edges:
            following[target] += shares[source] * chance
        change = sum(abs(a - b) for a, b in zip(shares, following, strict=True))
        shares = following
    bad, shipped = (
        sum(
            share * lots[s[0]][press][key] for share, (s, press) in zip(shares, states, strict=True)
        )
        for key in ("bad", "all")
    )
    return 10**6 * bad / shipped

"""Hypergeometric outcomes, and the chain's balance solved by state reduction, to 28 digits."""

from collections import Counter
from decimal import Decimal
from math import comb


def samples(size, bad, sample):
    for found in range(min(bad, sample) + 1):
        ways = comb(bad, found) * comb(size - bad, sample - found)
        yield found, Decimal(ways) / comb(size, sample)


def outcomes(scheme, plan, bad):
    """Each as (chance, fuses tested, defectives found, verdict)."""
    sample = {"reduced": scheme.reduced, "normal": scheme.first}.get(plan, scheme.tightened)
    for found, chance in samples(scheme.size, bad, sample):
        if found != 1 or plan == "tightened":
            yield chance, sample, found, "rejected" if found else "clean"
        elif plan == "reduced":
            yield chance, sample, found, "marginal"
        else:
            for more, then in samples(scheme.size - sample, bad - 1, scheme.second):
                verdict = "rejected" if more else "marginal"
                yield chance * then, sample + scheme.second, 1 + more, verdict


def per_lot(scheme, plan, press):
    """The chance of each verdict, and the defective and the good fuses expected to ship."""
    verdicts, defective, good = Counter(), 0, 0
    for bad, percent in enumerate(scheme.lots[press]):
        for chance, tested, found, verdict in outcomes(scheme, plan, bad):
            weight, screened = chance * percent / 100, verdict == "rejected"
            verdicts[verdict] += weight
            defective += weight * (bad - found) * (100 - screened * scheme.catch) / 100
            sound = scheme.size - tested - bad + found
            good += weight * sound * (100 - screened * scheme.false_alarm) / 100
    return verdicts, defective, good


def switch(scheme, plan, run, watch, verdict, trap):
    """`run` counts acceptances; `watch` is for how many more lots a rejection is remembered."""
    rejected = verdict == "rejected"
    if plan == "reduced":
        return {"clean": plan, "marginal": "normal"}.get(verdict, scheme.after_reduced), 0, 0
    if plan == "tightened":
        if rejected:
            return plan, run if trap == "acceptances_not_in_a_row" else 0, 0
        return ("normal", 0, 0) if run + 1 == scheme.to_normal else (plan, run + 1, 0)
    if rejected:
        return ("tightened", 0, 0) if watch else (plan, 0, scheme.memory)
    run = 0 if verdict == "marginal" and scheme.first_only else run + 1
    return ("reduced", 0, 0) if run == scheme.to_reduced else (plan, run, max(watch - 1, 0))


def visits(moves):
    """Long-run visits to each state, for one visit to the first."""
    states, removed = list(moves), []
    while len(states) > 1:
        last = states.pop()
        moves[last].pop(last, None)
        leaving = sum(moves[last].values())
        inflow = {s: moves[s].pop(last) / leaving for s in states if last in moves[s]}
        for state, share in inflow.items():
            moves[state].update({to: share * chance for to, chance in moves[last].items()})
        removed.append((last, inflow))
    weights = {states[0]: 1}
    for state, inflow in reversed(removed):
        weights[state] = sum(weights[source] * share for source, share in inflow.items())
    return weights


def outgoing(scheme, trap=None):
    plans = ("reduced", "normal", "tightened")
    lots = {(plan, press): per_lot(scheme, plan, press) for plan in plans for press in range(3)}
    moves, pending = {}, [("normal", 0, 0, 0)]
    while pending:
        plan, run, watch, press = state = pending.pop()
        if state in moves:
            continue
        moves[state] = Counter()
        for verdict, chance in lots[plan, press][0].items():
            mended = verdict == "rejected" and plan in scheme.overhaul
            wear = [100] if mended and trap != "overhaul_ignored" else scheme.wear[press]
            after = switch(scheme, plan, run, watch, verdict, trap)
            moves[state].update({(*after, to): chance * p / 100 for to, p in enumerate(wear)})
        pending += moves[state]
    shipped = [(weight, *lots[s[0], s[3]][1:]) for s, weight in visits(moves).items()]
    if trap == "mean_of_ratios":
        ratios = sum(weight * bad / (bad + good) for weight, bad, good in shipped)
        return 10**6 * ratios / sum(weight for weight, _, _ in shipped)
    defective = sum(weight * bad for weight, bad, _ in shipped)
    return 10**6 * defective / sum(weight * (bad + good) for weight, bad, good in shipped)

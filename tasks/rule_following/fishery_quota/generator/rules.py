"""The pool's rules, worked on running balances. Weights are in boxes."""

from collections import Counter
from itertools import groupby

SPECIES = ("cod", "hake", "ling")
TRAPS = {
    "gutted_weight_charged": "I charged gutted fish at its landed weight.",
    "closures_ignored": "I charged landings alike before and after a ground had closed.",
    "no_own_cover": "I went straight to the other vessels for every shortfall.",
}


def land(case, balances, vessel, species, charge, trap):
    """Charge a landing, and return the first vessel that lends for it."""
    own, first = balances[vessel], None
    short = max(0, charge - own[species])
    own[species] -= charge - short
    source = case.cover[species]
    if trap != "no_own_cover":
        covered = min(short, max(0, own[source] - case.reserve) // 2)
        own[source] -= 2 * covered
        short -= covered
    while short:
        lender = max(range(len(balances)), key=lambda index: balances[index][species])
        lent = min(short, balances[lender][species])
        if not lent:
            break
        balances[lender][species] -= lent
        short -= lent
        first = lender if first is None else first
    return first


def lenders(case, trap=""):
    balances, found = [Counter() for _ in case.allocations], []
    for _, lines in groupby(case.log, lambda line: line.month):
        taken = Counter()
        for own, allocation in zip(balances, case.allocations, strict=True):
            for species in SPECIES:
                kept = own[species] * 3 // 4 if case.taper else min(own[species], case.carry)
                own[species] = kept + allocation[species]
        for line in lines:
            if line.to is not None:
                if balances[line.vessel][line.species] >= line.boxes:
                    balances[line.vessel][line.species] -= line.boxes
                    balances[line.to][line.species] += line.boxes
                found.append(None)
                continue
            live = line.boxes
            if line.gutted and trap != "gutted_weight_charged":
                live = -(-live * case.factors[line.species] // 10)
            closed = taken[line.ground] >= case.trigger and trap != "closures_ignored"
            taken[line.ground] += live
            charge = live + case.surcharge * closed
            found.append(land(case, balances, line.vessel, line.species, charge, trap))
    return found


def decide(case, trap):
    return lenders(case, trap)[-1]

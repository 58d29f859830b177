"""The second method: a column for each species, and every charge settled a box at a time."""

from fractions import Fraction
from math import ceil

from .rules import SPECIES


def live_weight(case, line):
    return (
        ceil(line.boxes * Fraction(case.factors[line.species], 10)) if line.gutted else line.boxes
    )


def settle(case, quota, line, charge):
    column, spare, lent = quota[line.species], quota[case.cover[line.species]], []
    queue = sorted(range(len(column)), key=lambda vessel: -column[vessel])
    for _ in range(charge):
        if column[line.vessel]:
            column[line.vessel] -= 1
        elif spare[line.vessel] - 2 >= case.reserve:
            spare[line.vessel] -= 2
        elif any(column):
            lent.append(next(vessel for vessel in queue if column[vessel]))
            column[lent[-1]] -= 1
    return lent


def confirm(case):
    quota = {species: [0] * len(case.allocations) for species in SPECIES}
    for month in range(1, case.log[-1].month + 1):
        for species, column in quota.items():
            for vessel, left in enumerate(column):
                lost = ceil(left / 4) if case.taper else max(0, left - case.carry)
                column[vessel] += case.allocations[vessel][species] - lost
        landings = []
        for line in [each for each in case.log if each.month == month]:
            column = quota[line.species]
            if line.to is None:
                before = sum(live_weight(case, x) for x in landings if x.ground == line.ground)
                extra = 0 if before < case.trigger else case.surcharge
                lent = settle(case, quota, line, live_weight(case, line) + extra)
                landings.append(line)
            elif line.boxes <= column[line.vessel]:
                column[line.to] += line.boxes
                column[line.vessel] -= line.boxes
    return lent[0]

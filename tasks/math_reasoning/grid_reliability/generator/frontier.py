"""Condition on the causes, and sweep the lines while tracking which open buses are joined."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

SCALE = 10_000
"""Every chance of a line's working is a whole number of these parts, marginal ones too."""


def scenarios(grid):
    for flood, slide, icing in product((False, True), repeat=3):
        states = {"flood": flood, "slide": slide, "icing": icing}
        percents = zip(states.values(), (grid.flood, grid.slide[flood], grid.icing), strict=True)
        chance = prod(Fraction(p if happens else 100 - p, 100) for happens, p in percents)
        yield chance, {cause for cause, happens in states.items() if happens}


def sweeper(grid):
    """A state is a set of groups of joined buses. `*` is supply, and a digit is a site."""

    @cache
    def step(groups, number):
        ends = set(grid.lines[number].ends)
        needed = {"*", *"012"}.union(*(line.ends for line in grid.lines[number + 1 :]))
        joined = frozenset(ends).union(*(group for group in groups if group & ends))
        working = [joined, *(group for group in groups if not group & ends)]
        return [
            frozenset(kept for group in case if len(kept := group & needed) > 1)
            for case in (groups, working)
        ]

    def sweep(sources, working):
        """The chance of each set of supplied sites."""
        sites = (frozenset((str(n), bus)) for n, bus in enumerate(grid.loads))
        states = {frozenset([frozenset(("*", *sources)), *sites]): 1}
        for number, up in enumerate(working):
            before, states = states, {}
            for groups, weight in before.items():
                for state, share in zip(step(groups, number), (SCALE - up, up), strict=True):
                    if share:
                        states[state] = states.get(state, 0) + weight * share
        supplied = Counter()
        for groups, weight in states.items():
            live = next((group for group in groups if "*" in group), ())
            supplied[tuple(site in live for site in "012")] += weight
        return {sites: Fraction(n, SCALE ** len(working)) for sites, n in supplied.items()}

    return sweep


def chance_of_event(grid, outcomes):
    least = 3 if grid.event == "all" else 2
    return sum(
        chance
        for sites, chance in outcomes.items()
        if sum(sites) >= least and (sites[0] or grid.event != "hospital")
    )


def chances(grid):
    """The true probability, and what each shortcut gives."""
    sweep, outcomes, marginal = sweeper(grid), Counter(), [0] * len(grid.lines)
    own = [SCALE * (100 - line.fault) // 100 for line in grid.lines]
    for chance, causes in scenarios(grid):
        working = [
            up * causes.isdisjoint(line.causes) for up, line in zip(own, grid.lines, strict=True)
        ]
        sources = grid.sources[:1] if grid.stops in causes else grid.sources
        outcomes.update({sites: chance * p for sites, p in sweep(sources, working).items()})
        marginal = [total + chance * up for total, up in zip(marginal, working, strict=True)]
    alone = [sum(p for sites, p in outcomes.items() if sites[n]) for n in range(3)]
    shortcuts = {
        "lines_independent": sweep(grid.sources, [int(up) for up in marginal]),
        "sites_independent": {
            sites: prod(p if on else 1 - p for p, on in zip(alone, sites, strict=True))
            for sites in outcomes
        },
        "causes_ignored": sweep(grid.sources, own),
    }
    wrong = {trap: chance_of_event(grid, found) for trap, found in shortcuts.items()}
    return chance_of_event(grid, outcomes), wrong

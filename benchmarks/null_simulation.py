"""How often is no effect called significant, and how often do intervals hold the truth?

    python benchmarks/null_simulation.py [RUNS]

Every figure comes from the report's own code, given simulated results.
"""

import random
import sys

from msgspec.structs import replace

from pytest_longwof.analysis.comparisons import compare, match
from pytest_longwof.analysis.summary import summarise
from pytest_longwof.core.records import Result, Trial

# Families, siblings in each, and the repeats of the two sides.
DESIGNS = [(252, 1, 1, 1), (48, 5, 1, 1), (48, 5, 5, 5), (48, 5, 5, 2), (8, 5, 5, 5)]


def null_run(rng, families, siblings, *repeats):
    """Guidance helps some families and harms others. Over all families, both sides pass half."""
    results = []
    for family in range(families):
        ease, effect = rng.uniform(0.3, 0.7), rng.uniform(-0.3, 0.3)
        sides = (("with_skill", ease + effect), ("no_context", ease - effect))
        for (condition, chance), times in zip(sides, repeats, strict=True):
            for sibling in range(siblings):
                for repeat in range(times):
                    trial = Trial(f"t{family}_{sibling}", "simulated", condition, repeat)
                    outcome = "passed" if rng.random() < chance else "failed"
                    results.append(Result(trial, f"f{family}", "track", outcome))
    return results


def simulate(design, runs, seed=0):
    """Return the shares of runs: significant, the same by McNemar, and the two coverages."""
    rng, tallies = random.Random(seed), []
    for _ in range(runs):
        results = null_run(rng, *design)
        (matched,) = match(results)
        apart = [(replace(a, family=str(a.trial)), b) for a, b in matched.pairs]
        ours, naive = compare([matched])[0], compare([matched._replace(pairs=apart)])[0]
        low, high = summarise(results)[0].interval
        holds = ours.interval[0] <= 0 <= ours.interval[1]
        tallies.append((ours.p < 0.05, naive.p < 0.05, holds, low <= 0.5 <= high))
    return [sum(column) / runs for column in zip(*tallies, strict=True)]


if __name__ == "__main__":
    print("families  siblings  repeats  significant  by McNemar  difference held  rate held")
    for design in DESIGNS:
        shares = simulate(design, int(sys.argv[1]) if sys.argv[1:] else 2000)
        print("{:8}  {:8}  {:3}, {}".format(*design), *(f"{s:12.1%}" for s in shares), flush=True)

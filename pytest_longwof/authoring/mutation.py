"""Measure how many mutants of a reference its verifier catches."""

from collections.abc import Sequence
from dataclasses import dataclass

from pytest_longwof.authoring.mutants import sample_mutants
from pytest_longwof.core.options import Options
from pytest_longwof.core.records import Outcome
from pytest_longwof.models.replay import reference_reply
from pytest_longwof.plugin.engine import verify
from pytest_longwof.tasks.task import Task

MUTANT_SECONDS = 3
"""For one process of a mutant, as many never end."""


@dataclass(frozen=True)
class Fate:
    task: Task
    change: str
    outcome: Outcome


def try_mutants(
    tasks: Sequence[Task],
    options: Options,
    most: int,
    seed: str,
    seconds: float | None = MUTANT_SECONDS,
) -> list[Fate]:
    """A task whose own reference needs longer than `seconds` is tried at its manifest's limit."""
    mutants = {task: own for task in tasks if (own := sample_mutants(task, most, seed))}
    deliverables = [
        (task, reply)
        for task, own in mutants.items()
        for reply in (reference_reply(task), *(mutant.reply for mutant in own))
    ]
    results = iter(verify(deliverables, options, stop_early=True, seconds=seconds))
    fates: list[Fate] = []
    slow = []
    for task, own in mutants.items():
        is_fair = next(results).outcome == "passed"
        outcomes = [next(results).outcome for _ in own]
        if seconds and not is_fair:
            slow.append(task)
        else:
            for mutant, outcome in zip(own, outcomes, strict=True):
                fates.append(Fate(task, mutant.change, outcome if is_fair else "unscored"))
    return fates + (try_mutants(slow, options, most, seed, None) if slow else [])

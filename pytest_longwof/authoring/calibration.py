"""Measure how often a model passes tasks, to find those that tell nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from pytest_longwof.core.options import Options
from pytest_longwof.core.records import Reply, Trial
from pytest_longwof.core.text import count
from pytest_longwof.guidance.conditions import NO_CONTEXT
from pytest_longwof.models.model import Request
from pytest_longwof.plugin.buyer import Buyer
from pytest_longwof.plugin.engine import verify
from pytest_longwof.tasks.task import Task

ATTEMPTS = 4


@dataclass
class Difficulty:
    attempts: int
    passed: int = 0
    failed: int = 0
    unscored: str | None = None
    """Why an attempt has no outcome."""

    @property
    def flag(self) -> str | None:
        if self.passed and self.failed:
            return None
        if self.unscored:
            return "not calibrated"
        return "always passed" if self.passed else "never passed"

    def __str__(self) -> str:
        scored = self.passed + self.failed
        rest = f"; {self.attempts - scored} unscored: {self.unscored}" if self.unscored else ""
        return f"passed {self.passed} of {count(scored, 'attempt')}{rest}"


def calibrate(
    buyer: Buyer, tasks: Sequence[Task], options: Options, attempts: int
) -> dict[Task, Difficulty]:
    """The requests are a run's own, without guidance, so the two share their stored replies."""
    prompts = {task: buyer.model.prompt(task) for task in tasks}
    requests = [
        buyer.model.attempt(
            Request(Trial(task.id, options.models[0], NO_CONTEXT, repeat), task, prompts[task])
        )
        for task in tasks
        for repeat in range(attempts)
    ]
    found = {task: Difficulty(attempts) for task in tasks}
    answered = []
    for request, reply in zip(requests, buyer.ask(requests), strict=True):
        if isinstance(reply, Reply):
            answered.append((request.task, reply))
        else:
            found[request.task].unscored = str(reply)
    for (task, _), result in zip(answered, verify(answered, options, stop_early=True), strict=True):
        found[task].passed += result.outcome == "passed"
        found[task].failed += result.outcome == "failed"
        if result.outcome == "unscored":
            found[task].unscored = result.reason
    return found

"""Where a check's outcome is not the word of one of our verifiers."""

from collections.abc import Iterable

from msgspec import Struct

from pytest_longwof.core.records import Outcome, Result
from pytest_longwof.core.text import count, some


class RulingRow(Struct, frozen=True):
    """One rater's word on one check of a trial, beside the verifier's and the one that counts."""

    task: str
    model: str
    condition: str
    repeat: int
    check: str
    verifier: Outcome | None
    """Null for a check that is a rater's to decide."""
    rater: str
    ruling: Outcome
    reason: str
    outcome: Outcome


def rulings(results: Iterable[Result]) -> list[RulingRow]:
    return [
        RulingRow(
            task=result.trial.task,
            model=result.trial.model,
            condition=result.trial.condition,
            repeat=result.trial.repeat,
            check=check.name,
            verifier=None if check.question else check.verified,
            rater=grade.rater,
            ruling="passed" if ruling.passed else "failed",
            reason=ruling.reason,
            outcome=check.outcome,
        )
        for result in results
        if result.grades
        for check in result.checks
        for grade in result.grades
        if (ruling := grade.rulings.get(check.name))
    ]


def waiting(result: Result) -> int:
    return sum(bool(check.question) and check.outcome == "unscored" for check in result.checks)


def overruled(result: Result) -> int:
    return sum(not c.question and c.verified not in (None, c.outcome) for c in result.checks)


def ruling_notes(waits: int, changed: int) -> list[str]:
    """Take the sums of `waiting` and `overruled`."""
    notes = []
    if waits:
        notes.append(
            f"{count(waits, 'check waits', 'checks wait')} for a rater. Such a trial can fail but "
            "not pass, so pass rates may read too low."
        )
    if changed:
        notes.append(f"Raters overruled {count(changed, 'check')}; all figures follow the raters.")
    return notes


def imported_notes(tasks: Iterable[str]) -> list[str]:
    if not (names := sorted(set(tasks))):
        return []
    return [
        f"Imported judge on {count(len(names), 'task')} ({some(names)}): it shares a process or "
        "container with the deliverable, which could forge a pass."
    ]

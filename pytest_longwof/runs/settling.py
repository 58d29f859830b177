"""Give results their grades, and let the raters' rulings decide the checks that they concern."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from pytest_longwof.core.grades import Grade, Ruling
from pytest_longwof.core.records import Check, Outcome, Result, Trial
from pytest_longwof.runs.gradebook import Grades
from pytest_longwof.runs.verdict import verdict


def settle(results: Mapping[Trial, Result], grades: Grades) -> dict[Trial, Result]:
    given: dict[str | None, list[Grade]] = {}
    for key in sorted(grades):
        given.setdefault(key[0], []).append(grades[key])
    return {
        trial: _settled(result, given[result.deliverable])
        if result.deliverable in given
        else result
        for trial, result in results.items()
    }


def standing(grade: Grade, checks: Sequence[Check]) -> dict[str, Ruling]:
    """Return the rulings on checks that still exist, and still ask the same."""
    asked = {check.name: check.question for check in checks}
    return {n: r for n, r in grade.rulings.items() if n in asked and asked[n] == r.question}


def _settled(result: Result, grades: Sequence[Grade]) -> Result:
    ours = tuple(replace(grade, rulings=standing(grade, result.checks)) for grade in grades)
    if not any(grade.rulings for grade in ours):
        return replace(result, grades=ours)
    checks = tuple(
        _ruled(check, {g.rater: g.rulings[check.name] for g in ours if check.name in g.rulings})
        for check in result.checks
    )
    unfinished = f"only {len(checks)} of its {result.checks_total} checks ran"
    outcome, reason = verdict(checks, result.checks_total, unfinished, result.finish_reason)
    return replace(result, grades=ours, checks=checks, outcome=outcome, reason=reason)


def _ruled(check: Check, rulings: Mapping[str, Ruling]) -> Check:
    """The majority of those who ruled decides. A tie is no pass, unless the verifier gave one."""
    if not rulings:
        return check
    lead = sum(1 if ruling.passed else -1 for ruling in rulings.values())
    outcome: Outcome = (
        "passed" if lead > 0 or (not lead and check.outcome == "passed") else "failed"
    )
    said = [
        f"{rater} {'passed' if r.passed else 'failed'} it" + f" ({r.reason})" * bool(r.reason)
        for rater, r in rulings.items()
    ]
    if not check.question:
        said.append(f"the verifier: {check.outcome}" + f" ({check.message})" * bool(check.message))
    kind = (check.kind or "a rater's ruling") if outcome == "failed" else None
    return replace(
        check, outcome=outcome, verified=check.outcome, message="; ".join(said), kind=kind
    )

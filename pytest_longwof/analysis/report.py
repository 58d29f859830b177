"""`report.json`, derived from results alone, so that their order and origin never show."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct

from pytest_longwof.analysis import subsets
from pytest_longwof.analysis.comparisons import Comparison, compare, match
from pytest_longwof.analysis.cuts import Cut, cut
from pytest_longwof.analysis.demands import Shortfall, shortfalls
from pytest_longwof.analysis.exploration import Exploration, explorations
from pytest_longwof.analysis.summary import Summary, summarise
from pytest_longwof.core.errors import LongwofError, suggest
from pytest_longwof.core.records import Outcome, Result, Tokens


class TrialRow(Struct, frozen=True):
    """One task, model, condition and repeat. `reason` can quote what is hidden."""

    task: str
    family: str
    track: str
    model: str
    condition: str
    repeat: int
    outcome: Outcome
    reason: str | None
    checks_passed: int
    checks_total: int
    tokens: Tokens
    cost_usd: float | None
    finish_reason: str | None


class Report(Struct, frozen=True):
    """Rates and differences are fractions of 1. What is not known is null."""

    format: Literal[1]
    subset: str | None
    summary: list[Summary]
    comparisons: list[Comparison]
    exploration: list[Exploration]
    shortfalls: list[Shortfall]
    cuts: list[Cut]
    trials: list[TrialRow]


def analyse(
    results: Iterable[Result],
    by: Sequence[str] = (),
    baseline: str | None = None,
    subset: str | None = None,
) -> Report:
    ordered = sorted(results, key=lambda result: msgspec.structs.astuple(result.trial))
    if subset is not None:
        ordered = subsets.select(ordered, subset)
    conditions = {result.trial.condition for result in ordered}
    if baseline is not None and baseline not in conditions:
        raise LongwofError(
            f"no trial has the baseline '{baseline}'. {suggest(baseline, conditions)}"
        )
    return Report(
        format=1,
        subset=subset,
        summary=summarise(ordered),
        comparisons=compare(match(ordered, baseline)),
        exploration=explorations(ordered),
        shortfalls=shortfalls(ordered),
        cuts=[cut(ordered, each, baseline) for each in dict.fromkeys(by)],
        trials=[_trial(result) for result in ordered],
    )


def as_json(report: Report) -> dict[str, Any]:
    """Return what reading `report.json` would give."""
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(report))
    return plain


def _trial(result: Result) -> TrialRow:
    return TrialRow(
        task=result.trial.task,
        family=result.family,
        track=result.track,
        model=result.trial.model,
        condition=result.trial.condition,
        repeat=result.trial.repeat,
        outcome=result.outcome,
        reason=result.reason,
        checks_passed=result.checks_passed,
        checks_total=result.checks_total,
        tokens=result.tokens,
        cost_usd=result.cost_usd,
        finish_reason=result.finish_reason,
    )

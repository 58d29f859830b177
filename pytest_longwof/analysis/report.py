"""`report.json`, derived from results alone, so that their order and origin never show."""

from collections.abc import Iterable
from typing import Any

import msgspec

from pytest_longwof.analysis.summary import summarise
from pytest_longwof.core.records import Result

FORMAT = 1


def build_report(results: Iterable[Result]) -> dict[str, Any]:
    ordered = sorted(results, key=lambda result: result.trial)
    return {
        "format": FORMAT,
        "trials": [_trial(result) for result in ordered],
        "summary": msgspec.to_builtins(summarise(ordered)),
    }


def _trial(result: Result) -> dict[str, Any]:
    return {
        "task": result.trial.task,
        "family": result.family,
        "track": result.track,
        "model": result.trial.model,
        "condition": result.trial.condition,
        "repeat": result.trial.repeat,
        "outcome": result.outcome,
        "reason": result.reason,
        "checks_passed": result.checks_passed,
        "checks_total": result.checks_total,
        "tokens": msgspec.to_builtins(result.tokens),
        "cost_usd": result.cost_usd,
        "finish_reason": result.finish_reason,
    }

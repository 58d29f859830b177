"""Count outcomes, tokens and cost over groups of results."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec import Struct

from pytest_longwof.core.records import Result

N = TypeVar("N", int, float)


class Summary(Struct, frozen=True):
    """Rates leave the unscored out. Tokens and cost cover every reply that reports them."""

    model: str
    condition: str
    passed: int
    failed: int
    unscored: int
    pass_rate: float | None
    check_rate: float | None
    """The mean share of checks passed."""
    tokens: int | None
    cost_usd: float | None


def known_sum(values: Iterable[N | None]) -> N | None:
    known = [value for value in values if value is not None]
    return sum(known) if known else None


def summarise(results: Iterable[Result]) -> list[Summary]:
    """Return a row for each model and condition."""
    groups: dict[tuple[str, str], list[Result]] = {}
    for result in sorted(results, key=lambda result: result.trial):
        groups.setdefault((result.trial.model, result.trial.condition), []).append(result)
    return [_row(*key, groups[key]) for key in sorted(groups)]


def _row(model: str, condition: str, results: Sequence[Result]) -> Summary:
    outcomes = Counter(result.outcome for result in results)
    shares = [r.checks_passed / r.checks_total for r in results if r.outcome != "unscored"]
    return Summary(
        model,
        condition,
        outcomes["passed"],
        outcomes["failed"],
        outcomes["unscored"],
        pass_rate=outcomes["passed"] / len(shares) if shares else None,
        check_rate=sum(shares) / len(shares) if shares else None,
        tokens=known_sum(result.tokens.total for result in results),
        cost_usd=known_sum(result.cost_usd for result in results),
    )

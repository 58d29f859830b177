"""Figures as they are written, and the table by model and condition as plain text."""

from collections.abc import Sequence

from pytest_longwof.analysis.summary import Summary
from pytest_longwof.core.text import one_line

UNKNOWN = "-"


def percent(rate: float | None) -> str:
    return UNKNOWN if rate is None else f"{100 * rate:.1f}%"


def whole(number: float | None) -> str:
    return UNKNOWN if number is None else f"{number:,.0f}"


def dollars(amount: float | None) -> str:
    if amount is None:
        return UNKNOWN
    return f"${amount:.4f}" if 0 < amount < 1 else f"${amount:,.2f}"


def points(difference: float | None) -> str:
    if difference is None:
        return UNKNOWN
    return f"{100 * difference:+.1f}" if difference else "0.0"


def span(interval: tuple[float, float] | None) -> str:
    return UNKNOWN if interval is None else " to ".join(map(points, interval))


def p_value(p: float | None) -> str:
    if p is None:
        return UNKNOWN
    if p < 1e-300:  # floats end about here
        return "< 1e-300"
    # Two digits would write 0.0496 and 0.0504 alike, though their verdicts differ.
    return f"{p:.3g}" if f"{p:.2g}" == "0.05" else f"{p:.2g}"


def summary_table(rows: Sequence[Summary]) -> list[str]:
    head = ("model", "condition", "passed", "failed", "unscored", "pass rate", "checks")
    cells = [
        (
            one_line(row.model),
            one_line(row.condition),
            *map(whole, (row.passed, row.failed, row.unscored)),
            *map(percent, (row.pass_rate, row.check_rate)),
            whole(row.tokens),
            dollars(row.cost_usd),
        )
        for row in rows
    ]
    return align([(*head, "tokens", "cost"), *cells], left=2)


def align(rows: Sequence[Sequence[str]], left: int) -> list[str]:
    """The first `left` columns are words; the rest are figures, and align right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.ljust(width) if place < left else cell.rjust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]

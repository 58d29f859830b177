"""The geometry of the page's charts, in per cent of their boxes, so that they fit any width."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pytest_longwof.analysis.comparisons import Comparison
from pytest_longwof.analysis.summary import Summary


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: Sequence[float]

    def at(self, value: float) -> str:
        return f"{100 * (value - self.low) / (self.high - self.low):.2f}%"

    def down(self, value: float) -> str:
        """The place on an axis that points up, measured from the top."""
        return self.at(self.high + self.low - value)


RATES = Axis(0, 1, (0, 0.25, 0.5, 0.75, 1))


def axis(values: Iterable[float], least: float) -> Axis:
    """Return an axis with round ticks that holds 0 and the values, and spans at least `least`."""
    known = [0.0, *values]
    low, high = min(known), max(known)
    high = max(high, low + least)
    power = 10 ** math.floor(math.log10((high - low) / 5))
    step = next(power * n for n in (1, 2, 5, 10) if (high - low) / (power * n) <= 5.5)
    ticks = [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
    return Axis(ticks[0], ticks[-1], ticks)


def difference_axis(comparisons: Iterable[Comparison]) -> Axis:
    ends = [end for each in comparisons for end in each.interval or ()]
    return axis([-0.05, 0.05, *ends], least=0.1)


def has_scale(row: int, rows: int, every: int = 5) -> bool:
    """Repeat a forest plot's scale, so that one is near every row. Rows count from 1."""
    return row == rows or (row % every == 0 and rows - row > 1)


def priced(summary: Sequence[Summary]) -> list[Summary]:
    return [row for row in summary if row.tokens_per_trial is not None]


def token_axis(summary: Sequence[Summary]) -> Axis:
    return axis((1.05 * (row.tokens_per_trial or 0) for row in summary), least=10)

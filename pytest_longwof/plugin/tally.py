"""Gather the reports of checks into the results of trials."""

import msgspec
import pytest

from pytest_longwof.core.records import Check, Trial
from pytest_longwof.plugin.link import REPORT_FIELD
from pytest_longwof.plugin.questions import as_asked
from pytest_longwof.runs.run import NOT_REACHED, Run

_WORST_FIRST = ("failed", "unscored", "passed")


def check_of(report: object) -> tuple[Trial, Check] | None:
    field = getattr(report, REPORT_FIELD, None)
    return None if field is None else msgspec.convert(field, tuple[Trial, Check])


class Tally:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._open: dict[tuple[Trial, str], Check] = {}
        self._ended: dict[Trial, dict[str, Check]] = {}
        self.has_crashed = False

    def add(self, report: pytest.TestReport, trial: Trial, check: Check) -> None:
        """A check ends with its teardown, and is as bad as the worst of its reports."""
        if str(report.outcome) == "rerun" or (report.when == "setup" and report.passed):
            return
        check = as_asked(check, report)
        key = (trial, check.name)
        earlier = self._open.pop(key, None)
        if earlier:
            check = min(earlier, check, key=lambda each: _WORST_FIRST.index(each.outcome))
        if report.when != "teardown":
            self._open[key] = check
        elif earlier:
            ended = self._ended.setdefault(trial, {})
            ended[check.name] = check
            if len(ended) == self._run.entries[trial].checks_selected:
                self._record(trial)

    def close(self) -> None:
        """Record the trials that the run did not get through."""
        for (trial, name), check in self._open.items():
            self._ended.setdefault(trial, {})[name] = check
        reason = "a worker crashed. Run again to resume" if self.has_crashed else NOT_REACHED
        for trial in self._run.entries:
            if trial not in self._run.results:
                self._record(trial, reason)

    def _record(self, trial: Trial, interrupted: str | None = None) -> None:
        # By name, as workers end their checks in any order.
        checks = [check for _, check in sorted(self._ended.pop(trial, {}).items())]
        self._run.record(trial, checks, interrupted)

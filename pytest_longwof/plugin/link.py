"""What passes between a process that runs checks and the one that controls the run."""

from dataclasses import dataclass, field
from typing import Protocol

from pytest_longwof.core.records import Trial
from pytest_longwof.runs.plan import Entry
from pytest_longwof.runs.run import Handover

REPORT_FIELD = "longwof_check"
"""The attribute of a test report that names its trial and check, in builtin types only."""


@dataclass(frozen=True)
class Selection:
    """What a collection came to."""

    entries: list[Entry] = field(default_factory=list)
    error: str | None = None
    """A mistake of the user's, which ends the run before anything is bought."""
    is_broken: bool = False
    """pytest met an error of its own while it collected."""


class Link(Protocol):
    def select(self, selection: Selection) -> None: ...

    def hand_over(self, trial: Trial) -> Handover:
        """Wait for a trial's reply."""

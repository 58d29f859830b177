"""The faults of a deliverable. Each fails the check in which it shows."""

from typing import Literal

from pytest_longwof.sandbox.protocol import Exceeded
from pytest_longwof.tasks.manifest import Limits

Fault = Literal[
    "missing file",
    "invalid JSON",
    "out of time",
    "out of memory",
    "too much output",
    "out of disk",
    "crashed",
    "not plain data",
]


class DeliverableError(AssertionError):
    """The deliverable is at fault. The message may quote its output; `kind` never does."""

    def __init__(self, message: str, kind: Fault) -> None:
        super().__init__(message, kind)
        self.kind: Fault = kind

    def __str__(self) -> str:
        return str(self.args[0])


def overrun(exceeded: Exceeded, subject: str, limits: Limits) -> DeliverableError:
    """Return the fault of a process that was stopped at a limit."""
    faults: dict[Exceeded, tuple[str, Fault]] = {
        "time": (f"ran out of time ({limits.seconds:g} s)", "out of time"),
        "memory": (f"ran out of memory ({limits.memory_mb} MB)", "out of memory"),
        "output": (f"gave too much output ({limits.output_mb} MB)", "too much output"),
        "disk": (f"ran out of disk ({limits.disk_mb} MB)", "out of disk"),
    }
    what, kind = faults[exceeded]
    return DeliverableError(f"{subject} {what}", kind)

"""The faults of a deliverable. Each fails the check in which it shows."""

from typing import Literal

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

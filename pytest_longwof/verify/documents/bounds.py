"""The fault of a document that cannot be read, or is past a limit."""

from typing import Literal

Fault = Literal["unreadable document", "document too large", "out of time", "out of memory"]


class DocumentError(AssertionError):
    """A document cannot be read. The message may quote it; `kind` never does."""

    def __init__(self, message: str, kind: Fault = "unreadable document") -> None:
        super().__init__(message, kind)
        self.kind: Fault = kind

    def __str__(self) -> str:
        return str(self.args[0])


def at_most(found: int, limit: int, what: str) -> None:
    if found > limit:
        raise DocumentError(f"it holds more than {limit:,} {what}", "document too large")

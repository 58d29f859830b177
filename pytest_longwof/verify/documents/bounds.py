"""What reading one document may take, and the fault of one that cannot be read."""

from typing import Literal

from pytest_longwof.core.limits import MB

DOCUMENT_BYTES = 32 * MB
DOCUMENT_UNPACKED_BYTES = 128 * MB
DOCUMENT_PARTS = 10_000
DOCUMENT_CHARS = 2_000_000
DOCUMENT_CELLS = 500_000
DOCUMENT_PAGES = 500
DOCUMENT_MENTIONS = 2_000
DOCUMENT_MEMORY_BYTES = 1024 * MB
DOCUMENT_SECONDS = 30
"""Processor time, so that a busy machine fails no deliverable."""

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

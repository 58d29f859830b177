"""`steps.jsonl`: the events of agents, by which an attempt is resumed."""

import threading
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from pytest_longwof.core.records import Trial
from pytest_longwof.models.agents.events import Effect, Turn
from pytest_longwof.runs.journal import Journal


class StoredEvent(Struct, frozen=True, omit_defaults=True):
    """A line of the file. The values of `files` name the blobs that an effect wrote."""

    key: str
    trial: Trial
    number: int
    event: Turn | Effect
    files: dict[str, str] = {}


class Steps:
    """Only a folder in which an agent has worked has the file."""

    def __init__(self, path: Path) -> None:
        self._journal = Journal(path, StoredEvent)
        self._offsets: dict[str, list[int]] = {}
        self._lock = threading.Lock()
        self._is_open = self._is_closed = False
        self._turns: list[int] = []
        """The offset of every call that was paid for, even one that cannot be used again."""
        for offset, stored in self._journal.scan():
            self._take(offset, stored)

    def __contains__(self, key: str) -> bool:
        return key in self._offsets

    def count(self, key: str) -> int:
        return len(self._offsets.get(key, ()))

    def event(self, key: str, number: int) -> StoredEvent:
        return self._journal.read(self._offsets[key][number])

    def paid_for(self) -> Iterator[StoredEvent]:
        return map(self._journal.read, self._turns)

    def add(self, stored: StoredEvent) -> None:
        with self._lock:
            if self._is_closed:  # a command that outlasted its run; it is run again on resuming
                return
            if not self._is_open:
                self._journal.open()
                self._is_open = True
            self._take(self._journal.append([stored]), stored)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._journal.close()

    def _take(self, offset: int, stored: StoredEvent) -> None:
        own = self._offsets.setdefault(stored.key, [])
        if stored.number <= len(own):  # what follows a deleted line is of no use
            own[stored.number :] = [offset]
        if isinstance(stored.event, Turn):
            self._turns.append(offset)

"""An append-only JSON Lines file that survives a kill and a full disk."""

import os
import threading
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, Generic, TypeVar

import msgspec

from pytest_longwof.core.errors import LongwofError

T = TypeVar("T")

_SYNC_SECONDS = 1.0


class Journal(Generic[T]):
    """An append reaches the operating system at once, and is forced to disk about each second."""

    def __init__(self, path: Path, kind: type[T]) -> None:
        self._path = path
        self._decoder = msgspec.json.Decoder(kind)
        self._file: BinaryIO | None = None
        self._end = 0
        self._synced = 0.0
        self._lock = threading.Lock()

    def scan(self) -> Iterator[tuple[int, T]]:
        """Yield each record with its offset. A torn last line was never written, for us."""
        self._end = 0
        if not self._path.exists():
            return
        with self._path.open("rb") as file:
            for number, line in enumerate(file, 1):
                try:
                    if line.strip():
                        yield self._end, self._decode(line)
                except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
                    is_torn = not line.endswith(b"\n") and b"\r" not in line
                    if is_torn and not isinstance(error, msgspec.ValidationError):
                        return
                    raise LongwofError(
                        f"{self._path}, line {number}: damaged ({error}). "
                        "Delete that line; the next run makes up for it."
                    ) from None
                self._end += len(line)

    def read(self, offset: int) -> T:
        with self._path.open("rb") as file:
            file.seek(offset)
            return self._decode(file.readline())

    def open(self) -> None:
        """Get ready to append, after a whole `scan`."""
        self._file = self._path.open("a+b", buffering=0)
        self._file.truncate(self._end)
        if self._end:
            self._file.seek(self._end - 1)
            if self._file.read(1) != b"\n":
                self._file.write(b"\n")

    def append(self, records: Iterable[T]) -> int:
        """Add all the records or, raising OSError, none. Return the offset of the first."""
        data = memoryview(b"".join(msgspec.json.encode(record) + b"\n" for record in records))
        with self._lock:
            assert self._file is not None
            start = self._file.seek(0, os.SEEK_END)
            try:
                while data:
                    data = data[self._file.write(data) :]
                if time.monotonic() - self._synced > _SYNC_SECONDS:
                    os.fsync(self._file.fileno())
                    self._synced = time.monotonic()
            except OSError:
                self._file.truncate(start)
                raise
            return start

    def close(self) -> None:
        if self._file:
            with self._file as file:
                os.fsync(file.fileno())
            self._file = None

    def _decode(self, line: bytes) -> T:
        return self._decoder.decode(line.removeprefix(b"\xef\xbb\xbf"))

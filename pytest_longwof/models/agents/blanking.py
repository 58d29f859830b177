"""Blank the keys that a command was granted in all that it leaves."""

import base64
import bz2
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from pytest_longwof.core import limits

# A log wraps a long key over lines, and UTF-16 puts zeros between its letters.
_GAP = rb"(?:[\s\0]|\\[nr]){0,200}+"
_ARCHIVES_DEEP = 4
_NOT_PACKED = (zlib.error, lzma.LZMAError, zipfile.BadZipFile, OSError, EOFError, ValueError)


class Blanker:
    """Finds a key as programs write one by accident. One that is hidden on purpose gets by."""

    def __init__(self, keys: Iterable[str]) -> None:
        forms = {form for key in keys for form in _forms(key)}
        spelt = ([re.escape(bytes([b])) for b in form] for form in sorted(forms, key=len)[::-1])
        self._patterns = [re.compile(_GAP.join(letters)) for letters in spelt]

    def blank(self, data: bytes) -> bytes:
        """The length stays, so that a database or a tar file can still be read."""
        for pattern in self._patterns:
            data = pattern.sub(lambda found: re.sub(rb"[^\s\0]", b"*", found[0]), data)
        return data

    def files(self, content: Mapping[str, bytes]) -> tuple[dict[str, bytes], list[str]]:
        """Return the blanked files, and the names of those left out as they hold a key packed."""
        kept, withheld = {}, []
        for name, data in content.items():
            name = self.blank(name.encode()).decode()
            if self._patterns and self._may_be_packed_in(data):
                withheld.append(name)
            else:
                kept[name] = self.blank(data)
        return kept, withheld

    def _may_be_packed_in(self, data: bytes) -> bool:
        """What is too large or too deep to look through counts as holding one."""
        room, pending = limits.FOLDER_BYTES, [(data, 0)]
        while pending:
            outer, depth = pending.pop()
            for inner in _unpacked(outer, room + 1):
                room -= len(inner)
                if room < 0 or depth == _ARCHIVES_DEEP or self.blank(inner) != inner:
                    return True
                pending.append((inner, depth + 1))
        return False


def _forms(key: str) -> Iterator[bytes]:
    data = key.encode("utf-8", "surrogateescape")
    yield re.sub(rb"\s", b"", data)
    yield quote(data, safe="").encode()
    yield re.sub(rb"\s", b"", data).replace(b"/", b"\\/")
    for skipped in range(3):  # as in a Basic header, where other text stands before it
        whole = data[skipped:]
        yield base64.b64encode(whole[: len(whole) // 3 * 3])


def _unpacked(data: bytes, most: int) -> Iterator[bytes]:
    """Yield what is in a zip (as documents and workbooks are), gzip, git object, bzip2 or xz."""
    unpackers: dict[bytes, Any] = {
        b"\x1f\x8b": lambda: zlib.decompressobj(wbits=31),
        b"\x78": zlib.decompressobj,
        b"BZh": bz2.BZ2Decompressor,
        b"\xfd7zXZ": lzma.LZMADecompressor,
    }
    for start, unpacker in unpackers.items():
        if data.startswith(start):
            with suppress(*_NOT_PACKED):
                yield unpacker().decompress(data, most)
    if data.startswith(b"PK"):
        with suppress(*_NOT_PACKED, RuntimeError), zipfile.ZipFile(io.BytesIO(data)) as archive:
            for entry in archive.infolist():
                with suppress(*_NOT_PACKED, RuntimeError), archive.open(entry) as file:
                    yield file.read(most)

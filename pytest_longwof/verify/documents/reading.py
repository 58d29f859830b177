"""Read a document as Markdown-like text: all that a reader can see in it, and no metadata."""

import csv
import hashlib
import io
import re
from importlib.util import find_spec
from pathlib import PurePosixPath

from pytest_longwof.core import files, limits
from pytest_longwof.core.errors import UnscoredError
from pytest_longwof.core.text import storable
from pytest_longwof.tasks.task import BINARY_DOCUMENTS, DOCUMENTS
from pytest_longwof.verify.documents import bounds, markup
from pytest_longwof.verify.documents.bounds import DocumentError, at_most

__all__ = ["DocumentError", "document_text", "is_document"]

_EXTRA = ("docx", "ironcalc", "jsonschema", "openpyxl", "pdfplumber", "pptx", "psutil")
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:[^\n]*+\n(?:[ -] [^\n]*+\n)*+)++---\n")
_REMEMBERED = 64
_read: dict[tuple[str, bytes], str | tuple[str, bounds.Fault]] = {}


def is_document(name: str) -> bool:
    return suffix(name) in DOCUMENTS


def suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def require_extra(subject: str) -> None:
    if not all(map(find_spec, _EXTRA)):
        remedy = "Run: pip install 'pytest-longwof[documents]'"
        raise UnscoredError(f"{subject} needs the libraries for documents. {remedy}")


def document_text(name: str, data: bytes) -> str:
    """Return the text of a file, in the format that its name ends in.

    Raises DocumentError where the file is at fault, and UnscoredError where we are.
    """
    if suffix(name) in BINARY_DOCUMENTS:
        require_extra(f"reading {name}")
    key = suffix(name), hashlib.sha256(data).digest()
    if (outcome := _read.get(key)) is None:
        try:
            outcome = _text(suffix(name), data)
        except DocumentError as error:
            outcome = str(error), error.kind
        for oldest in list(_read)[:-_REMEMBERED]:
            _read.pop(oldest, None)
        _read[key] = outcome
    if isinstance(outcome, str):
        return outcome
    raise DocumentError(f"{name} cannot be read: {outcome[0]}", outcome[1])


def _text(ending: str, data: bytes) -> str:
    at_most(len(data), limits.DOCUMENT_BYTES, "bytes")
    if ending not in DOCUMENTS:
        raise DocumentError(f"its name ends in none of {', '.join(DOCUMENTS)}")
    if not data:
        return ""
    if ending in BINARY_DOCUMENTS:
        from pytest_longwof.verify.documents.limited import read_in_process

        return read_in_process(ending, data)
    if not files.is_text(data):
        raise DocumentError("it is not text")
    text = storable(files.decode(data))
    at_most(len(text), limits.DOCUMENT_CHARS, "characters")
    if ending == ".csv":
        return _csv(text)
    return text if ending == ".json" else _without_comments(_FRONT_MATTER.sub("", text))


def _without_comments(text: str) -> str:
    first, *rest = text.split("<!--")
    return first + "".join(part.partition("-->")[2] if "-->" in part else part for part in rest)


def _csv(text: str) -> str:
    def rows(sample: str, separator: str) -> list[list[str]]:
        return list(csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True))

    def split_rows(separator: str) -> int:
        return sum(len(row) > 1 for row in rows(text[:20_000], separator))

    try:
        if declared := re.match(r'"?sep=([,;\t|])"?\n', text, re.I):
            found = rows(text[declared.end() :], declared[1])
        else:  # The comma comes last, as it also stands in the decimals of the others.
            found = rows(text, max("\t;|,", key=split_rows))
    except csv.Error as error:
        raise DocumentError(f"it is not CSV ({error})") from None
    at_most(sum(map(len, found)), limits.DOCUMENT_CELLS, "cells")
    return markup.blocks(markup.grid(row for row in found if any(map(str.strip, row)))) + "\n"

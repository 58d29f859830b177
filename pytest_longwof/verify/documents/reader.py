"""The program of the limited process: `reader FILE RESULT SECONDS` writes text and fault."""

import faulthandler
import json
import logging
import sys
import warnings
import zipfile
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from pytest_longwof.core import limits
from pytest_longwof.core.text import one_line, storable
from pytest_longwof.verify.documents.bounds import DocumentError, Fault, at_most

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def main(source: Path, result: Path, seconds: float) -> None:
    faulthandler.dump_traceback_later(seconds, exit=True)  # in case the watcher was killed
    warnings.simplefilter("ignore")
    logging.disable()
    # openpyxl loads numpy if it can, which takes longer than reading most workbooks.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    read = import_module(f"{__package__}.formats{source.suffix}").read
    result.touch()
    result.write_text(json.dumps(_outcome(read, source)), "utf-8")


def _outcome(read: Callable[[Path], str], source: Path) -> tuple[str, Fault | None]:
    try:
        if source.suffix != ".pdf":
            _check_archive(source)
        text = read(source)
        at_most(len(text), limits.DOCUMENT_CHARS, "characters")
    except DocumentError as error:
        return str(error), error.kind
    except MemoryError:
        return "it takes too much memory", "out of memory"
    except Exception as error:  # A damaged file can raise anything in its library.
        said = one_line(str(error).replace(str(source), "it") or type(error).__name__, 120)
        return f"it is not a sound {source.suffix[1:].upper()} file ({said})", "unreadable document"
    return storable(text) + "\n" if text else "", None


def _check_archive(source: Path) -> None:
    """zipfile never unpacks more than a member declares, so the declared sizes can be trusted."""
    with source.open("rb") as file:
        if file.read(4) == _COMPOUND_FILE:
            raise DocumentError("it has a password, or is in the Office format from before 2007")
        with zipfile.ZipFile(file) as archive:
            members = archive.infolist()
    at_most(len(members), limits.DOCUMENT_PARTS, "parts")
    at_most(sum(m.file_size for m in members), limits.DOCUMENT_UNPACKED_BYTES, "bytes unpacked")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]))

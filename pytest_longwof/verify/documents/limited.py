"""Read an untrusted file in a process of its own, and stop it at the limits of time and memory."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from pytest_longwof.core import limits
from pytest_longwof.core.errors import UnscoredError
from pytest_longwof.core.limits import MB
from pytest_longwof.core.text import one_line
from pytest_longwof.verify.documents.bounds import DocumentError

_READER = "pytest_longwof.verify.documents.reader"
_INHERITED = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME")  # and so no key
_PATIENCE = 10  # times the limit, on the clock
_GLANCE_SECONDS = 0.02


def read_in_process(ending: str, data: bytes) -> str:
    env = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    env["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
    try:
        with tempfile.TemporaryDirectory(prefix="longwof-", ignore_cleanup_errors=True) as folder:
            source, result, log = (Path(folder, n) for n in (f"in{ending}", "result", "log"))
            source.write_bytes(data)
            limit = str(limits.DOCUMENT_SECONDS * _PATIENCE)
            command = [sys.executable, "-P", "-m", _READER, str(source), str(result), limit]
            with log.open("wb") as out:
                process = subprocess.Popen(
                    command, env=env, stdin=subprocess.DEVNULL, stdout=out, stderr=out
                )
            _watch(process)
            if not result.exists():  # The reader makes it once its libraries are loaded.
                said = one_line(log.read_text("utf-8", "replace").strip().rpartition("\n")[2])
                raise UnscoredError(f"the reader of {ending} files did not start: {said}")
            written = result.read_text("utf-8")
    except OSError as error:
        raise UnscoredError(f"the reader of {ending} files cannot run: {error}") from None
    if process.returncode:
        raise DocumentError("it crashed the reader")
    text, fault = json.loads(written)
    if fault:
        raise DocumentError(text, fault)
    return str(text)


def _watch(process: subprocess.Popen[bytes]) -> None:
    """Looking from outside works on every system, which resource limits do not."""
    deadline = time.monotonic() + limits.DOCUMENT_SECONDS * _PATIENCE
    family: list[psutil.Process] = []
    try:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = family or [psutil.Process(process.pid)]
                if sys.platform == "win32":  # A virtual environment's python is a launcher there.
                    family[1:] = family[0].children()
                _hold_to_limits(family[-1])
            if time.monotonic() > deadline:
                raise UnscoredError("the machine was too busy to read a document. Run again.")
            with suppress(subprocess.TimeoutExpired):
                process.wait(_GLANCE_SECONDS)
    finally:
        for child in family[1:]:
            with suppress(psutil.Error):
                child.kill()
        process.kill()
        process.wait()


def _hold_to_limits(reader: psutil.Process) -> None:
    if reader.memory_info().rss > limits.DOCUMENT_MEMORY_BYTES:
        megabytes = limits.DOCUMENT_MEMORY_BYTES // MB
        raise DocumentError(f"it takes more than {megabytes:,} MB of memory", "out of memory")
    if sum(reader.cpu_times()[:2]) > limits.DOCUMENT_SECONDS:
        raise DocumentError(f"it takes more than {limits.DOCUMENT_SECONDS:g} s", "out of time")

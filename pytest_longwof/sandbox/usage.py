"""Measure a bubblewrap job from outside, for the limits that the kernel holds only per process."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from pytest_longwof.core.limits import KB

_RESIDENT = re.compile(rb"^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)", re.MULTILINE)
_SHARE = re.compile(rb"^(?:Pss_Anon|Pss_Shmem|SwapPss):\s*(\d+)", re.MULTILINE)


def processes(proc: Path) -> list[Path]:
    """Return the folder of each of the job's processes in the sandbox's own /proc."""
    return [proc / name for name in os.listdir(proc) if name.isdigit() and name != "1"]


def over_memory(folders: Iterable[Path], limit: int) -> bool:
    resident = {folder: _bytes(folder / "status", _RESIDENT) for folder in folders}
    if sum(resident.values()) <= limit:
        return False
    # That sum counts the pages that forks share once for each. The fair share is slow to read.
    return sum(_bytes(f / "smaps_rollup", _SHARE) or size for f, size in resident.items()) > limit


def _bytes(file: Path, fields: re.Pattern[bytes]) -> int:
    try:
        return sum(map(int, fields.findall(file.read_bytes()))) * KB
    except OSError:
        return 0


def full(folder: Path, entries: int) -> bool:
    """Tell whether a tmpfs has no room left, or holds more than so many entries."""
    status = os.statvfs(folder)
    return status.f_bavail == 0 or status.f_files - status.f_ffree > entries + 1

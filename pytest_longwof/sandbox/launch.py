"""The variables and the shell line that start a job's command, alike in every sandbox."""

import shlex
from collections.abc import Mapping, Sequence

VARIABLES = {
    "LANG": "C.UTF-8",
    "TZ": "UTC",
    "USER": "sandbox",
    "PYTHONUTF8": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
    # Each thread of a numeric library reserves memory and counts as a process.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "2",
}


def exec_line(command: Sequence[str], variables: Mapping[str, str]) -> bytes:
    """Return shell code that becomes the command, or ends with 127 if there is none such."""
    if "=" in command[0]:  # env would take it for one more variable
        command = ["/bin/sh", "-c", 'exec "$@"', "sh", *command]
    settings = [f"{name}={value}" for name, value in variables.items()]
    line = shlex.join(["exec", "env", "-i", "--", *settings, *command])
    return line.encode("utf-8", "replace") + b"\n"

"""Verify deliverables for a tool, through the same pytest run that verifies a user's."""

import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from pytest_longwof.core.errors import LongwofError
from pytest_longwof.core.options import Options
from pytest_longwof.core.records import Reply, Result
from pytest_longwof.core.settings import Settings
from pytest_longwof.runs.folder import RunFolder
from pytest_longwof.tasks.task import Task

_PROGRAMS_PER_WORKER = 8  # below this, starting a worker takes longer than it saves


def verify(deliverables: Sequence[tuple[Task, Reply]], options: Options) -> list[Result]:
    """Return a result for each, in order. A task may come any number of times.

    Each call starts pytest, so verify in batches. The results' blobs are not kept.
    """
    if not deliverables:
        return []
    repeats: Counter[str] = Counter()
    rows: list[dict[str, Any]] = []
    for task, reply in deliverables:
        said = {"reply": reply.text, "files": reply.files, "finish_reason": reply.finish_reason}
        rows.append({"task": task.id, "repeat": repeats[task.id], **said})
        repeats[task.id] += 1
    programs = sum(task.needs_sandbox for task, _ in deliverables)
    workers = min(os.cpu_count() or 1, programs // _PROGRAMS_PER_WORKER)
    with tempfile.TemporaryDirectory(prefix="longwof-") as scratch:
        replies, run, listed = (Path(scratch, name) for name in ("replies.jsonl", "run", "args"))
        replies.write_bytes(msgspec.json.Encoder().encode_lines(rows))
        arguments = [
            *dict.fromkeys(str(task.path) for task, _ in deliverables),
            f"--longwof-model=replay/{replies}",
            f"--longwof-repeats={max(repeats.values())}",
            f"--longwof-sandbox={options.sandbox}",
            f"--longwof-run={run}",
            f"--numprocesses={workers if workers > 1 else 0}",
        ]
        listed.write_text("\n".join(arguments), "utf-8")
        _pytest(listed, options)
        found = {(t.task, t.repeat): result for t, result in RunFolder(run).results.items()}
    return [found[row["task"], row["repeat"]] for row in rows]


def _pytest(arguments: Path, options: Options) -> None:
    keys = Settings(options).secrets.names
    env = {n: v for n, v in os.environ.items() if n not in keys and n != "PYTEST_ADDOPTS"}
    # The project's own `addopts`, such as -x or a model, are not meant for this run.
    command = [sys.executable, "-m", "pytest", "-q", "-o", "addopts=", "-p", "no:cacheprovider"]
    ended = subprocess.run(
        [*command, f"@{arguments}"],
        cwd=options.cwd,
        env=env | {"PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if ended.returncode not in (0, 1):
        said = ended.stderr.strip().removeprefix("ERROR: ") or ended.stdout.strip()[-2000:]
        raise LongwofError(said)

"""Tell task folders from others. Every pytest run imports this, so it imports little."""

import os
from collections.abc import Iterator
from pathlib import Path

MANIFESTS = ("task.yaml", "task.yml")


def _names(folder: Path) -> set[str]:
    try:
        return {name.lower() for name in os.listdir(folder)}
    except OSError:
        return set()


def is_task(folder: Path) -> bool:
    names = _names(folder)
    return "task.md" in names and not names.isdisjoint(MANIFESTS)


def is_meant_as_task(folder: Path) -> bool:
    """Also true where one of the two files is missing, which loading then reports."""
    names = _names(folder)
    return "task.md" in names or not names.isdisjoint(MANIFESTS)


def enclosing_task(path: Path) -> Path | None:
    """Return the outermost task folder that is or holds a path."""
    return next((p for p in (*reversed(path.parents), path) if is_task(p)), None)


def task_folders(path: Path) -> Iterator[Path]:
    """Yield the folders meant as tasks at or below a path, in order. A task holds no other."""
    if is_meant_as_task(path):
        yield path
    elif path.is_dir():
        for entry in sorted(path.iterdir()):
            if entry.is_dir() and not entry.name.startswith("."):
                yield from task_folders(entry)

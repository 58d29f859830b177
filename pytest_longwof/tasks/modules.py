"""Import a task's own trusted code. Each task has a package, as many share their file names."""

import hashlib
import importlib
import sys
from pathlib import Path
from types import ModuleType


def package_of(folder: Path) -> str:
    return f"longwof_task_{hashlib.sha256(bytes(folder)).hexdigest()[:16]}"


def import_from_task(folder: Path, name: str) -> ModuleType:
    package = package_of(folder)
    if package not in sys.modules:
        sys.modules[package] = ModuleType(package)
        sys.modules[package].__path__ = [str(folder)]
    return importlib.import_module(f"{package}.{name}")


def forget_tasks() -> None:
    """A later run in this process, as in an IDE, must see an edited verifier."""
    for name in [name for name in sys.modules if name.startswith("longwof_task_")]:
        del sys.modules[name]

"""Write families out: their siblings as a new project, or their own tasks in place."""

import multiprocessing
import os
import shutil
import signal
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from pytest_longwof.authoring.expanding import OWN_SEED, generator_of, make_sibling, sibling_id
from pytest_longwof.authoring.folders import new_folder, write_folder
from pytest_longwof.core import files
from pytest_longwof.core.errors import LongwofError
from pytest_longwof.core.options import Options
from pytest_longwof.guidance.conditions import WITH_GENE, WITH_SKILL
from pytest_longwof.guidance.guidance import MissingGuidanceError
from pytest_longwof.guidance.library import Library
from pytest_longwof.tasks.loading import load_task
from pytest_longwof.tasks.task import Task
from pytest_longwof.verify.declared import validate_declared

T = TypeVar("T")


def write_project(families: Sequence[Task], seed: str, out: Path, options: Options) -> int:
    """Write `tasks/`, `skills/` and `genes/` in a new folder, and return the number of tasks."""
    library = Library(options)
    with new_folder(out) as draft:
        made = _for_each(partial(_write_siblings, seed=seed, root=draft / "tasks"), families)
        for family, siblings in zip(families, made, strict=True):
            for manifest in {each.manifest.skills: each.manifest for each in siblings}.values():
                for name, path in _guidance(replace(family, manifest=manifest), library):
                    if path.is_dir():
                        write_folder(draft / name, files.read_folder(path))
                    else:
                        write_folder(draft, {name: path.read_bytes()})
    return sum(map(len, made))


def own_tasks(families: Sequence[Task]) -> list[dict[str, bytes]]:
    """Return what each family's generator writes as the family's own task."""
    return _for_each(_own_task, families)


def rewrite(family: Task, content: dict[str, bytes], attic: Path) -> list[str]:
    """Put a family's own task in place. Files that it no longer has go to `attic`, and are named.

    Only the folders that the generator writes in are tidied.
    """
    folders = {name.partition("/")[0] for name in content if "/" in name}
    found = (f"{top}/{n}" for top in sorted(folders) for n in files.list_files(family.path / top))
    stale = [name for name in found if name not in content]
    for name in stale:
        (attic / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(family.path / name, attic / name)
        with suppress(OSError):
            shutil.rmtree((family.path / name).with_name("__pycache__"), ignore_errors=True)
            os.removedirs((family.path / name).parent)
    own = {"task.yaml": family.manifest_path, "task.md": family.spec_path}
    for name, data in content.items():
        path = own.get(name, family.path / name)
        if not path.is_file() or path.read_bytes() != data:
            files.write_atomically(path, data)
    return stale


def _for_each(work: Callable[[Task], T], families: Sequence[Task]) -> list[T]:
    """Generators run in fresh processes, whose fixed hash seed gives sets the same order."""
    workers = max(1, min(len(families), os.cpu_count() or 1))
    before = os.environ.get("PYTHONHASHSEED")
    os.environ["PYTHONHASHSEED"] = "0"
    try:
        with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start) as pool:
            return list(pool.map(work, families))
    except BrokenExecutor:
        raise LongwofError(
            "a generator ended its process. Expand one family at a time to find it."
        ) from None
    finally:
        del os.environ["PYTHONHASHSEED"]
        os.environ.update({} if before is None else {"PYTHONHASHSEED": before})


def _start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # no traceback from each process on a Ctrl-C


def _write_siblings(family: Task, seed: str, root: Path) -> list[Task]:
    siblings = []
    for index in range(family.manifest.siblings):
        folder = root / family.manifest.track / sibling_id(family, index)
        siblings.append(_written(family, folder, make_sibling(family, seed, index)))
    return siblings


def _own_task(family: Task) -> dict[str, bytes]:
    content = make_sibling(family, OWN_SEED, 0)
    with tempfile.TemporaryDirectory(prefix="longwof-") as scratch:
        _written(family, Path(scratch, family.id), content)
    return content


def _written(family: Task, folder: Path, content: dict[str, bytes]) -> Task:
    try:
        write_folder(folder, content)
        validate_declared(task := load_task(folder))
    except (LongwofError, FileExistsError, NotADirectoryError, IsADirectoryError) as error:
        said = str(error).replace(str(folder), folder.name)
        raise LongwofError(f"{generator_of(family)}: wrote an unsound task. {said}") from None
    return task


def _guidance(family: Task, library: Library) -> Iterator[tuple[str, Path]]:
    """Yield the family's Skills and Genes, with the names under which its siblings find them."""
    homes = {f"{WITH_GENE}_{author}": f"genes/{author}" for author in library.authors(family)}
    for condition, home in ({WITH_SKILL: "skills"} | homes).items():
        with suppress(MissingGuidanceError):
            guidance = library.guidance(family, "", condition)
            assert guidance is not None
            is_own = guidance.origin.scope == "task" and family.id != family.family
            for path in guidance.paths:
                as_family = family.family + ("" if path.is_dir() else path.suffix)
                yield f"{home}/{as_family if is_own else path.name}", path

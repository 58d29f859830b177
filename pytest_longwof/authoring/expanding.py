"""Run a family's generator, to make the files of one sibling."""

import random
import traceback
from pathlib import Path

import yaml

from pytest_longwof.authoring.sibling import Sibling
from pytest_longwof.core import files, parsing
from pytest_longwof.core.errors import LongwofError
from pytest_longwof.tasks.modules import import_from_task
from pytest_longwof.tasks.task import Task

OWN_SEED = "family"
"""The seed of the one sibling that a family's own folder shows."""


def generator_of(task: Task) -> Path:
    return task.path / "generator" / "generate.py"


def sibling_id(family: Task, index: int) -> str:
    return f"{family.id}_{index + 1:03}"


def make_sibling(family: Task, seed: str, index: int) -> dict[str, bytes]:
    """Return the files of one sibling. It has the family's verifier unless it writes its own."""
    sibling = Sibling(family, seed, index)
    for path in sorted(family.path.glob("*.py")):
        sibling.copy(path.name)
    if dockerfile := files.inside_name(family.manifest.environment.dockerfile or ""):
        sibling.copy(dockerfile)
    try:
        generate = import_from_task(family.path, "generator.generate").generate
        random.seed(f"{seed}/{family.id}/{index}/stray")  # for a library that draws from it
        generate(sibling)
        manifest = parsing.lower_keys(parsing.read_yaml(family.manifest_path, as_text=True))
        manifest |= {"family": family.family} | sibling.manifest
        if seed != OWN_SEED:
            manifest.pop("siblings", None)
        sibling.write("task.yaml", dump_manifest(manifest))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename).is_relative_to(family.path)]
        where = f"{own[-1].filename}, line {own[-1].lineno}" if own else generator_of(family)
        raise LongwofError(
            f"{where}: {type(error).__name__}: {error} (seed {seed}, index {index}). "
            "Mend the generator."
        ) from None
    if any(name.lower().startswith("generator/") for name in sibling.files):
        raise LongwofError(f"{generator_of(family)}: writes into generator/. Write elsewhere.")
    return sibling.files


class _TextDumper(yaml.SafeDumper):
    """Manifests are read as text, so no value needs quotes for looking like a number."""

    yaml_implicit_resolvers = {}  # noqa: RUF012 (PyYAML's own attribute)

    def ignore_aliases(self, data: object) -> bool:
        return True


_TextDumper.add_representer(tuple, _TextDumper.represent_list)
for _kind in (int, float):
    _TextDumper.add_representer(_kind, lambda dumper, value: dumper.represent_str(str(value)))


def dump_manifest(manifest: dict[str, object]) -> str:
    return yaml.dump(manifest, Dumper=_TextDumper, sort_keys=False, allow_unicode=True, width=100)

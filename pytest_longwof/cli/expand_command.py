"""`longwof expand`: write the siblings of task families."""

import argparse
import shutil
from pathlib import Path

from pytest_longwof.authoring import expanding
from pytest_longwof.cli.arguments import add_tasks, options_from, tasks_from
from pytest_longwof.core.errors import LongwofError
from pytest_longwof.core.text import count


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_tasks(parser)
    parser.add_argument("--seed", metavar="S", default="1", help="any text (default: 1)")
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("--out", type=Path, metavar="DIR", help="a new or empty folder")
    where.add_argument(
        "--in-place",
        action="store_true",
        help="instead, rewrite each family's own task from its generator",
    )


def run(arguments: argparse.Namespace) -> int:
    tasks = tasks_from(arguments, options_from(arguments))
    families = [task for task in tasks if expanding.generator_of(task).is_file()]
    if arguments.in_place:
        for family in families:
            content = expanding.make_sibling(family, expanding.OWN_SEED, 0)
            for name in {name.partition("/")[0] for name in content if "/" in name}:
                shutil.rmtree(family.path / name, ignore_errors=True)
            expanding.write_folder(family.path, content)
        return 0
    if arguments.out.exists() and any(arguments.out.iterdir()):
        raise LongwofError(f"{arguments.out}: is not empty. Name a new folder.")
    for family in families:
        for index in range(family.manifest.siblings):
            folder = arguments.out / "tasks" / family.manifest.track
            content = expanding.make_sibling(family, arguments.seed, index)
            expanding.write_folder(folder / expanding.sibling_id(family, index), content)
    made = sum(family.manifest.siblings for family in families)
    print(f"{count(len(families), 'family', 'families')}, {count(made, 'task')}")
    return 0

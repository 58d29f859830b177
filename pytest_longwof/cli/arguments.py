"""The arguments that commands share with each other and with pytest."""

import argparse
from pathlib import Path

from pytest_longwof.core import project
from pytest_longwof.core.flags import FLAGS
from pytest_longwof.core.options import Options, parse_options
from pytest_longwof.tasks.loading import load_tasks
from pytest_longwof.tasks.task import Task
from pytest_longwof.verify.declared import validate_declared


def add_flags(parser: argparse.ArgumentParser, *names: str) -> None:
    for name in names:
        flag = FLAGS[name]
        action = "append" if flag.many else "store"
        parser.add_argument(f"--{name}", action=action, metavar=flag.metavar, help=flag.help)


def add_tasks(parser: argparse.ArgumentParser) -> None:
    purpose = "task folders, or folders above them (default: the task root)"
    parser.add_argument("tasks", nargs="*", type=Path, metavar="TASKS", help=purpose)


def options_from(arguments: argparse.Namespace) -> Options:
    cwd = Path.cwd()
    given = vars(arguments)
    named = [path.resolve() for path in given.get("tasks", ())]
    root = project.task_root(cwd, *project.find_ini(cwd), named)
    return parse_options(lambda name: given.get(name.replace("-", "_")), "--", cwd, root)


def tasks_from(arguments: argparse.Namespace, options: Options) -> list[Task]:
    tasks = load_tasks(arguments.tasks or [options.task_root])
    for task in tasks:
        validate_declared(task)
    return tasks

"""`longwof check`: the admission gate."""

import argparse

from pytest_longwof.authoring.admission import find_faults, load_sound
from pytest_longwof.cli.arguments import add_flags, add_tasks, options_from
from pytest_longwof.core.text import count, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_tasks(parser)
    add_flags(parser, "sandbox", "skills", "genes")


def run(arguments: argparse.Namespace) -> int:
    options = options_from(arguments)
    tasks, faults = load_sound(arguments.tasks or [options.task_root])
    total = len(tasks) + len(faults)
    faults += find_faults(tasks, options)
    for fault in sorted(faults, key=lambda fault: fault.task):
        print(printable(str(fault)))
    admitted = total - len({fault.task for fault in faults})
    print(f"{admitted:,} of {count(total, 'task')} admitted")
    return 1 if faults else 0

"""`longwof prompts`: write each trial's prompt and public files, to be answered elsewhere."""

import argparse
import json
import re
import shlex
from dataclasses import replace
from pathlib import Path

from pytest_longwof.authoring.handout import write_handout
from pytest_longwof.cli.arguments import add_flags, add_tasks, options_from, tasks_from
from pytest_longwof.core.errors import LongwofError
from pytest_longwof.core.text import count, printable
from pytest_longwof.guidance.conditions import expand_conditions
from pytest_longwof.runs import plan


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_tasks(parser)
    purpose = "a new or empty folder (default: prompts)"
    parser.add_argument("--out", type=Path, default=Path("prompts"), metavar="DIR", help=purpose)
    purpose = "what reports are to call the agent"
    parser.add_argument("--label", metavar="NAME", help=purpose)
    add_flags(parser, "condition", "repeats", "skills", "genes")


def run(arguments: argparse.Namespace) -> int:
    options, label, out = options_from(arguments), arguments.label, arguments.out
    options = replace(options, conditions=expand_conditions(options.conditions))
    if label is not None and not re.fullmatch(r"\w[\w.-]*", label):
        raise LongwofError(f"--label {label}: use letters, digits, dots, _ and - only.")
    replay = f"replay/{(out / 'replies').as_posix()}"
    entries = write_handout(tasks_from(arguments, options), options, label or replay, out)
    written = sum(entry.order is not None for entry in entries)
    lines = [f"{count(written, 'prompt')} in {out / 'prompts'}, and in {out / 'prompts.jsonl'}"]
    lines += plan.notes(entries, [])[1:]
    lines.append(f"Save what comes back in the empty folders of {out / 'replies'}.")
    if label:
        path = json.dumps(f"replay/{(out.resolve() / 'replies').as_posix()}", ensure_ascii=False)
        lines += ["Put this under `models:` in longwof.yaml:", f"  {json.dumps(label)}: {path}"]
    command = ["pytest", *map(str, arguments.tasks), f"--longwof-model={label or replay}"]
    for name in ("condition", "repeats", "skills", "genes"):
        if typed := getattr(arguments, name):
            command.append(f"--longwof-{name}={','.join(typed) if name == 'condition' else typed}")
    print(printable("\n".join([*lines, f"Then run: {shlex.join(command)}"])))
    return 0 if written == len(entries) else 1

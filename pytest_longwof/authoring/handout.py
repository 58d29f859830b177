"""Write the prompts of trials, for an agent that has only a web page or a batch API."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from pytest_longwof.authoring.folders import UNCOLLECTED, new_folder, write_folder
from pytest_longwof.core import files
from pytest_longwof.core.options import Options
from pytest_longwof.core.records import Trial
from pytest_longwof.core.settings import ModelSettings
from pytest_longwof.models.replay import ReplayModel
from pytest_longwof.runs.plan import Entry, place_orders
from pytest_longwof.tasks.task import Task


def write_handout(tasks: Sequence[Task], options: Options, label: str, out: Path) -> list[Entry]:
    """Trials are planned as a run plans them. One that is `unscored` gets no prompt."""
    entries = [
        Entry(Trial(task.id, label, condition, repeat), task, 0, 0)
        for task in tasks
        for condition in options.conditions
        for repeat in range(options.repeats)
    ]
    entries = place_orders(entries, options, {label: ReplayModel(ModelSettings(label))})
    requests = [entry.order.request for entry in entries if entry.order]
    with new_folder(out) as draft, (draft / "prompts.jsonl").open("wb") as rows:
        write_folder(draft, UNCOLLECTED)
        for task in dict.fromkeys(request.task for request in requests):
            write_folder(draft / "prompts" / task.id / "data", files.read_folder(task.data))
        for request in requests:
            trial = request.trial
            row = {"task": trial.task, "condition": trial.condition, "repeat": trial.repeat}
            rows.write(msgspec.json.encode(row | {"prompt": request.text}) + b"\n")
            name = f"{trial.task}/{trial.condition}"
            write_folder(draft / "prompts", {f"{name}.md": request.text.encode()})
            repeat = str(trial.repeat) if options.repeats > 1 else ""
            (draft / "replies" / name / repeat).mkdir(parents=True)
    return entries

"""All that a rater is shown of a task and of a deliverable. The page and the sheets share it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath

from pytest_longwof.core import files
from pytest_longwof.core.errors import LongwofError
from pytest_longwof.core.text import storable
from pytest_longwof.core.thinking import without_thinking
from pytest_longwof.grading import metadata
from pytest_longwof.grading.desk import Desk, Item
from pytest_longwof.grading.masking import Mask, name_mask, without_file_names
from pytest_longwof.prompts.reply_files import write_files
from pytest_longwof.runs.handed_in import is_real
from pytest_longwof.tasks.folders import is_task, task_folders
from pytest_longwof.tasks.loading import load_task
from pytest_longwof.tasks.task import Task
from pytest_longwof.verify.documents.reading import DocumentError, document_text, is_document

_REMEMBERED = 8
# Any other text goes out as .txt, or a browser, a spreadsheet or the desktop might run it.
_INERT = (".md", ".txt", ".json")


@dataclass(frozen=True)
class Exhibit:
    name: str
    text: str
    """Markdown if `is_prose`, else text to show as it is."""
    is_prose: bool = True
    data: bytes | None = None
    """The file to offer."""
    note: str | None = None


@dataclass(frozen=True)
class Brief:
    spec: str
    notes: str | None
    inputs: Sequence[Exhibit]


@dataclass(frozen=True)
class Work:
    files: Sequence[Exhibit]
    reply: str
    missing: Sequence[str]


class Exhibits:
    def __init__(self, desk: Desk, root: Path, is_root_given: bool) -> None:
        self._desk = desk
        self.tasks = _find_tasks(desk, root, is_root_given)
        self.brief = lru_cache(_REMEMBERED)(self._brief)
        self.work = lru_cache(_REMEMBERED)(self._work)

    def warnings(self) -> list[str]:
        items = self._desk.items.values()
        edited = {i.task for i in items if i.result.spec_hash != self.tasks[i.task].spec_hash}
        return [f"{task} was edited after the run; raters see it as it is now" for task in edited]

    def _brief(self, task_id: str) -> Brief:
        task = self.tasks[task_id]
        notes = files.child(task.path, "notes.md")
        inputs = [
            Exhibit(name, text, is_prose, data, note)
            for name, data in files.read_folder(task.data).items()
            for text, is_prose, note in [_read(name, data)]
        ]
        return Brief(task.spec(), files.read_text(notes) if notes else None, inputs)

    def _work(self, code: str) -> Work:
        item = self._desk.items[code]
        brief = self.brief(item.task)
        # A name that the task asks for tells nothing, and a rater would miss it.
        due = {*self.tasks[item.task].manifest.files, *re.findall(r"[\w/-]+\.\w+", brief.spec)}
        said = [brief.spec, *(f"{each.name}\n{each.text}" for each in brief.inputs)]
        mask = name_mask(self._desk.trials, "\n".join(said))
        text, handed_in = _stored(item)
        # By content where the name is the agent's own, as even the order of names could tell.
        names = sorted(
            handed_in, key=lambda n: (n not in due, n if n in due else item.result.files[n])
        )
        shown = [
            _blind(name if name in due else f"file-{place}{_ending(name)}", handed_in[name], mask)
            for place, name in enumerate(names, 1)
        ]
        reply = "" if text == write_files(handed_in) else without_thinking(text)
        for name, exhibit in zip(names, shown, strict=True):
            if name not in due and "." in name:
                reply = reply.replace(name, exhibit.name)
        public = [*due, *(each.name for each in (*brief.inputs, *shown))]
        return Work(
            shown, mask(without_file_names(reply, public)).strip(), item.result.missing_files
        )


def _stored(item: Item) -> tuple[str, dict[str, bytes]]:
    folder, result = item.folders[0], item.result
    if result.reply is None or result.reply not in folder:
        raise LongwofError(f"{folder.path}: the reply of {item.code} is gone. Run pytest again.")
    handed_in = {name: folder.blob(blob) for name, blob in result.files.items()}
    return folder.stored(result.reply).reply.text, handed_in


def _ending(name: str) -> str:
    ending = PurePosixPath(name).suffix.lower()
    return ending if ending[1:].isalnum() and len(ending) <= 5 else ""


def _read(name: str, data: bytes) -> tuple[str, bool, str | None]:
    """Return a file's text, whether that is Markdown, and why there is none."""
    if is_document(name) and is_real(name, data) and _ending(name) != ".json":
        try:
            return document_text(name, data), True, None
        except DocumentError as error:  # its message may quote the file
            return "", True, f"It cannot be shown: {error.kind}."
    if files.is_text(data):
        return storable(files.decode(data)), not is_real(name, data), None
    return "", True, "It holds no text to show."


def _blind(name: str, data: bytes, mask: Mask) -> Exhibit:
    text, is_prose, note = _read(name, data)
    text, ending = mask(text), _ending(name)
    if files.is_text(data):
        if not is_real(name, data):
            note = f"This is plain text, and no real {ending} file."
        source = mask(storable(files.decode(data))) if ending == ".csv" else text
        return Exhibit(
            name + ".txt" * (ending not in _INERT), text, is_prose, source.encode(), note
        )
    copy = None if note and is_document(name) else metadata.stripped(ending, data, mask)
    if copy is None:
        note = f"{note or ''} The file is withheld, as its metadata cannot be taken out.".strip()
    return Exhibit(name, text, is_prose, copy, note)


def _find_tasks(desk: Desk, root: Path, is_root_given: bool) -> dict[str, Task]:
    """Look where the run found a task, and in the task root; a root that was named comes first."""
    below = {folder.name: folder for folder in task_folders(root.resolve())}
    tasks = {}
    for item in desk.items.values():
        if item.task not in tasks:
            way = item.result.task_path
            places = [(item.folders[0].path / way).resolve() if way else None, below.get(item.task)]
            found = [p for p in (places[::-1] if is_root_given else places) if p and is_task(p)]
            if not found:
                raise LongwofError(
                    f"the task '{item.task}' is not where it was, nor in {root}. "
                    "Name the folder that holds it with --tasks."
                )
            tasks[item.task] = load_task(found[0])
    return tasks

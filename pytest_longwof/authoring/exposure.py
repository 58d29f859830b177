"""Find what a task's public part gives away of its hidden part."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from pytest_longwof.core import files
from pytest_longwof.tasks.manifest import Answer
from pytest_longwof.tasks.task import Task

_TELLING_CHARS = 40  # anything shorter, such as a header or `[]`, recurs by chance
_GOLD = re.compile(r"_?(expected|gold|stdout)", re.IGNORECASE)


def exposed(task: Task) -> Iterator[str]:
    """Hidden inputs may repeat public ones, and a reference may keep the given files unchanged."""
    given = _texts(task.data)
    public = " ".join([_squeeze(task.spec()), *given.values()])
    given_names = {PurePosixPath(name).name for name in given}
    hidden, reference = _texts(task.hidden), _texts(task.reference)
    secrets: dict[str, list[str]] = {"reference/": list(reference.values())}
    for path in task.verifiers:
        secrets[path.name] = [_squeeze(files.read_text(path))]
    for folder, texts in (("reference", reference), ("hidden", hidden)):
        for name, text in texts.items():
            parts = name.split("/")
            if folder == "hidden" and any(_GOLD.match(part) for part in parts):
                secrets.setdefault(f"the gold of hidden/{parts[0]}", []).append(text)
            elif parts[-1] not in given_names and (folder == "reference" or name.endswith(".py")):
                secrets[f"{folder}/{name}"] = [text]
    if len(reference) == 1:
        secrets.pop(f"reference/{next(iter(reference))}", None)
    for what, secret in secrets.items():
        if sum(map(len, secret)) >= _TELLING_CHARS and _is_in(secret, public, what):
            yield f"{what} stands in task.md or data/. Take it out there."
    if task.manifest.answer and _states(task.manifest.answer, public):
        yield "the answer stands in task.md or data/. Show the form with a placeholder."


def _is_in(texts: list[str], public: str, what: str) -> bool:
    # The gold of an empty input is little more than the headers, which the specification names.
    has_rows = not what.startswith("the gold") or any(" " in text for text in texts)
    return has_rows and all(text in public for text in texts)


def _states(answer: Answer, public: str) -> bool:
    def is_shown(value: str) -> bool:
        pattern = rf"\banswer\W{{0,2}}(?::|=| is)[\s*`]*{re.escape(value)}(?![\w/-]|[.,]\d)"
        return bool(re.search(pattern, public, re.IGNORECASE))

    others = [choice for choice in answer.choices if choice != answer.value]
    return is_shown(answer.value) and not (others and all(map(is_shown, others)))


def _texts(folder: Path) -> dict[str, str]:
    content = files.read_folder(folder).items()
    return {name: _squeeze(files.decode(data)) for name, data in content if files.is_text(data)}


def _squeeze(text: str) -> str:
    return " ".join(text.split())

"""What a task shows and what it hides, as text. Each part is read only when it is asked for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pytest_longwof.core import files, limits
from pytest_longwof.guidance.leaks.numbers import Number, read_numbers, values_in
from pytest_longwof.guidance.leaks.suspect import plain
from pytest_longwof.tasks.task import Task


@dataclass(frozen=True)
class Source:
    name: str
    text: str

    @cached_property
    def values(self) -> set[float]:
        return values_in(self.text)

    @cached_property
    def lower(self) -> str:
        return self.text.lower()

    def place(self, position: int) -> str:
        line = self.text.count("\n", 0, position) + 1
        return f"{self.name}:{line}"


class Sources:
    def __init__(self, task: Task) -> None:
        self.task = task

    @cached_property
    def spec(self) -> str:
        """`task.md`, with what the prompt says of how to hand in."""
        task, answer = self.task, self.task.manifest.answer
        told = (*answer.choices, str(answer.analysis_max_words or "")) if answer else ()
        return plain("\n".join([task.spec(), task.id, task.family, *task.manifest.files, *told]))

    @cached_property
    def spec_words(self) -> set[str]:
        return set(re.findall(r"[a-z]+", self.task.spec()))

    @cached_property
    def public(self) -> str:
        return "\n".join([self.spec, *(f"{each.name}\n{each.text}" for each in self._data)])

    @cached_property
    def code(self) -> list[Source]:
        """What an author wrote, where every value was chosen: verifier, manifest, reference."""
        task = self.task
        paths = [*sorted(task.path.glob("*.py")), task.manifest_path]
        return self._read([*paths, *files.list_files(task.reference).values()])

    @cached_property
    def hidden(self) -> list[Source]:
        """Inputs, gold and the generator, which hold so many values that some match by chance."""
        folders = (self.task.hidden, self.task.path / "generator")
        return self._read(path for each in folders for path in files.list_files(each).values())

    def shows(self, number: Number) -> bool:
        return number.value in self._spec_values or any(
            number.value in each.values for each in self._data
        )

    def shows_word(self, word: str) -> bool:
        return word.lower() in self._spec_lower or word.lower() in self._public_lower

    @cached_property
    def _data(self) -> list[Source]:
        return self._read(files.list_files(self.task.data).values())

    @cached_property
    def _spec_lower(self) -> str:
        return self.spec.lower()

    @cached_property
    def _public_lower(self) -> str:
        return self.public.lower()

    @cached_property
    def _spec_values(self) -> set[float]:
        return values_in(self.spec) | {number.value for number in read_numbers(self.spec)}

    def _read(self, paths: Iterable[Path]) -> list[Source]:
        return [
            Source(path.relative_to(self.task.path).as_posix(), plain(read_start(path)))
            for path in paths
        ]


def read_start(path: Path) -> str:
    """Return a file's text up to the limit, or nothing for a binary format."""
    with path.open("rb") as file:
        data = file.read(min(path.stat().st_size, limits.TEXT_BYTES))
    return files.decode(data) if files.is_text(data) else ""


def whole_word(word: str) -> re.Pattern[str]:
    """Match a name in any letter case, with any mark or none between its parts."""
    parts = re.findall(r"[^\W\d_]+|\d+|[^\w\s-]", word) or [word]
    return re.compile(r"(?<!\w)" + r"[\s_-]?".join(map(re.escape, parts)) + r"(?!\w)", re.I)

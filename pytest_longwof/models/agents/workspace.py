"""The files that an agent is given, and those of its own that it hands in."""

import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

import msgspec

from pytest_longwof.core import files, limits, parsing
from pytest_longwof.core.errors import LongwofError
from pytest_longwof.core.text import one_line
from pytest_longwof.sandbox.protocol import Tree
from pytest_longwof.tasks.manifest import Environment
from pytest_longwof.tasks.task import Task

SKILL_HOMES: tuple[str, ...] = (
    ".claude/skills",
    ".agents/skills",
    ".codex/skills",
    ".gemini/skills",
)
_DESCRIPTION_CHARS = 1024  # the most that the Agent Skills format allows
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)\n---[ \t]*(?:\n|\Z)", re.S)


@dataclass(frozen=True)
class Skill:
    """A Skill's whole folder."""

    folder: str
    name: str
    description: str
    body: str
    """`SKILL.md` without its front matter."""
    content: dict[str, bytes]
    hash: str

    @classmethod
    def at(cls, path: Path, run: Path) -> "Skill":
        if path.is_file():
            folder = path.parent.name if path.name.lower() == "skill.md" else path.stem
            content = {"SKILL.md": files.read_bytes(path, limits.TEXT_BYTES)}
        else:
            # Someone who tries a Skill from inside its folder has run folders there.
            folder, content = path.name, {}
            for name, data in files.read_folder(path).items():
                if not (name.startswith(".longwof/") or (path / name).is_relative_to(run)):
                    content["SKILL.md" if name.lower() == "skill.md" else name] = data
        text = files.decode(content.get("SKILL.md", b""))
        front = _FRONT_MATTER.match(text)
        fields = _fields(front[1]) if front else {}
        return cls(
            folder,
            one_line(fields.get("name") or folder),
            one_line(fields.get("description", ""), _DESCRIPTION_CHARS),
            text[front.end() :] if front else text,
            content,
            _hash(content),
        )


def _fields(front: str) -> dict[str, str]:
    """Real Skills break YAML, mostly with a colon in their description."""
    with suppress(LongwofError):
        parsed = parsing.lower_keys(parsing.parse_yaml(front, "", as_text=True))
        if isinstance(parsed, dict):
            return {key: value for key, value in parsed.items() if isinstance(value, str)}
    return {key.lower(): value for key, value in re.findall(r"^(\w+): *(.+)", front, re.M)}


@dataclass(frozen=True)
class Workspace:
    task: Task
    given: Tree
    skills: Sequence[Skill] = ()

    @classmethod
    def empty(cls, task: Task) -> "Workspace":
        return cls(task, Tree())

    @classmethod
    def laid(cls, task: Task, skills: Sequence[Skill], homes: Sequence[str]) -> "Workspace":
        content = {f"data/{name}": data for name, data in files.read_folder(task.data).items()}
        content["task.md"] = task.spec().encode()
        for home in homes:
            for skill in skills:
                content |= {f"{home}/{skill.folder}/{n}": d for n, d in skill.content.items()}
        programs = (name for name, data in content.items() if data.startswith((b"#!", b"\x7fELF")))
        return cls(task, Tree(content, frozenset(programs)), skills)

    def deliverable(self, left: Tree) -> dict[str, bytes]:
        """Return what an agent left, less the given files, of which checks get their own copy."""
        given = self.given.files
        return {
            name: data
            for name, data in sorted(left.files.items())
            if name not in given or (data != given[name] and self._is_due(name))
        }

    def is_too_full(self, tree: Tree) -> bool:
        own = self.deliverable(tree)
        return len(own) > limits.FOLDER_FILES or sum(map(len, own.values())) > limits.FOLDER_BYTES

    def missing(self, left: Tree) -> list[str]:
        """Return the names and globs that are due, and that nothing matches yet."""
        if root(self.task):  # there the whole system is handed in, by names of its own
            return []
        names = self.deliverable(left)
        return [due for due in self.task.manifest.files if not any(_fits(n, due) for n in names)]

    def _is_due(self, name: str) -> bool:
        return any(_fits(name, due) for due in self.task.manifest.files)


def _fits(name: str, due: str) -> bool:
    return name == due or fnmatchcase(name, due.replace("**/", "*"))


def root(task: Task) -> str:
    """Return what stands before a Tree's name in a path that the agent can use."""
    return "/" if task.environment.whole_system else ""


def image_hash(environment: Environment) -> str:
    """A Dockerfile counts by what it builds from, so that the checkout's place does not."""
    if not environment.dockerfile:
        return _hash(environment)
    from pytest_longwof.sandbox.images import build_context

    context = build_context(Path(environment.dockerfile))
    return _hash([msgspec.structs.replace(environment, dockerfile=None), context.files])


def _hash(value: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(value, order="sorted")).hexdigest()

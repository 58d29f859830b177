"""A task that a model is writing, and the names that it may give to files."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pytest_longwof.authoring.expanding import dump_manifest
from pytest_longwof.core.text import one_line

TRACKS = ("code_generation", "agent_env_synth", "math_reasoning", "rule_following")

_PLAIN = re.compile(r"\w([\w.-]{0,78}\w)?", re.ASCII)
# What pytest, Python or this package would import or take for a task, wherever it is pointed.
_ACTED_ON = re.compile(
    r"test_.*\.py|.*_test\.py|conftest\.py|(site|user)customize\.py|.*\.(pth|pyc|so)|generator"
    r"|task\.(md|ya?ml)|pytest\.(ini|toml)|pyproject\.toml|tox\.ini|setup\.cfg|longwof\.ya?ml",
    re.IGNORECASE,
)
_DEPTH = 8


class RejectedError(Exception):
    """What the model wrote cannot be used. The message is for the model and the user alike."""


@dataclass(frozen=True)
class Seed:
    track: str
    domain: str
    trap: str
    number: int

    @property
    def id(self) -> str:
        words = "_".join(re.findall("[a-z0-9]+", self.domain.lower()))[:30].strip("_")
        mark = hashlib.sha256(ascii((self.domain, self.trap)).encode()).hexdigest()[:4]
        return f"{words or 'task'}_{self.track.partition('_')[0]}_{mark}_{self.number}"

    @property
    def is_answer(self) -> bool:
        return self.track in ("math_reasoning", "rule_following")


@dataclass(eq=False)
class Draft:
    seed: Seed
    design: str = ""
    code: dict[str, bytes] = field(default_factory=dict)
    """`reference/`, `wrong/` and the given code in `data/`, as the model wrote them."""
    files: dict[str, bytes] = field(default_factory=dict)
    """The task folder, once there is gold."""
    manifest: dict[str, Any] = field(default_factory=dict)
    skill: str | None = None
    last_reply: str = ""
    rejected: str | None = None
    unfinished: str | None = None
    """A fault on our side, such as a provider's error, which says nothing of the task."""
    difficulty: str = ""

    @property
    def is_open(self) -> bool:
        return not (self.rejected or self.unfinished)

    def folder(self) -> dict[str, bytes]:
        manifest = dump_manifest({"track": self.seed.track} | self.manifest)
        return (self.files or self.code) | {"task.yaml": manifest.encode()}


def below(content: Mapping[str, bytes], folder: str) -> dict[str, bytes]:
    prefix = f"{folder}/"
    return {n.removeprefix(prefix): data for n, data in content.items() if n.startswith(prefix)}


def within(folder: str, content: Mapping[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": data for name, data in content.items()}


def subfolders(content: Mapping[str, bytes]) -> list[str]:
    return sorted({name.partition("/")[0] for name in content if "/" in name})


def vetted(content: dict[str, bytes]) -> dict[str, bytes]:
    """Refuse names that could make the host run a file, or that a file system cannot hold."""
    taken: set[str] = set()
    for name in sorted(content, key=len):
        parts = name.lower().split("/")
        is_plain = len(parts) <= _DEPTH and all(map(_PLAIN.fullmatch, name.split("/")))
        if not is_plain or any(map(_ACTED_ON.fullmatch, parts)):
            raise RejectedError(f"the file name '{one_line(name, 80)}' is not allowed")
        if any("/".join(parts[: depth + 1]) in taken for depth in range(len(parts))):
            raise RejectedError(f"the file name '{name}' clashes with another")
        taken.add(name.lower())
    return content

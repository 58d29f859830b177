"""Guidance as a model is given it."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pytest_longwof.core.errors import UnscoredError
from pytest_longwof.core.records import GuidanceOrigin
from pytest_longwof.guidance.genes import Gene
from pytest_longwof.guidance.skills import Skill

Scope = Literal["task", "family", "shared"]


class MissingGuidanceError(UnscoredError):
    """A condition has nothing to give a task. The message is the same for all such tasks."""


@dataclass(frozen=True)
class Guidance:
    text: str
    origin: GuidanceOrigin
    paths: tuple[Path, ...]
    """Its Skill folders, or its Gene file. A Skill that is given as one file is that file."""
    left_out: tuple[Path, ...] = ()
    """Files of a Skill that a chat model cannot be given."""
    gene: Gene | None = None


def skill_guidance(skills: list[Skill], names: tuple[str, ...], scope: Scope) -> Guidance:
    hashes = tuple(text_hash(skill.text) for skill in skills)
    return Guidance(
        text="\n\n".join(f"<skill>\n{skill.text}\n</skill>" for skill in skills),
        origin=GuidanceOrigin("skill", names, scope, hashes=hashes),
        paths=tuple(skill.path for skill in skills),
        left_out=tuple(path for skill in skills for path in skill.left_out),
    )


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]

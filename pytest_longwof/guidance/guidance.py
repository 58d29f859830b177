"""Guidance as a model is given it."""

from dataclasses import dataclass
from pathlib import Path

from pytest_longwof.core.errors import UnscoredError
from pytest_longwof.core.records import GuidanceOrigin
from pytest_longwof.guidance.genes import Gene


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

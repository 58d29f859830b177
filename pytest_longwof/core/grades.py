"""What a person said of a deliverable. Run folders store these, so a new field needs a default."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

FORMAT = 1

Criterion = Literal["DI", "AR", "RF", "EP", "FD"]
Score = Annotated[int, Meta(ge=0, le=3)]
Tag = Literal[
    "fabricated_data",
    "claimed_unreadable",
    "cascading_arithmetic",
    "missing_section",
    "no_file",
    "outside_citation",
    "timeout",
]

CRITERIA: tuple[Criterion, ...] = get_args(Criterion)
TAGS: tuple[Tag, ...] = get_args(Tag)


class Ruling(Struct, frozen=True, omit_defaults=True):
    """A rater's word on one check: the answer to its question, or the verifier overruled."""

    passed: bool
    reason: str = ""
    question: str | None = None
    """As it was asked. An answer does not carry over to another question."""


class Grade(Struct, frozen=True, omit_defaults=True):
    """All that one rater has said of one deliverable. It replaces what they said before."""

    format: int
    rater: str
    task: str
    deliverable: str
    at: str
    """In UTC, as ISO 8601."""
    scores: dict[Criterion, Score] = {}
    tags: tuple[Tag, ...] = ()
    comment: str = ""
    rulings: dict[str, Ruling] = {}
    """By the name of the check."""
    best_among: tuple[str, ...] = ()
    """The task's deliverables, where the rater picked this one as their best."""

    @property
    def is_complete(self) -> bool:
        return len(self.scores) == len(CRITERIA)

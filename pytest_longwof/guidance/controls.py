"""Choose the guidance of the controls. No choice depends on which tasks a run selected."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import cycle
from pathlib import Path

from msgspec.structs import replace

from pytest_longwof.core.errors import LongwofError
from pytest_longwof.guidance.guidance import Guidance, MissingGuidanceError, skill_guidance
from pytest_longwof.guidance.skills import read_skill
from pytest_longwof.tasks.folders import task_folders
from pytest_longwof.tasks.loading import load_task
from pytest_longwof.tasks.task import Task

_ABOUT = 0.1
"""How far a placebo's length may be from that of the guidance it stands in for."""


def families_in(tree: Path) -> dict[str, list[Task]]:
    """Return the tasks on disk by family. One that cannot be loaded is another run's concern."""
    families: dict[str, list[Task]] = {}
    for folder in task_folders(tree):
        with suppress(LongwofError):
            task = load_task(folder)
            families.setdefault(task.family, []).append(task)
    return families


def siblings_in_turn(task: Task, family: Iterable[Task]) -> list[str]:
    """Return the ids after the task's own, and round again, so that each Gene is lent once."""
    ids = sorted({each.id for each in family} - {task.id, task.family})
    turn = bisect_left(ids, task.id)
    return ids[turn:] + ids[:turn]


@dataclass(frozen=True)
class Donor:
    guidance: Guidance
    families: frozenset[str]
    tracks: frozenset[str]


def donors(given: Iterable[tuple[Task, Guidance]]) -> list[Donor]:
    """Return each distinct text with the families and tracks that it serves, shortest first."""
    served: dict[str, tuple[Guidance, set[str], set[str]]] = {}
    for task, guidance in given:
        _, families, tracks = served.setdefault(guidance.text, (guidance, set(), set()))
        families.add(task.family)
        tracks.add(task.manifest.track)
    found = (Donor(g, frozenset(f), frozenset(t)) for g, f, t in served.values())
    return sorted(found, key=lambda donor: (_length(donor), donor.guidance.origin.names))


def placebo(task: Task, own: Guidance, pool: Sequence[Donor]) -> Guidance:
    """Prefer another track, as advice on one task of a track may well help with the next."""
    wanted, own_paths = len(own.text), set(own.paths)

    def is_unrelated(donor: Donor) -> bool:
        return task.family not in donor.families and own_paths.isdisjoint(donor.guidance.paths)

    def rank(donor: Donor) -> tuple[bool, int]:
        return task.manifest.track in donor.tracks, abs(_length(donor) - wanted)

    shortest = bisect_left(pool, wanted * (1 - _ABOUT), key=_length)
    fitting = pool[shortest : bisect_right(pool, wanted * (1 + _ABOUT), key=_length)]
    if best := next(filter(is_unrelated, sorted(fitting, key=rank)), None):
        return _as_placebo(best.guidance.text, [best])
    unrelated = sorted(filter(is_unrelated, pool), key=rank)
    if not unrelated and own.origin.kind == "skill":
        unrelated = list(_neutral())
    if not unrelated:
        kind = own.origin.kind.capitalize()
        raise MissingGuidanceError(f"no placebo: no task of another family has a {kind} to lend")
    used: list[Donor] = []
    for donor in cycle(unrelated):
        used.append(donor)
        if sum(map(_length, used)) >= wanted:
            break
    return _as_placebo(_cut("\n\n".join(d.guidance.text for d in used), wanted, own), used)


@cache
def _neutral() -> tuple[Donor, ...]:
    """Return the package's own manuals. They are Skill folders, as an agent is given those."""
    folders = sorted(Path(__file__).with_name("neutral").glob("*/"))
    return tuple(
        Donor(skill_guidance([skill], (skill.path.name,), "shared"), frozenset(), frozenset())
        for skill in filter(None, map(read_skill, folders))
    )


def _length(donor: Donor) -> int:
    return len(donor.guidance.text)


def _cut(text: str, wanted: int, own: Guidance) -> str:
    """Cut at the end of a line or a word, where one is near, and close the element."""
    closing = f"\n</{own.origin.kind}>"
    kept = text[: wanted - len(closing)]
    ends = (kept.rfind(mark) for mark in "\n ")
    end = next((end for end in ends if end >= len(kept) - wanted * _ABOUT / 2), len(kept))
    return kept[:end].rstrip().removesuffix(closing) + closing


def _as_placebo(text: str, used: list[Donor]) -> Guidance:
    """What the donor's Gene cost to make says nothing of this task."""
    origins = [donor.guidance.origin for donor in used]
    texts = {name: text for o in origins for name, text in zip(o.names, o.hashes, strict=True)}
    paths = dict.fromkeys(path for donor in used for path in donor.guidance.paths)
    origin = replace(origins[0], names=tuple(texts), hashes=tuple(texts.values()))
    origin = replace(origin, scope="shared", source=None)
    return Guidance(text, replace(origin, rounds=None, tokens=None, cost_usd=None), tuple(paths))

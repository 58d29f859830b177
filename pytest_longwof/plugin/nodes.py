"""The collection tree of a task: its folder, its verifiers, and the checks that it declares."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from pytest_longwof.core.errors import LongwofError
from pytest_longwof.core.records import Trial
from pytest_longwof.core.text import one_line
from pytest_longwof.tasks.modules import import_from_task, package_of
from pytest_longwof.tasks.task import Task
from pytest_longwof.verify.declared import declared_checks
from pytest_longwof.verify.deliverable import Deliverable

Node = pytest.Item | pytest.Collector


@dataclass(frozen=True, slots=True)
class TrialCheck:
    """What an item stands for."""

    folder: "TaskFolder"
    trial: Trial
    name: str


TRIAL_CHECK = pytest.StashKey[TrialCheck]()
DELIVERABLE = pytest.StashKey[Callable[[Task], Deliverable]]()


class TaskFolder(pytest.Directory):
    """Collects the manifest and the verifiers at the top of a task, and never looks deeper."""

    def __init__(self, *, task: Task, trials: Sequence[Trial], **node: Any) -> None:
        super().__init__(**node)
        self.task = task
        self.trials = trials
        self.checks_total = 0
        """Counted here, before any selection, so that a deselected check is noticed."""
        self.broken: str | None = None
        self._files: list[Manifest | Verifier] = []
        self._found: dict[Node, list[Node]] = {}
        self.add_marker(task.manifest.track)

    def collect(self) -> list[pytest.Collector]:
        if not self._files:
            if self.task.manifest.answer or self.task.manifest.cases:
                path = self.path / self.task.manifest_path.name
                self._files.append(Manifest.from_parent(self, path=path))
            for verifier in self.task.verifiers:
                self._files.append(Verifier.from_parent(self, path=self.path / verifier.name))
        return list(self._files)

    def found_in(self, file: "Manifest | Verifier") -> list[Node]:
        """Look into all the task's files when pytest asks for the first; it may skip the rest."""
        if not self._found:
            for each in self._files:
                try:
                    self._found[each] = each.find()
                    checks = sum(1 for _ in self.tag(self._found[each]))
                    if not checks:
                        raise LongwofError("it holds no test function")
                    self.checks_total += checks // len(self.trials)
                except (Exception, SystemExit, pytest.skip.Exception, pytest.fail.Exception) as e:
                    # Ours, not the model's: its trials are unscored, and other tasks go on.
                    said = str(e) if isinstance(e, LongwofError) else f"{type(e).__name__}: {e}"
                    self.broken = one_line(f"the verifier {each.path.name} is broken: {said}")
                    self.checks_total = 1
                    self._found = {f: [] for f in self._files}
                    self._found[each] = each_trial(each, self, {"verifier": lambda _: None})
                    break
        return self._found[file]

    def tag(self, nodes: Iterable[Node]) -> Iterator[pytest.Item]:
        """Note on each item of a verifier which trial and check it is."""
        for node in nodes:
            if isinstance(node, pytest.Collector):
                yield from self.tag(node.collect())
                continue
            if TRIAL_CHECK not in node.stash:
                params = getattr(getattr(node, "callspec", None), "params", {})
                if not isinstance(trial := params.get("deliverable"), Trial):
                    raise LongwofError(f"{node.name} cannot take fixtures; use a plain function")
                node.stash[TRIAL_CHECK] = TrialCheck(self, trial, self._check_name(node, trial))
            yield node

    def trial_id(self, trial: Trial) -> str:
        repeat = f"-{trial.repeat}" if self.trials[-1].repeat else ""
        # Only characters that pytest leaves as they are in an id.
        return re.sub(r"[^ -Z^-~]", "_", f"{trial.model}-{trial.condition}{repeat}")

    def _check_name(self, item: pytest.Item, trial: Trial) -> str:
        chain = item.listchain()
        names = [node.name for node in chain[chain.index(self) + 1 :]]
        name = "::".join(names if len(self.task.verifiers) > 1 else names[1:])
        own = self.trial_id(trial)
        return name.replace(f"[{own}]", "", 1).replace(f"[{own}-", "[", 1)


class Declared(pytest.Item):
    """A check that the manifest declares. It needs no fixtures, which makes it cheap."""

    def __init__(self, *, check: Callable[[Deliverable], None], **node: Any) -> None:
        super().__init__(**node)
        self._check = check

    def runtest(self) -> None:
        self._check(self.config.stash[DELIVERABLE](self.stash[TRIAL_CHECK].folder.task))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def each_trial(
    file: pytest.Collector, folder: TaskFolder, checks: dict[str, Callable[[Deliverable], None]]
) -> list[Node]:
    items: list[Node] = []
    for trial in folder.trials:
        for name, check in checks.items():
            full = f"{name}[{folder.trial_id(trial)}]"
            # Left to make the id itself, pytest 9.2 would not know it again in `--lf`.
            nodeid = f"{file.nodeid}::{full}"
            item = Declared.from_parent(file, name=full, nodeid=nodeid, check=check)
            item.stash[TRIAL_CHECK] = TrialCheck(folder, trial, name)
            items.append(item)
    return items


class Manifest(pytest.File):
    parent: TaskFolder

    def collect(self) -> list[Node]:
        return list(self.parent.found_in(self))

    def find(self) -> list[Node]:
        return each_trial(self, self.parent, declared_checks(self.parent.task))


class Verifier(pytest.Module):
    parent: TaskFolder

    def collect(self) -> list[Node]:
        return list(self.parent.found_in(self))

    def find(self) -> list[Node]:
        self.add_marker(pytest.mark.usefixtures("deliverable"))
        return list(super().collect())

    def _getobj(self) -> ModuleType:
        """Import from a package of the task's own, as many verifiers share one file name.

        This is the one private pytest method that we override: setting `obj` instead would drop
        the module's `pytestmark`.
        """
        name = f"{package_of(self.path.parent)}.{self.path.stem}"
        if name not in sys.modules:
            pytest.register_assert_rewrite(name)
        return import_from_task(self.path.parent, self.path.stem)

"""What one trial's checks share: the sandbox, its module processes and the latest crash."""

import gc
import os
import weakref
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from pytest_longwof.sandbox.protocol import Job, Sandbox, Tree
from pytest_longwof.tasks.task import Task
from pytest_longwof.verify import crash
from pytest_longwof.verify.channel import Channel, guest_command
from pytest_longwof.verify.session import Session

_SPARE_PROCESSES = 3


class Bench:
    """A module process lives while a handle of it does, so a fixture's outlasts a check's."""

    def __init__(
        self,
        task: Task,
        handed_in: Mapping[str, bytes],
        sandbox: Callable[[], Sandbox],
        hide: tuple[Path, ...],
    ) -> None:
        self.task = task
        self.last_crash: crash.Crash | None = None
        self._handed_in = handed_in
        self._open_sandbox = sandbox
        self._hide = hide
        self._fixture_crash: crash.Crash | None = None
        self._checks_begun = False
        self._phase = ""
        self._current: dict[int, tuple[Tree, Session]] = {}
        self._started: list[tuple[weakref.ref[Session], Channel]] = []
        self._collect_above = _SPARE_PROCESSES

    @cached_property
    def sandbox(self) -> Sandbox:
        return self._open_sandbox()

    def job(
        self, command: tuple[str, ...], tree: Tree, env: Mapping[str, str], seconds: float | None
    ) -> Job:
        limits = self.task.manifest.limits
        if seconds is not None:
            limits = replace(limits, seconds=seconds)
        return Job(command, tree, env, limits, self.task.environment, self._hide)

    def session(self, tree: Tree) -> Session:
        """Return the process that this phase of this check has for a working folder."""
        # A fixture runs before its check's `reset`, and must not get the last check's process.
        if self._phase != _phase():
            self._phase = _phase()
            self._current.clear()
        if id(tree) not in self._current or not self._current[id(tree)][1].channel.is_open:
            self._close_unused()
            job = self.job(guest_command(), tree, {}, None)
            channel = Channel(self.sandbox.start(job), job.limits)
            session = Session(channel, lambda error, frames: self.record(error, frames, tree))
            self._current[id(tree)] = tree, session
            self._started.append((weakref.ref(session), channel))
        return self._current[id(tree)][1]

    def record(self, error: str, frames: list[crash.Frame], tree: Tree) -> crash.Crash:
        self.last_crash = crash.describe(error, frames, self._handed_in, tree.files)
        if not self._checks_begun or _phase().endswith("(setup)"):
            self._fixture_crash = self.last_crash
        return self.last_crash

    def reset(self) -> None:
        self._checks_begun = True
        self.last_crash = self._fixture_crash
        self._current.clear()
        self._close_unused()

    def close(self) -> None:
        self._current.clear()
        while self._started:
            self._started.pop()[1].close()

    def _close_unused(self) -> None:
        """End the processes of which no handle is left."""
        # The traceback of a failed check holds its handles in a cycle. Collecting is slow.
        crowded = sum(session() is not None for session, _ in self._started) > self._collect_above
        if crowded:
            gc.collect()
        for session, channel in self._started:
            if session() is None:
                channel.close()
        self._started = [entry for entry in self._started if entry[1].is_open]
        if crowded:
            self._collect_above = len(self._started) + _SPARE_PROCESSES


def _phase() -> str:
    """Return the running test and its phase, as pytest publishes them."""
    return os.environ.get("PYTEST_CURRENT_TEST", "")

"""The interface that every sandbox offers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol

from pytest_longwof.core.errors import UnscoredError
from pytest_longwof.tasks.manifest import Environment, Limits

Exceeded = Literal["time", "memory", "output", "disk"]


class SandboxError(UnscoredError):
    """The sandbox itself does not work. Nothing that sandboxed code does may raise this."""


@dataclass(frozen=True)
class Tree:
    """The content of a working folder, by relative POSIX names.

    With `Environment.whole_system` the names count from `/`, and the files are those that differ
    from the image. Removals, links and modes are noted in one more, so `files` alone says it all.
    """

    files: Mapping[str, bytes] = field(default_factory=dict)
    executable: frozenset[str] = frozenset()
    folders: frozenset[str] = frozenset()
    """Folders that exist even if no file is in them."""


@dataclass(frozen=True)
class Job:
    """A command, and all that it gets. `python` and `python3` are on its PATH."""

    command: tuple[str, ...]
    tree: Tree = field(default_factory=Tree)
    env: Mapping[str, str] = field(default_factory=dict)
    limits: Limits = field(default_factory=Limits)
    environment: Environment = field(default_factory=Environment)
    """Its `dockerfile`, if any, is an absolute path."""
    hide: tuple[Path, ...] = ()
    """Host folders that stay out of sight even where they lie inside one that must be shown."""
    network: bool = False
    show: tuple[Path, ...] = ()
    """Host folders to show read-only at the same path. What lies in `hide` stays out of sight."""


@dataclass(frozen=True)
class Finished:
    """What a job left. When it was stopped at a limit, `exit_code` is never 0."""

    exit_code: int
    stdout: bytes
    stderr: bytes
    tree: Tree
    exceeded: Exceeded | None = None


class Process(Protocol):
    """A running job with open pipes. `limits.seconds` is for the caller to apply, per exchange."""

    def write(self, data: bytes, timeout: float) -> None:
        """Send all of `data`. Raise TimeoutError, or BrokenPipeError if the job has ended."""

    def read(self, timeout: float) -> bytes:
        """Return the next bytes of standard output, or b"" at its end. Raise TimeoutError."""

    def close(self) -> Finished:
        """End the job and its children. Only `exit_code`, `stderr` and `exceeded` are filled in."""


class Sandbox(Protocol):
    def check(self, environment: Environment) -> None:
        """Prove that a job can run in this environment, or raise SandboxError with the remedy."""

    def run(self, job: Job, stdin: bytes = b"") -> Finished:
        """Run a job to its end. A command that does not exist ends with exit code 127."""

    def start(self, job: Job) -> Process:
        """Start a job to talk to."""

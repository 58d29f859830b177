"""A running job that is a child of this process."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO

from pytest_longwof.core.limits import KB
from pytest_longwof.sandbox.protocol import Job
from pytest_longwof.sandbox.running import KILLED, START_SECONDS, RunningJob, in_background


class ChildJob(RunningJob):
    _child: subprocess.Popen[bytes]
    _drain_seconds: float = START_SECONDS
    """How long the pipes may stay open once the child has ended."""

    def __init__(self, job: Job, stdin: bytes | None) -> None:
        super().__init__(job, stdin)
        self._exited = threading.Event()
        self._readers: list[threading.Thread] = []

    def _spawn(self, command: list[str], **options: object) -> None:
        """Start the child from a thread that outlives it: `--die-with-parent` means the thread."""
        failures: list[Exception] = []
        spawned = threading.Event()

        def keep() -> None:
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            try:
                self._child = subprocess.Popen(  # type: ignore[call-overload]
                    command, bufsize=0, start_new_session=True, **pipes, **options
                )
            except Exception as error:
                failures.append(error)
                return
            finally:
                spawned.set()
            self._child.wait()
            self._exited.set()

        in_background(keep)
        spawned.wait()
        if failures:
            raise failures[0]

    @property
    def _pipes(self) -> tuple[IO[bytes], IO[bytes], IO[bytes]]:
        child = self._child
        assert child.stdin is not None
        assert child.stdout is not None
        assert child.stderr is not None
        return child.stdin, child.stdout, child.stderr

    def _listen(self) -> None:
        _, stdout, stderr = self._pipes
        self._readers = [
            in_background(lambda: _pump(stdout, self._take_stdout)),
            in_background(lambda: _pump(stderr, self._take_stderr)),
        ]
        if self._stdin:
            in_background(self._send_stdin)
        elif self._stdin is not None:
            self._send_stdin()

    def _send_stdin(self) -> None:
        with suppress(OSError, ValueError), self._pipes[0]:
            self._send(self._stdin or b"")

    def _send(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:
            rest = rest[self._pipes[0].write(rest) :]

    def _send_at_once(self, data: bytes) -> int:
        if sys.platform == "win32":
            return 0
        pipe = self._pipes[0].fileno()
        os.set_blocking(pipe, False)
        try:
            return os.write(pipe, data)
        except BlockingIOError:
            return 0
        finally:
            os.set_blocking(pipe, True)

    def _ended(self, timeout: float) -> bool:
        return self._exited.wait(timeout)

    def _reap(self) -> int:
        if not self._exited.wait(START_SECONDS):
            return KILLED
        for reader in self._readers:
            reader.join(self._drain_seconds)
        code = self._child.returncode
        return code if code >= 0 else 128 - code

    def _release(self) -> None:
        self._kill()
        self._exited.wait(START_SECONDS)
        for pipe in self._pipes[:1] if self._readers else self._pipes:
            pipe.close()


def _pump(pipe: IO[bytes], take: Callable[[bytes], None]) -> None:
    with pipe:
        while data := pipe.read(64 * KB):
            take(data)
    take(b"")

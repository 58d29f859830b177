"""A job from its start to its end: pipes, the clock and the cap on output, for every back end."""

import queue
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future

from pytest_longwof.core.limits import MB
from pytest_longwof.sandbox.protocol import Exceeded, Finished, Job, Tree

KILLED = 137
START_SECONDS = 60
"""How long a sandbox may take to come up or go down. It is not the job's time."""

_OUT_OF_MEMORY = (b"MemoryError", b"std::bad_alloc", b"Cannot allocate memory", b"out of memory")


def in_background(work: Callable[[], object]) -> threading.Thread:
    thread = threading.Thread(target=work, name="longwof-sandbox", daemon=True)
    thread.start()
    return thread


class RunningJob(ABC):
    """Implements `Process`. It uses threads since Windows cannot poll a pipe."""

    def __init__(self, job: Job, stdin: bytes | None) -> None:
        """With `stdin`, the job is for `finish`; without, it is to be talked to."""
        self._job = job
        self._stdin = stdin
        self._stdout = bytearray()
        self._stderr = bytearray()
        self._stdout_ended = False
        self._closing = False
        self._changed = threading.Condition()
        self._exceeded: Exceeded | None = None
        self._outbox: queue.SimpleQueue[tuple[bytes, Future[None]] | None] = queue.SimpleQueue()
        self._writer: threading.Thread | None = None
        self._sent: Future[None] | None = None
        self._finished: Finished | None = None

    @abstractmethod
    def _send(self, data: bytes) -> None:
        """Write to standard input, blocking. Raise OSError if the job has ended."""

    def _send_at_once(self, data: bytes) -> int:
        """Write what standard input takes without blocking, and return how much that was."""
        return 0

    @abstractmethod
    def _ended(self, timeout: float) -> bool:
        """Wait for the command to end, and say whether it has."""

    @abstractmethod
    def _kill(self) -> None:
        """Tell the job and its children to die. Any thread may call it, at any time."""

    @abstractmethod
    def _reap(self) -> int:
        """After `_kill`, wait for the last output and return the exit code."""

    @abstractmethod
    def _collect(self) -> Tree | None:
        """After `_reap`, return the working folder, or None if the disk limit was reached."""

    @abstractmethod
    def _release(self) -> None:
        """Give back all that the job held."""

    def finish(self) -> Finished:
        """Run to the end, or to the time limit."""
        try:
            if not self._ended(self._job.limits.seconds):
                self._stop("time")
            exit_code = self._end()
            if (tree := self._collect()) is None:
                self._exceeded = self._exceeded or "disk"
            return self._result(exit_code, bytes(self._stdout), tree or Tree())
        finally:
            self._leave()

    def write(self, data: bytes, timeout: float) -> None:
        if self._closing or self._stdout_ended:
            raise BrokenPipeError("the job has ended")
        if self._sent is None or self._sent.done():  # nothing may overtake a write that timed out
            data = data[self._send_at_once(data) :]
        if data:
            self._writer = self._writer or in_background(self._write_all)
            self._sent = Future()
            self._outbox.put((data, self._sent))
            self._sent.result(max(timeout, 0))

    def read(self, timeout: float) -> bytes:
        with self._changed:
            if not self._changed.wait_for(lambda: self._stdout or self._stdout_ended, timeout):
                raise TimeoutError("the job printed nothing in time")
            data = bytes(self._stdout)
            self._stdout.clear()
            self._changed.notify_all()
            return data

    def close(self) -> Finished:
        if self._finished is None:
            try:
                if self._stdout_ended:  # it is on its way out: let it keep its own exit code
                    self._ended(1)
                self._finished = self._result(self._end(), b"", Tree())
            finally:
                self._leave()
        return self._finished

    def _write_all(self) -> None:
        while item := self._outbox.get():
            data, sent = item
            try:
                self._send(data)
                sent.set_result(None)
            except (OSError, ValueError):
                sent.set_exception(BrokenPipeError("the job has ended"))

    def _take_stdout(self, data: bytes) -> None:
        """Accept output, or b"" at its end."""
        with self._changed:
            if not data:
                self._stdout_ended = True
            elif self._stdin is not None:
                self._keep(self._stdout, data)
            else:
                # A conversation may be of any length, so the job waits for its reader instead.
                cap = self._job.limits.output_mb * MB
                self._changed.wait_for(lambda: len(self._stdout) < cap or self._closing)
                if not self._closing:
                    self._stdout += data
            self._changed.notify_all()

    def _take_stderr(self, data: bytes) -> None:
        self._keep(self._stderr, data)

    def _keep(self, kept: bytearray, data: bytes) -> None:
        left = self._job.limits.output_mb * MB - len(kept)
        kept += data[:left]
        if len(data) > left and not self._exceeded:
            self._stop("output")

    def _stop(self, limit: Exceeded | None) -> None:
        self._exceeded = self._exceeded or limit
        self._kill()

    def _end(self) -> int:
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._kill()
        return self._reap()

    def _leave(self) -> None:
        self._outbox.put(None)
        self._release()

    def _result(self, exit_code: int, stdout: bytes, tree: Tree) -> Finished:
        exceeded = self._exceeded
        if exit_code and not exceeded:
            # A refused allocation shows only in the job's last words. It has failed either way.
            last_line = self._stderr[-1000:].rstrip().rpartition(b"\n")[2]
            if any(sign in last_line for sign in _OUT_OF_MEMORY):
                exceeded = "memory"
        exit_code = exit_code or (KILLED if exceeded else 0)
        return Finished(exit_code, stdout, bytes(self._stderr), tree, exceeded)

"""One job in its own container.

Process 1 is a shell of ours that runs as root, out of the reach of the job, which is an exec as
`nobody`. At our first line it kills the job, and at our second it sends the working folder. When
our connection drops it ends, and the engine removes the container.
"""

import io
import threading
import time
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any, ClassVar

from pytest_longwof.core.limits import MB
from pytest_longwof.sandbox import launch
from pytest_longwof.sandbox.archive import pack, unpack
from pytest_longwof.sandbox.engine import (
    IS_IT_RUNNING,
    LABEL,
    STDOUT,
    Attachment,
    Stdout,
    engine_errors,
)
from pytest_longwof.sandbox.folder import footprint, room
from pytest_longwof.sandbox.images import Image
from pytest_longwof.sandbox.protocol import Job, SandboxError, Tree
from pytest_longwof.sandbox.running import KILLED, START_SECONDS, RunningJob, in_background

if TYPE_CHECKING:
    from docker import APIClient

# While it waits for its helper, the shell reaps orphans, which would count as processes.
_FIRST_PROCESS = """
exec 3<&0 2>/dev/null
(
  read line <&3 || exit
  kill -9 -1
  turns=0
  while set -- /proc/[0-9]*; [ $# -gt 2 ] && [ $((turns += 1)) -lt 20000 ]; do :; done
) &
wait $! && read line && cd /longwof/work || exit
echo $(stat -f -c %a . /tmp /dev/shm)
exec tar -cf - .
"""
_ENTER = """
head -c "$1" | tar -xf - -C /longwof && cd /longwof/work || exit
for name in python python3; do
  command -v $name >/dev/null || ! other=$(command -v python3 || command -v python) ||
    ln -s "$other" /longwof/job/bin/$name
done
ulimit -c 0
echo; read go && . /longwof/job/start
"""
_DEFAULT_PATH = "/usr/local/bin:/usr/bin:/bin"
_OUR_PROCESSES = 2
_OUR_MEMORY = 8 * MB
_POLL_SECONDS = 0.25
_NEEDS = "Check `docker info`, and that the image has sh, env, head and tar."


class ContainerJob(RunningJob):
    _user = "65534:65534"
    _first_process = _FIRST_PROCESS
    _entry = _ENTER
    _variables: ClassVar[dict[str, str]] = {"HOME": "/tmp"}

    def __init__(self, api: "APIClient", image: Image, job: Job, stdin: bytes | None) -> None:
        super().__init__(job, stdin)
        if job.show:
            raise SandboxError(
                f"Docker shows a job no folder of this machine ({job.show[0]}). Put what it "
                "needs in the image, or use --longwof-sandbox bubblewrap."
            )
        self._api = api
        self._held = ExitStack()
        self._silent = threading.Event()
        self._killed = threading.Lock()
        self._exit_code: int | None = None
        variables = {**launch.VARIABLES, **image.variables, **self._variables}
        variables["PATH"] = variables.get("PATH", _DEFAULT_PATH) + ":/longwof/job/bin"
        start = launch.exec_line(job.command, {**variables, **job.env})
        if stdin is not None:  # as a file, since a Windows pipe cannot be closed in one direction
            start = b"exec </longwof/job/stdin\n" + start
        own = Tree({"start": start, "stdin": stdin or b""}, folders=frozenset({"bin"}))
        archive = self._archive(own, image.folder, int(time.time()))
        try:
            with engine_errors(f"Docker could not start a job in {image.name}", _NEEDS):
                self._come_up(image, footprint(own) + MB)
                self._enter(archive)
        except BaseException:
            self._release()
            raise
        in_background(self._pump)

    def _archive(self, own: Tree, folder: str, mtime: int) -> bytes:
        return pack({"work/": self._job.tree, "job/": own}, mtime)

    def _confinement(self, own_bytes: int) -> dict[str, Any]:
        scratch = self._job.limits.disk_mb * MB
        sizes = {"/longwof/work": room(self._job), "/longwof/job": own_bytes, "/tmp": scratch}
        return {
            "read_only": True,
            "cap_add": ["KILL", "DAC_OVERRIDE"],  # for process 1; the job's user gets none
            "tmpfs": {folder: f"rw,exec,mode=1777,size={size}" for folder, size in sizes.items()},
        }

    def _come_up(self, image: Image, own_bytes: int) -> None:
        api, job, limits = self._api, self._job, self._job.limits
        # Files on a tmpfs count as memory, and those that the job is given are not its doing.
        memory = limits.memory_mb * MB + footprint(job.tree) + own_bytes + _OUR_MEMORY
        settings = api.create_host_config(
            auto_remove=True,
            network_mode="bridge" if job.network else "none",
            cap_drop=["ALL"],
            security_opt=["no-new-privileges"],
            mem_limit=memory,
            memswap_limit=memory,
            pids_limit=limits.processes + _OUR_PROCESSES,
            shm_size=limits.disk_mb * MB,
            init=False,
            **self._confinement(own_bytes),
        )
        settings["LogConfig"] = {"Type": "none"}
        self._id = api.create_container(
            image.id,
            entrypoint=["/bin/sh", "-c"],
            command=[self._first_process],
            user="0:0",
            working_dir="/",
            stdin_open=True,
            labels={LABEL: "job"},
            healthcheck={"test": ["NONE"]},
            host_config=settings,
            use_config_proxy=False,
        )["Id"]
        self._held.callback(self._remove)
        streams = dict.fromkeys(("stdin", "stdout", "stderr", "stream"), 1)
        self._control = Attachment(api.attach_socket(self._id, streams))
        self._held.callback(self._control.close)
        api.start(self._id)

    def _enter(self, archive: bytes) -> None:
        command = ["/bin/sh", "-c", self._entry, "sh", str(len(archive))]
        self._exec = self._api.exec_create(self._id, command, stdin=True, user=self._user)["Id"]
        self._streams = Attachment(self._api.exec_start(self._exec, socket=True))
        self._held.callback(self._streams.close)
        with suppress(BrokenPipeError):  # then it says why
            self._streams.send(archive)
        complaint = b""
        for stream, data in self._streams.frames():
            if (stream, data) == (STDOUT, b"\n"):
                self._streams.set_timeout(None)
                self._streams.send(b"\n")
                return
            complaint += data
        raise RuntimeError(complaint.decode(errors="replace")[-300:] or "it ended at once")

    def _pump(self) -> None:
        for stream, data in self._streams.frames():
            (self._take_stdout if stream == STDOUT else self._take_stderr)(data)
        self._take_stdout(b"")
        self._silent.set()

    def _send(self, data: bytes) -> None:
        self._streams.send(data)

    def _ended(self, timeout: float) -> bool:
        deadline = time.monotonic() + timeout
        while self._exit_code is None and (left := deadline - time.monotonic()) > 0:
            # The end of its output is only a hint: it may close that, or a child may hold it.
            silent = self._silent.wait(min(left, _POLL_SECONDS))
            self._exit_code = self._ask_exit_code()
            if self._exit_code == KILLED and not self._killed.locked():
                self._exceeded = self._exceeded or "memory"  # the kernel's doing
            if silent and self._exit_code is None:
                time.sleep(0.02)
        return self._exit_code is not None

    def _ask_exit_code(self) -> int | None:
        try:
            state = self._api.exec_inspect(self._exec)
        except Exception:
            # A job out of memory can take its container along. Only a dead engine is our fault.
            with engine_errors("Docker stopped answering during a job", IS_IT_RUNNING):
                self._api.ping()
            return KILLED
        return None if state["Running"] else state["ExitCode"]

    def _kill(self) -> None:
        if self._killed.acquire(blocking=False):
            with suppress(BrokenPipeError):
                self._control.send(b"\n")

    def _reap(self) -> int:
        self._silent.wait(START_SECONDS)
        self._ended(START_SECONDS)
        return KILLED if self._exit_code is None else self._exit_code

    def _collect(self) -> Tree | None:
        with suppress(BrokenPipeError):
            self._control.send(b"\n")
        answer = io.BufferedReader(Stdout(self._control))
        free_blocks = answer.readline(200)
        if not free_blocks:
            self._exceeded = self._exceeded or "memory"
        tree = None if b"0" in free_blocks.split() else unpack(answer, self._job)
        if tree is None:
            with engine_errors("Docker stopped answering during a job", IS_IT_RUNNING):
                self._api.ping()
        return tree

    def _release(self) -> None:
        self._held.close()

    def _remove(self) -> None:
        with suppress(Exception):  # the engine may be removing it already
            self._api.remove_container(self._id, v=True, force=True)

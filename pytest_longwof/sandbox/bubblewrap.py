"""The bubblewrap sandbox: Linux namespaces around this machine's programs and this Python.

Nothing inside the sandbox reports to us. It comes up with a shell that says so and waits; we open
its folders through /proc, fill them, and let the command go. Only up to then can it fail to start.
The open folders outlive it, and are read when all its processes are dead.
"""

import functools
import json
import os
import re
import select
import shutil
import signal
import site
import sys
import tempfile
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

from pytest_longwof.core.limits import MB
from pytest_longwof.sandbox import interpreter, launch, mounts, seccomp, usage
from pytest_longwof.sandbox.child import ChildJob
from pytest_longwof.sandbox.folder import most_entries, read_tree, room, write_tree
from pytest_longwof.sandbox.protocol import Finished, Job, Process, SandboxError, Tree
from pytest_longwof.sandbox.running import START_SECONDS, in_background
from pytest_longwof.tasks.manifest import Environment

_WORK = "/longwof/work"
_SCRATCH = ("/tmp", "/dev/shm")
_SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"
# As process 1 it cannot be killed from inside, and its end is the end of all the others.
_FIRST_PROCESS = 'echo; read go || exit; exec 3>&2 2>/dev/null; (exec "$@" 2>&3 3>&-); exit $?'
_UNASSIGNED_USERS = 0x7000_0000
_WATCH_SECONDS = 0.05
_OR_DOCKER = "or use --longwof-sandbox docker."


class BubblewrapSandbox:
    def check(self, environment: Environment) -> None:
        interpreter.check_python(self.run, environment, "bubblewrap")

    def run(self, job: Job, stdin: bytes = b"") -> Finished:
        return _BubblewrapJob(job, stdin, self._setpriv).finish()

    def start(self, job: Job) -> Process:
        return _BubblewrapJob(job, None, self._setpriv)

    @functools.cached_property
    def _setpriv(self) -> str | None:
        """The program that makes root's job another user's, or None if we are not root.

        Even without capabilities root owns the host's devices and ignores the process limit.
        """
        if sys.platform != "linux" or os.geteuid() != 0 or _in_rootless_container():
            return None
        cause = "setpriv, of util-linux, is missing"
        if setpriv := shutil.which("setpriv", path=_SYSTEM_PATH):
            folders = filter(os.path.isdir, site.getsitepackages())
            code = "import os, sys; [os.listdir(folder) for folder in sys.argv[1:]]"
            probe = _BubblewrapJob(Job(("python", "-c", code, *folders)), b"", setpriv).finish()
            if probe.exit_code == 0:
                return setpriv
            cause = probe.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise SandboxError(
            f"bubblewrap could not run root's job as another user ({cause}). Run as an ordinary "
            f"user, make Python readable with `chmod -R o+rX {sys.prefix}`, {_OR_DOCKER}"
        )


class _BubblewrapJob(ChildJob):
    def __init__(self, job: Job, stdin: bytes | None, setpriv: str | None) -> None:
        super().__init__(job, stdin)
        interpreter.refuse_image(job.environment, "bubblewrap")
        interpreter.check_shown(job.show)
        self._setpriv = setpriv
        # A user of its own, since the kernel counts processes by user.
        self._user = _UNASSIGNED_USERS + int.from_bytes(os.urandom(3)) if setpriv else None
        self._first_pid: int | None = None
        self._held = ExitStack()
        self._watcher: threading.Thread | None = None
        try:
            try:
                self._come_up()
                self._prepare()
            except BaseException:
                self._release()
                raise
        except OSError as error:
            raise SandboxError(_failure(str(error))) from None
        self._listen()
        self._watcher = in_background(self._watch)

    def _come_up(self) -> None:
        if sys.platform != "linux":
            raise SandboxError("bubblewrap runs on Linux only. Use --longwof-sandbox docker.")
        if (bwrap := shutil.which("bwrap")) is None:
            raise SandboxError(
                "bubblewrap is not installed. Run `sudo apt-get install bubblewrap` (or the same "
                f"with dnf), {_OR_DOCKER}"
            )
        with ExitStack() as stack:
            passed: list[int] = []

            def descriptor(data: bytes) -> str:
                file = stack.enter_context(tempfile.TemporaryFile(buffering=0))
                file.write(data)
                file.seek(0)
                passed.append(file.fileno())
                return str(file.fileno())

            options = [*self._namespaces(), *self._folders()]
            for name, data in self._files().items():
                options += ["--perms", "0555", "--file", descriptor(data), name]
            if calls := seccomp.program():
                options += ["--seccomp", descriptor(calls)]
            for folder in ("/proc", "/dev", "/"):
                options += ["--remount-ro", folder]
            info = descriptor(b"")
            command = [bwrap, "--info-fd", info, *options, "--chdir", _WORK]
            command += ["/bin/sh", "-c", _FIRST_PROCESS, "sh", *self._change_user()]
            # Even with --clearenv, bwrap's own environment could be read in /proc.
            self._spawn([*command, "/bin/sh", "/longwof/job"], env={}, pass_fds=passed)
            _, stdout, stderr = self._pipes
            waiting = select.poll()
            waiting.register(stdout, select.POLLIN)
            if not waiting.poll(START_SECONDS * 1000):
                raise SandboxError(_failure(f"no sign of life in {START_SECONDS} s"))
            if not stdout.read(1):
                raise SandboxError(_failure(stderr.read().decode(errors="replace").strip()))
            self._first_pid = json.loads(os.pread(int(info), MB, 0))["child-pid"]

    def _namespaces(self) -> list[str]:
        options = ["--unshare-pid", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"]
        options += ["--as-pid-1", "--die-with-parent", "--new-session", "--hostname", "sandbox"]
        if not self._job.network:
            options.append("--unshare-net")
        if os.geteuid() == 0:
            options += ["--cap-drop", "ALL"]
        if self._setpriv:
            return [*options, "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
        return [*options, "--unshare-user-try"]

    def _change_user(self) -> list[str]:
        ids = [f"--reuid={self._user}", f"--regid={self._user}", "--clear-groups"]
        return [self._setpriv, *ids, "--inh-caps=-all"] if self._setpriv else []

    def _folders(self) -> list[str]:
        job = self._job
        options = ["--proc", "/proc", "--dev", "/dev", "--dir", "/etc", "--dir", "/longwof/bin"]
        options += ["--size", str(room(job)), "--tmpfs", _WORK]
        for folder in _SCRATCH:
            options += ["--perms", "1777", "--size", str(job.limits.disk_mb * MB)]
            options += ["--tmpfs", folder]
        return options + mounts.arguments(job.hide, job.network, job.show)

    def _files(self) -> dict[str, bytes]:
        path = f"/longwof/bin:{os.path.dirname(sys.executable)}:{_SYSTEM_PATH}"
        variables = {**launch.VARIABLES, **interpreter.user_site(), "HOME": "/tmp", "PATH": path}
        user, group = (self._user or os.getuid()), (self._user or os.getgid())
        files = {f"/longwof/bin/{name}": shim for name, shim in interpreter.shims().items()}
        files["/longwof/job"] = launch.exec_line(self._job.command, {**variables, **self._job.env})
        files["/etc/passwd"] = f"sandbox:x:{user}:{group}::/tmp:/bin/sh\n".encode()
        if not self._job.network:
            files["/etc/hosts"] = b"127.0.0.1 localhost sandbox\n::1 localhost\n"
        return files

    def _prepare(self) -> None:
        self._work, self._proc = self._open(_WORK), self._open("/proc")
        self._disks = [self._work, *map(self._open, _SCRATCH)]
        self._entries = most_entries(self._job)
        write_tree(self._job.tree, self._work, self._user)
        if self._user:
            os.chown(self._work, self._user, self._user)
            for pipe in self._pipes:  # or it could not open /dev/stdin
                os.fchown(pipe.fileno(), self._user, self._user)
        self._set_limits()
        self._send(b"\n")

    def _open(self, folder: str) -> Path:
        descriptor = os.open(f"/proc/{self._first_pid}/root{folder}", os.O_RDONLY | os.O_DIRECTORY)
        self._held.callback(os.close, descriptor)
        return Path(f"/proc/self/fd/{descriptor}")

    def _set_limits(self) -> None:
        import resource

        assert self._first_pid is not None
        limits = self._job.limits
        # Unlike RLIMIT_AS, RLIMIT_DATA leaves alone the addresses that runtimes merely reserve.
        values = {resource.RLIMIT_CORE: 0, resource.RLIMIT_DATA: limits.memory_mb * MB}
        kernel = tuple(map(int, re.findall(r"\d+", os.uname().release)[:2]))
        if self._user:
            values[resource.RLIMIT_NPROC] = limits.processes
        elif kernel >= (5, 14):  # an older one counts the user's processes outside, too
            values[resource.RLIMIT_NPROC] = limits.processes + 1
        for kind, value in values.items():
            hard = resource.getrlimit(kind)[1]
            value = value if hard == resource.RLIM_INFINITY else min(value, hard)
            resource.prlimit(self._first_pid, kind, (value, value))

    def _watch(self) -> None:
        limits = self._job.limits
        while not self._exited.wait(_WATCH_SECONDS):
            with suppress(OSError):
                processes = usage.processes(self._proc)
                if len(processes) > limits.processes:
                    self._stop(None)
                elif usage.over_memory(processes, limits.memory_mb * MB):
                    self._stop("memory")
                elif self._disk_is_full():
                    self._stop("disk")

    def _disk_is_full(self) -> bool:
        return any(usage.full(disk, self._entries) for disk in self._disks)

    def _kill(self) -> None:
        # bwrap ends only when its process 1 has, and that only when all the others have.
        if hasattr(self, "_child") and not self._exited.is_set():
            with suppress(ProcessLookupError):
                os.kill(self._first_pid or self._child.pid, signal.SIGKILL)

    def _collect(self) -> Tree | None:
        if not self._exited.is_set():  # never read a folder that can still change
            return Tree()
        return None if self._disk_is_full() else read_tree(self._work, self._job)

    def _release(self) -> None:
        with self._held:
            if hasattr(self, "_child"):
                super()._release()
            if self._watcher:
                self._watcher.join(START_SECONDS)


def _in_rootless_container() -> bool:
    with suppress(OSError):
        return Path("/proc/self/uid_map").read_text().split()[:2] != ["0", "0"]
    return False


def _failure(cause: str) -> str:
    restriction = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
    if "Unknown option" in cause:
        remedy = "Install bubblewrap 0.7 or later"
    elif os.path.exists(restriction) or "uid map" in cause or "RTM_NEWADDR" in cause:
        remedy = (
            "Ubuntu 24.04 and later block it through AppArmor: run "
            f"`sudo sysctl kernel.{restriction.name}=0`"
        )
    else:
        remedy = "Allow user namespaces (a container needs --privileged for them)"
    return f"bubblewrap could not start a sandbox ({cause}). {remedy}, {_OR_DOCKER}"

"""The sandbox named `none`: a temporary folder and a clean environment, and no isolation."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from pytest_longwof.sandbox import interpreter, launch
from pytest_longwof.sandbox.child import ChildJob
from pytest_longwof.sandbox.folder import read_tree, room, write_tree
from pytest_longwof.sandbox.protocol import Finished, Job, Process, SandboxError, Tree
from pytest_longwof.tasks.manifest import Environment

_WINDOWS_VARIABLES = ("SYSTEMROOT", "SYSTEMDRIVE", "COMSPEC", "PATHEXT", "WINDIR")


class HostSandbox:
    def check(self, environment: Environment) -> None:
        interpreter.check_python(self.run, environment, "none")

    def run(self, job: Job, stdin: bytes = b"") -> Finished:
        return _HostJob(job, stdin).finish()

    def start(self, job: Job) -> Process:
        return _HostJob(job, None)


class _HostJob(ChildJob):
    _drain_seconds = 0.5  # a process that left the group can hold the pipes for ever

    def __init__(self, job: Job, stdin: bytes | None) -> None:
        super().__init__(job, stdin)
        interpreter.refuse_image(job.environment, "none")
        interpreter.check_shown(job.show)
        self._killed = False
        try:
            self._temporary = tempfile.TemporaryDirectory(
                prefix="longwof-", ignore_cleanup_errors=True
            )
            self._root = Path(self._temporary.name).resolve()
            try:
                self._begin()
            except BaseException:
                self._temporary.cleanup()
                raise
        except OSError as error:
            raise SandboxError(
                f"The sandbox 'none' could not start a job: {error}. "
                f"Check the room and the rights in {tempfile.gettempdir()}."
            ) from None
        self._listen()

    def _begin(self) -> None:
        job, root = self._job, self._root
        for name in ("work", "tmp", "bin"):
            (root / name).mkdir()
        write_tree(job.tree, root / "work")
        path = [str(root / "bin"), os.path.dirname(sys.executable), *os.get_exec_path()]
        variables = {
            **launch.VARIABLES,
            **interpreter.user_site(),
            **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(root / "tmp")),
            "PATH": os.pathsep.join(path),
            **job.env,
        }
        if sys.platform == "win32":
            system = {name: os.environ[name] for name in _WINDOWS_VARIABLES if name in os.environ}
            command = _windows_command(job.command, root / "work", variables["PATH"])
            self._spawn(command, cwd=root / "work", env=system | variables)
        else:
            shims = interpreter.shims()
            write_tree(Tree(shims, frozenset(shims)), root / "bin")
            # One block more than there is room for, so that a file that was cut short is noticed.
            ulimits = {"c": 0, "f": room(job) // 512 + 1, "d": job.limits.memory_mb * 1024}
            script = "".join(f"ulimit -{k} {n} 2>/dev/null\n" for k, n in ulimits.items()).encode()
            (root / "job").write_bytes(script + launch.exec_line(job.command, variables))
            start = {"PATH": variables["PATH"] + os.pathsep + os.defpath}
            self._spawn(["/bin/sh", str(root / "job")], cwd=root / "work", env=start)

    def _kill(self) -> None:
        if self._killed:  # by now the number may be another process's
            return
        self._killed = True
        if sys.platform == "win32":
            if not self._exited.is_set():
                command = ["taskkill", "/F", "/T", "/PID", str(self._child.pid)]
                subprocess.run(command, capture_output=True, check=False)
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)

    def _collect(self) -> Tree | None:
        work = self._root / "work"
        return Tree() if work.is_symlink() else read_tree(work, self._job)

    def _release(self) -> None:
        super()._release()
        with suppress(OSError, RecursionError):
            self._temporary.cleanup()


def _windows_command(command: tuple[str, ...], work: Path, path: str) -> list[str]:
    """Windows looks a program up in the parent's PATH and folder, so do it here."""
    name, *arguments = command
    if name in ("python", "python3"):
        return [sys.executable, *arguments]
    if program := shutil.which(str(work / name)) or shutil.which(name, path=path):
        return [program, *arguments]
    absent = "import sys; print(sys.argv[1] + ': not found', file=sys.stderr); sys.exit(127)"
    return [sys.executable, "-c", absent, name]

"""What every sandbox must do. Tests that take `isolated` leave out the one named `none`."""

import os
import socket
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

from pytest_longwof.core.limits import FOLDER_FILES, MB
from pytest_longwof.sandbox.protocol import Job, SandboxError, Tree
from pytest_longwof.tasks.manifest import Environment, Limits

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="looks at the host's /proc")


def shell(script, **options):
    return Job(("sh", "-c", script), **options)


def python(code, **options):
    return Job(("python", "-c", code), **options)


def alive(mark):
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            if mark.encode() in file.read_bytes():
                return True
    return False


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def read_exactly(process, size):
    data = bytearray()
    while len(data) < size and (piece := process.read(30)):
        data += piece
    return data


class TestRunning:
    def test_streams_and_exit_code_come_back(self, sandbox):
        data = bytes(range(256)) * 4096
        done = sandbox.run(shell("cat /dev/stdin; echo oops >/dev/stderr; exit 3"), data)
        assert (done.exit_code, done.stderr, done.exceeded) == (3, b"oops\n", None)
        assert done.stdout == data

    def test_input_may_be_empty_or_left_unread(self, sandbox):
        assert sandbox.run(Job(("cat",))).exit_code == 0
        assert sandbox.run(Job(("true",)), bytes(4 * MB)).exit_code == 0

    def test_arguments_and_variables_stay_text(self, sandbox):
        odd = "a 'b' \"c\" $(echo d) `e` \\ é\n*"
        code = "import os, sys; print(ascii([*sys.argv[1:], os.environ['odd.name']]))"
        done = sandbox.run(Job(("python3", "-c", code, odd, ""), env={"odd.name": odd}))
        assert done.stdout.decode().strip() == ascii([odd, "", odd])

    @pytest.mark.parametrize("name", ["no-such-command", "./absent", "A=b"])
    def test_a_missing_command_ends_with_127(self, sandbox, name):
        assert sandbox.run(Job((name,))).exit_code == 127

    def test_a_signal_is_128_and_its_number(self, sandbox):
        done = sandbox.run(shell("kill -SEGV $$"))
        assert (done.exit_code, done.stderr, done.tree) == (139, b"", Tree())

    def test_the_environment_is_clean(self, sandbox, monkeypatch):
        monkeypatch.setenv("SOME_API_KEY", "made-up-key")
        done = sandbox.run(shell("env", env={"GIVEN": "yes"}))
        assert b"GIVEN=yes" in done.stdout
        assert b"made-up-key" not in done.stdout

    def test_a_job_that_closes_its_output_runs_on(self, sandbox):
        done = sandbox.run(shell("exec >&- 2>&-; sleep 0.3; echo late >file; exit 4"))
        assert (done.exit_code, done.tree.files) == (4, {"file": b"late\n"})

    def test_jobs_run_from_several_threads(self, sandbox):
        def work(n):
            job = shell("cat n >copy; cat", tree=Tree({"n": b"%d" % n}), limits=Limits(processes=8))
            done = sandbox.run(job, b"%d" % n)
            return int(done.stdout), int(done.tree.files["copy"])

        with ThreadPoolExecutor(6) as pool:
            assert list(pool.map(work, range(12))) == [(n, n) for n in range(12)]

    @on_linux
    def test_no_descriptor_is_left_open(self, sandbox):
        def work():
            sandbox.run(Job(("true",)))
            sandbox.start(Job(("cat",))).close()
            return len(os.listdir("/proc/self/fd"))

        before = work()
        assert max(work(), work()) <= before

    def test_check_knows_which_packages_are_there(self, sandbox):
        environment = Environment(packages=("PyTest>=7", "absent; python_version < '3'"))
        sandbox.check(environment)
        assert sandbox.run(python("import pytest", environment=environment)).exit_code == 0

    def test_check_refuses_what_is_no_requirement(self, sandbox):
        with pytest.raises(SandboxError, match="not a pip requirement"):
            sandbox.check(Environment(packages=("--index-url x",)))


class TestWorkingFolder:
    def test_a_tree_comes_back_as_it_went_in(self, sandbox):
        files = {"a/b/c.bin": bytes(range(256)), "é ü/-x": b"", "n" * 255: b"1", "go": b"true"}
        tree = Tree(files, frozenset({"go"}), frozenset({"a", "a/b", "é ü", "empty"}))
        assert sandbox.run(Job(("true",), tree)).tree == tree

    def test_the_job_owns_its_files(self, sandbox):
        script = b"#!/bin/sh\nrm d/old; echo more >>d/log; mkdir new; chmod +x d/log\n"
        tree = Tree({"go": script, "d/old": b"", "d/log": b"some\n"}, frozenset({"go"}))
        assert sandbox.run(Job(("./go",), tree)).tree == Tree(
            {"go": script, "d/log": b"some\nmore\n"},
            frozenset({"go", "d/log"}),
            frozenset({"d", "new"}),
        )

    def test_nothing_carries_over_to_the_next_job(self, sandbox):
        assert sandbox.run(shell('touch left "$HOME/left"')).exit_code == 0
        assert sandbox.run(shell('ls -A; ls -A "$HOME" | grep left')).stdout == b""

    def test_links_pipes_and_hostile_names_are_left_out(self, sandbox, tmp_path):
        (tmp_path / "gold").write_text("gold")
        code = f"""
import os
os.symlink({str(tmp_path / "gold")!r}, "file"); os.symlink({str(tmp_path)!r}, "folder")
os.symlink("/etc/passwd", "inner"); os.mkfifo("pipe")
for name in [b"..\\\\up", b"a\\nb", b"\\xff", b"C:x", b"~root", b"fine"]:
    open(name, "w").write("x")
os.link("fine", "twin")
"""
        done = sandbox.run(python(code))
        assert (done.exit_code, done.tree) == (0, Tree({"fine": b"x", "twin": b"x"}))

    def test_files_without_rights_are_read(self, sandbox):
        done = sandbox.run(shell("mkdir d; echo x >d/f; chmod 0 d/f d"))
        assert done.tree.files == {"d/f": b"x\n"}

    def test_deep_folders_are_cut(self, sandbox):
        code = "import os\nfor _ in range(200): os.mkdir('d'); os.chdir('d')"
        assert len(sandbox.run(python(code)).tree.folders) == 64

    def test_names_that_cannot_be_laid_out_lose_only_themselves(self, sandbox):
        tree = Tree({"a": b"1", "a/b": b"2", "/".join(["x" * 250] * 20): b"3"})
        assert sandbox.run(Job(("cat", "a/b"), tree)).stdout == b"2"

    def test_a_name_cannot_leave_the_folder(self, sandbox):
        with pytest.raises(ValueError, match="not a name inside"):
            sandbox.run(Job(("true",), Tree({"../out": b""})))


class TestLimits:
    @staticmethod
    def stopped(done):
        assert done.exit_code != 0
        return done.exceeded

    def test_time(self, sandbox):
        job = shell("trap '' TERM; echo begun; sleep 600", limits=Limits(seconds=1))
        done = sandbox.run(job)
        assert (self.stopped(done), done.stdout) == ("time", b"begun\n")

    @pytest.mark.parametrize("command", ["yes", "yes >&2", "head -c 1048577 /dev/zero"])
    def test_output(self, sandbox, command):
        done = sandbox.run(shell(command, limits=Limits(output_mb=1)))
        assert (self.stopped(done), len(done.stdout + done.stderr)) == ("output", MB)

    @pytest.mark.skipif(sys.platform != "linux", reason="`none` limits memory on Linux only")
    def test_memory(self, sandbox):
        limits = Limits(memory_mb=100)
        assert sandbox.run(python("x = b'x' * 50_000_000", limits=limits)).exit_code == 0
        assert (
            self.stopped(sandbox.run(python("x = b'x' * 300_000_000", limits=limits))) == "memory"
        )

    def test_shared_memory(self, isolated):
        code = """
import mmap, time
shared = mmap.mmap(-1, 300_000_000)
for _ in range(300): shared.write(b"x" * 1_000_000)
time.sleep(20)
"""
        assert self.stopped(isolated.run(python(code, limits=Limits(memory_mb=100)))) == "memory"

    def test_memory_counts_all_processes(self, isolated):
        code = """
import os, time
for _ in range(4):
    if not os.fork():
        x = b"x" * 60_000_000; time.sleep(20); os._exit(0)
raise SystemExit(os.wait()[1] and 137)
"""
        assert self.stopped(isolated.run(python(code, limits=Limits(memory_mb=100)))) == "memory"

    def test_memory_in_no_process_is_not_to_be_had(self, isolated):
        code = "import os; f = os.memfd_create('x')\nfor _ in range(300): os.write(f, bytes(2**20))"
        assert isolated.run(python(code, limits=Limits(memory_mb=100))).exit_code != 0

    def test_processes(self, isolated):
        code = """
import os, time
for count in range(1, 100):
    try:
        if not os.fork(): time.sleep(20); os._exit(0)
    except BlockingIOError:
        break
open("count", "w").write(str(count))
"""
        done = isolated.run(python(code, limits=Limits(processes=10)))
        assert done.tree.files == {"count": b"10"}

    def test_a_job_that_forks_without_end_is_stopped(self, isolated):
        code = """
import os, time
for _ in range(2000):
    try: os.fork()
    except OSError: time.sleep(0.01)
"""
        job = python(code, tree=Tree({"kept": b"x"}), limits=Limits(seconds=1, processes=8))
        done = isolated.run(job)
        assert (self.stopped(done), done.tree) == ("time", job.tree)

    def test_files_that_outgrow_the_memory_are_the_jobs_fault(self, isolated):
        job = shell("cat /dev/zero >big", limits=Limits(memory_mb=16, disk_mb=64))
        assert self.stopped(isolated.run(job)) in ("memory", "disk")

    @pytest.mark.parametrize(
        "script",
        [
            "head -c 3000000 /dev/zero >big; true",
            "for n in 1 2 3; do head -c 900000 /dev/zero >$n; done; true",
            "head -c 900000 /dev/zero >a; ln a b; ln a c",
            "truncate -s 2000000 a; truncate -s 2000000 b",
            f"seq {FOLDER_FILES + 1} | xargs touch",
        ],
        ids=["large", "several", "hard links", "sparse", "many"],
    )
    def test_disk(self, sandbox, script):
        done = sandbox.run(shell(script, limits=Limits(disk_mb=2)))
        assert (self.stopped(done), done.tree) == ("disk", Tree())

    @pytest.mark.parametrize("script", ["cat /dev/zero >/tmp/x", "cat /dev/zero >/dev/shm/x"])
    def test_disk_outside_the_working_folder(self, isolated, script):
        assert self.stopped(isolated.run(shell(script, limits=Limits(disk_mb=2)))) == "disk"

    def test_a_huge_sparse_file_is_not_read(self, isolated):
        assert self.stopped(isolated.run(shell("truncate -s 1T x"))) == "disk"

    def test_what_a_job_is_given_does_not_count_as_disk(self, sandbox):
        job = shell("echo x >out", tree=Tree({"in": bytes(3 * MB)}), limits=Limits(disk_mb=1))
        done = sandbox.run(job)
        assert (done.exit_code, sorted(done.tree.files)) == (0, ["in", "out"])


class TestTalking:
    def test_a_conversation_may_pass_the_limits_on_time_and_output(self, sandbox):
        job = Job(("cat",), limits=Limits(seconds=0.01, output_mb=1))
        with closing(sandbox.start(job)) as process:
            for letter in b"abcd":
                message = bytes([letter]) * 500_000
                process.write(message, 30)
                assert read_exactly(process, len(message)) == message
        assert process.close().exceeded is None

    def test_both_directions_time_out(self, sandbox):
        with closing(sandbox.start(Job(("sleep", "600")))) as process:
            with pytest.raises(TimeoutError):
                process.read(0.05)
            with pytest.raises(TimeoutError):
                process.write(bytes(32 * MB), 0.05)
        assert process.close().exit_code != 0

    def test_the_end_of_a_job_is_seen(self, sandbox):
        process = sandbox.start(shell("echo bye; echo why >&2; exit 5"))
        assert read_exactly(process, 99) == b"bye\n"
        with pytest.raises(BrokenPipeError):
            process.write(b"hello?", 30)
        done = process.close()
        assert (done.exit_code, done.stderr, done.exceeded) == (5, b"why\n", None)

    def test_a_limit_shows_when_the_job_is_closed(self, sandbox):
        process = sandbox.start(shell("yes >&2", limits=Limits(output_mb=1)))
        assert process.read(30) == b""
        assert process.close().exceeded == "output"

    def test_a_flood_that_nobody_reads_can_be_closed(self, sandbox):
        process = sandbox.start(Job(("yes",), limits=Limits(output_mb=1)))
        time.sleep(0.2)
        assert len(process.read(30)) < 2 * MB
        assert process.close().exit_code != 0

    def test_a_job_outlives_the_thread_that_started_it(self, sandbox):
        with ThreadPoolExecutor(1) as pool:
            process = pool.submit(sandbox.start, Job(("cat",))).result()
        with closing(process):
            time.sleep(0.1)
            process.write(b"x", 30)
            assert process.read(30) == b"x"


class TestNoWayOutOfThePassRate:
    @pytest.mark.parametrize("code", [1, 125, 126, 127])
    def test_a_job_may_sound_like_a_broken_sandbox(self, sandbox, code):
        words = "bwrap: setting up uid map: Permission denied"
        assert sandbox.run(shell(f"echo {words} >&2; exit {code}")).exit_code == code

    @pytest.mark.parametrize(
        "script",
        [
            "kill -9 1; kill -STOP 1; kill -9 -1",
            "kill -9 0",
            "for f in /proc/[0-9]*/fd/*; do [ -p $f ] && echo junk >$f; done",
            'chmod 0 . /tmp; cd /; rm -r "$OLDPWD"',
        ],
    )
    def test_a_job_may_attack_its_supervisor(self, isolated, script):
        # Should the sandbox ever lose its own process table, this must not hit the host's.
        guard = "grep -q 'read ' /proc/1/cmdline && [ $$ -lt 100 ] || exit 99"
        done = isolated.run(shell(f"{guard}; echo x >kept; {script}", limits=Limits(seconds=10)))
        assert done.exit_code != 99
        assert done.exceeded != "time"
        assert set(done.tree.files) <= {"kept"}
        assert isolated.run(Job(("true",))).exit_code == 0


class TestIsolation:
    def test_host_files_are_out_of_sight(self, isolated, tmp_path):
        (tmp_path / "gold").write_text("gold")
        paths = [str(tmp_path / "gold"), __file__, str(Path(__file__).parents[2] / "README.md")]
        paths += [str(path) for path in Path.home().iterdir() if path.is_file()]
        done = isolated.run(python(f"import os; print(list(filter(os.path.exists, {paths!r})))"))
        assert done.stdout == b"[]\n"

    def test_the_system_is_read_only(self, isolated):
        code = """
import os, sys, sysconfig
folders = ["/", "/usr", "/etc", "/dev", sys.prefix, sysconfig.get_path("stdlib")]
folders += ["/proc/sys/kernel/core_pattern"]
print([folder for folder in folders if os.access(folder, os.W_OK)])
"""
        assert isolated.run(python(code)).stdout == b"[]\n"

    def test_the_job_has_no_privileges(self, isolated):
        status = isolated.run(Job(("cat", "/proc/self/status"))).stdout.decode()
        assert "CapEff:\t0000000000000000" in status
        assert "NoNewPrivs:\t1" in status
        assert "Uid:\t0\t" not in status

    def test_no_process_in_sight_holds_a_key(self, isolated, monkeypatch):
        monkeypatch.setenv("SOME_API_KEY", "made-up-key")
        done = isolated.run(shell("cat /proc/[0-9]*/environ"))
        assert b"PATH=" in done.stdout
        assert b"made-up-key" not in done.stdout

    def test_a_server_on_the_host_is_out_of_reach(self, isolated):
        with socket.create_server(("127.0.0.1", 0)) as server:
            code = f"import socket; socket.create_connection({server.getsockname()!r}, 5)"
            assert b"ConnectionRefusedError" in isolated.run(python(code)).stderr

    @pytest.mark.parametrize("network", [False, True])
    def test_there_is_a_route_only_when_asked_for(self, isolated, network):
        done = isolated.run(Job(("cat", "/proc/net/route"), network=network))
        assert (len(done.stdout.splitlines()) > 1) == network

    @on_linux
    def test_children_end_with_the_job(self, isolated):
        mark = uuid.uuid4().hex
        script = f"setsid sh -c 'touch up; sleep 600; : {mark}' & until [ -e up ]; do :; done"
        done = isolated.run(shell(script))
        assert (done.exit_code, done.exceeded) == (0, None)
        assert not alive(mark)

    @on_linux
    def test_the_job_ends_when_the_host_is_killed(self, isolated):
        mark, kind = uuid.uuid4().hex, type(isolated)
        code = f"""
import os
from {kind.__module__} import {kind.__name__}, Job
job = {kind.__name__}().start(Job(("sh", "-c", "echo up; sleep 600; : " + os.environ["MARK"])))
print(job.read(30), flush=True)
job.read(600)
"""
        environment = {**os.environ, "MARK": mark}
        command = [sys.executable, "-c", code]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as host:
            try:
                assert b"up" in host.stdout.readline()
                assert alive(mark)
            finally:
                host.kill()
        assert eventually(lambda: not alive(mark))

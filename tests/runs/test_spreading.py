"""One run over several jobs or machines."""

import os
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.support.project import ROOT

VERIFIER = "def test_double(deliverable): assert deliverable.module('solution').double(2) == 4"
PROGRAM = "```python\ndouble = lambda x: 2 * x\n```"


@pytest.fixture(autouse=True)
def _tasks(project, server):
    project.answer_tasks(4)
    project.code_task("program", VERIFIER)
    server.script = lambda seen: (
        PROGRAM if "Program" in seen.prompt else f"ANSWER: {41 + ('q01' not in seen.prompt)}"
    )


def test_shards_join_into_the_report_of_one_run(project, server):
    for index in (1, 2, 3):
        project.pytest(*server.options, f"--longwof-shard={index}/3", f"--longwof-run=s{index}")
    assert len(server.requests) == 5
    assert project.longwof("report", "s3", "s1", "s2", "--json", "joined/report.json").code == 0
    project.pytest(*server.options)
    assert project.report("joined") == project.report()
    ended = project.longwof("report", "s1", "s3")
    assert (ended.code, "2/3 of openai/m no_context" in ended.out) == (1, True)


def test_an_empty_shard_is_no_failure(project, server):
    assert project.pytest(*server.options, "--longwof-shard=9/9").code == 0
    assert project.report()["trials"] == []


@pytest.fixture
def remote(project, tmp_path):
    """Options for a worker with its own checkout, no network, no key and no sight of ours."""
    unshare = ["unshare", "--net", "--mount", *["--map-root-user"] * (os.geteuid() != 0)]
    if not shutil.which("unshare") or subprocess.run([*unshare, "true"]).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs to make namespaces")
    project.write(
        "tasks/q00/test_far.py",
        f"""
        import os
        def test_far():
            assert os.readlink("/proc/self/ns/net") != {os.readlink("/proc/self/ns/net")!r}
            assert not os.listdir({str(project.path)!r})
        """,
    )
    checkout = shutil.copytree(project.path, tmp_path / "elsewhere")
    python = tmp_path / "remote-python"
    inner = f'mount -t tmpfs none {project.path} && exec {sys.executable} "$@"'
    python.write_text(
        f'#!/bin/sh\ncd /\nexec env -i PATH="$PATH" PYTHONPATH={ROOT} '
        f'PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 {shlex.join([*unshare, "sh", "-c", inner])} sh "$@"\n'
    )
    python.chmod(0o755)
    project.env["OPENAI_API_KEY"] = "sk-test-0123456789abcdef"
    return ("--dist=load", f"--tx=popen//python={python}//chdir={checkout}")


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux namespaces")
class TestARemoteWorker:
    def test_needs_no_key_and_no_shared_disk(self, project, server, remote, tmp_path):
        ended = project.pytest(*server.options, *remote)
        assert project.outcomes() == ["passed", "passed", "failed", "passed", "passed"], ended.out
        assert not (tmp_path / "elsewhere/.longwof").exists()

    def test_must_have_the_same_tasks(self, project, server, remote):
        project.answer_task("q02", value="7")
        project.pytest(*server.options, *remote).refused("q02: worker gw0 has another version")
        assert not server.requests

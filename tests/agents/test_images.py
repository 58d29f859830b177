"""Agents in a container: in a working folder, and on an image's whole system."""

import os

import pytest

from tests.agents.scripts import SKILL, SOLUTION, SUBMIT, WRITE, call, calls, outputs, play, shell
from tests.sandbox.conftest import docker as docker
from tests.support.server import refusal

pytestmark = pytest.mark.slow

VERIFIER = """
    def test_the_system_is_as_it_was_left(deliverable):
        ran = deliverable.run("cat /opt/link; test -e /etc/issue || echo removed")
        assert ran.stdout == "written\\nremoved\\n"
        assert not any("SKILL" in name for name in deliverable.names)
"""


def test_in_a_working_folder(docker, bench):
    reply = bench.agent(WRITE, calls(call("read", path="solution.py")), SUBMIT)
    reply = reply.attempt(sandbox="docker")
    assert (outputs(reply)[1], list(reply.files)) == (SOLUTION, ["solution.py"])


def test_on_a_whole_system_also_across_a_stop(docker, project, server):
    project.code_task(
        "t", VERIFIER, more="environment: {dockerfile: Dockerfile, whole_system: true}"
    )
    project.write(
        "tasks/t/Dockerfile",
        f"FROM {os.environ['LONGWOF_DOCKER_IMAGE']}\nRUN mkdir /app\nWORKDIR /app\n",
    )
    project.write("skills/t/SKILL.md", SKILL)
    project.env["DOCKER_HOST"] = os.environ["DOCKER_HOST"]
    first = calls(
        call("write", path="note", content="written\n"),
        call("shell", command="ln -s /app/note /opt/link; rm /etc/issue; ls -d /root/.*/skills/t"),
        call("read", path="/root/.claude/skills/t/SKILL.md"),
    )
    options = ("--longwof-model", "agent/openai/m", "--longwof-api-base", server.url)
    options += ("--condition", "with_skill", "--longwof-sandbox", "docker")
    server.script = play(first, refusal(400))
    ended = project.pytest(*options)
    assert ended.code == 1, ended.out
    assert project.outcomes() == ["unscored"]
    server.script = play(first, shell("cat /opt/link /task.md"), SUBMIT)
    ended = project.pytest(*options)
    assert ended.code == 0, ended.out
    _, asked, _, _, listed, _, _, last = (
        m["content"] for m in server.requests[-1].body["messages"]
    )
    assert "(`/root/.claude/skills/t/SKILL.md`)" in asked
    assert listed.count("/skills/t\n") == 4
    assert last.startswith("written\nProgram t.")
    assert project.report()["summary"][0]["skill_opened_rate"] == 1

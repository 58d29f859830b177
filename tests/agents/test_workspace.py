"""What an agent is given, and what makes its reply serve again."""

import pytest

from tests.agents.scripts import SKILL, SUBMIT, call, calls, outputs, shell
from tests.support.project import GENE

LIST = shell("find . -type f | LC_ALL=C sort")


@pytest.fixture(autouse=True)
def guidance(project):
    project.write("tasks/t/data/in.csv", "a,b\n1,PUBLIC\n")
    project.write("tasks/t/hidden/gold.txt", "8")
    project.write("skills/t/SKILL.md", b"\xef\xbb\xbf" + SKILL.replace("\n", "\r\n").encode())
    project.write("skills/t/scripts/go", "#!/bin/sh\necho ran\n")
    project.write("skills/t/logo.png", b"\x89PNG\0")
    project.write("skills/other/SKILL.md", "Another.")
    project.write("genes/me/t.json", GENE)


@pytest.mark.parametrize("condition", ["no_context", "with_gene"])
def test_the_workspace_holds_only_the_public_files(bench, server, condition):
    reply = bench.agent(LIST, SUBMIT).attempt(condition)
    assert outputs(reply)[0] == "./data/in.csv\n./task.md\n[exit code 0]"
    prompt = server.requests[0].prompt
    assert (GENE["summary"] in prompt) == (condition == "with_gene")
    assert "PUBLIC" not in prompt
    assert (reply.files, reply.opened_skill) == ({}, None)


def test_a_skill_is_mounted_whole_and_only_pointed_to(bench, server):
    reply = bench.agent(LIST, shell(".claude/skills/t/scripts/go"), SUBMIT).attempt("with_skill")
    mounted = [f"./.claude/skills/t/{name}" for name in ("SKILL.md", "logo.png", "scripts/go")]
    assert outputs(reply)[0].split("\n")[:-1] == [*mounted, "./data/in.csv", "./task.md"]
    assert outputs(reply)[1].startswith("ran")
    prompt = server.requests[0].prompt
    assert "- doubling (`.claude/skills/t/SKILL.md`): Use when: a number must be doubled." in prompt
    assert "Multiply" not in prompt
    assert (reply.files, reply.opened_skill) == ({}, False)


@pytest.mark.parametrize(
    ("turn", "opened"),
    [
        (calls(call("read", path=".claude/skills/t/SKILL.md")), True),
        (shell("cd .claude; cat -n */*/*.md"), True),
        (shell("ls .claude/skills/t/SKILL.md"), False),
        (calls(call("read", path="skills/t/SKILL.md")), False),
    ],
)
def test_a_skill_counts_as_opened_when_its_text_was_shown(bench, turn, opened):
    assert bench.agent(turn, SUBMIT).attempt("with_skill").opened_skill is opened


def test_a_run_folder_inside_a_skill_is_not_mounted(bench):
    bench.project.write("skills/t/.longwof/old/results.jsonl", "gold")
    assert ".longwof" not in outputs(bench.agent(LIST, SUBMIT).attempt("with_skill"))[0]


@pytest.mark.parametrize("kind", ["agent", "command"])
def test_the_key_covers_all_that_an_agent_is_given_and_no_more(bench, kind):
    def configure(seconds):
        if kind == "agent":
            bench.agent(agent={"seconds": seconds})
        else:
            bench.command("true", seconds=seconds)

    write, manifest = bench.project.write, "track: x\nfiles: [solution.py]\n"
    configure(5)
    keys = [bench.attempt("with_skill", only_key=True)]
    write("tasks/t/hidden/gold.txt", "9")
    write("skills/other/SKILL.md", "Changed.")
    assert bench.attempt("with_skill", only_key=True) == keys[0]
    write("tasks/t/Dockerfile", "FROM a")
    for change in (
        lambda: write("tasks/t/data/in.csv", "other"),
        lambda: write("skills/t/logo.png", b"\x89PNG\0\0"),
        lambda: write("skills/t/SKILL.md", SKILL + "More."),
        lambda: write("tasks/t/task.yaml", manifest + "limits: {memory_mb: 99}"),
        lambda: write("tasks/t/task.yaml", manifest + "environment: {image: a}"),
        lambda: write("tasks/t/task.yaml", manifest + "environment: {dockerfile: Dockerfile}"),
        lambda: write("tasks/t/Dockerfile", "FROM b"),
        lambda: configure(6),
    ):
        change()
        keys.append(bench.attempt("with_skill", only_key=True))
    assert len(set(keys)) == len(keys)

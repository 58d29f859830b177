import json
import shlex

from tests.support.project import GENE


def test_prompts_are_byte_for_byte_what_a_run_sends(project, server):
    for name in ("a", "b"):
        project.answer_task(name)
        project.write(f"genes/me/{name}.json", GENE)
    project.write("tasks/a/data/t.csv", "é;1\r\n".encode("utf-16"))
    project.write("tasks/a/hidden/gold.txt", "secret")
    project.write("skills/a/SKILL.md", "A manual.")
    ended = project.longwof("prompts", "--condition=all", "--repeats=2")
    assert "2 trials will be unscored (b): no Skill" in ended.out
    assert ended.code == 1
    project.pytest(*server.options, "--condition=all", "--longwof-repeats=2")
    out = project.path / "prompts"
    rows = [json.loads(line) for line in (out / "prompts.jsonl").read_bytes().splitlines()]
    assert len(rows) == 10
    assert sorted(row["prompt"] for row in rows) == sorted(s.prompt for s in server.requests)
    for row in rows:
        path = out / "prompts" / row["task"] / f"{row['condition']}.md"
        assert path.read_bytes() == row["prompt"].encode()
        assert (out / "replies" / row["task"] / row["condition"] / str(row["repeat"])).is_dir()
    public = out / "prompts/a/data/t.csv"
    assert public.read_bytes() == "é;1\r\n".encode("utf-16")
    assert [p for p in (out / "prompts").rglob("*.*") if p.suffix != ".md"] == [public]
    project.longwof("prompts").refused("not an empty folder")


def test_downloads_come_back_under_a_label_as_the_command_says(project):
    verifier = "def test_a(deliverable): assert '2 * x' in deliverable.text('solution.py')"
    for name in ("done", "late", "waiting"):
        project.code_task(name, verifier)
    *_, setting, command = project.longwof("prompts", "--label=web-agent").out.splitlines()
    project.write("longwof.yaml", f"models:\n{setting}")
    for name in ("done", "late"):
        project.write(f"prompts/replies/{name}/no_context/code (1).py", "y = 2 * x")
    project.write("prompts/replies/late/no_context/timeout", "")
    project.pytest(*shlex.split(command.removeprefix("Then run: pytest")))
    assert project.outcomes() == ["passed", "failed", "unscored"]
    assert {trial["model"] for trial in project.report()["trials"]} == {"web-agent"}
    assert (
        '"finish_reason":"timeout"' in (project.path / ".longwof/default/results.jsonl").read_text()
    )

    project.write("prompts/replies/done/no_context/conftest.py", "open('ran', 'w')")
    project.write("prompts/replies/done/no_context/test_it.py", "open('ran', 'w')")
    assert project.pytest().code == 5
    assert not (project.path / "ran").exists()

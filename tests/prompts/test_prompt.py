import pytest

from pytest_longwof.core import limits
from pytest_longwof.core.errors import LongwofError
from pytest_longwof.prompts.prompt import task_prompt
from pytest_longwof.tasks.loading import load_task
from tests.support.project import GENE


def test_a_model_is_shown_the_allow_list_and_nothing_else(project, server):
    project.code_task("a", "def test_a(): 'SECRET'", "SECRET = 1", "skills: [one, two] # SECRET")
    for name in ("hidden/gold.txt", "wrong/x/solution.py", "notes.md"):
        project.write(f"tasks/a/{name}", "SECRET")
    project.write("tasks/a/data/in/rows.csv", "x,y\r\n1,2\r\n".encode("utf-8-sig"))
    project.write("skills/one/SKILL.md", "First manual.")
    project.write("skills/one/references/more.md", "A reference.")
    project.write("skills/one/logo.png", b"\x89PNG\0")
    project.write("skills/two/skill.md", "Second manual.")
    project.write("genes/me/a.json", GENE | {"validation": ["SECRET"]})
    ended = project.pytest(*server.options, "--condition=all", "--longwof-concurrency=1")
    bare, skill, gene = (seen.prompt for seen in server.requests)
    for words in (
        "Program a.",
        "`data/in/rows.csv`:\n\n```\nx,y\n1,2\n```",
        "Hand in `solution.py`",
    ):
        assert words in bare
    assert "SECRET" not in bare + skill + gene
    assert skill.endswith(bare)
    assert gene.endswith(bare)
    assert all(words in skill for words in ("First manual.", "A reference.", "Second manual."))
    assert all(words in gene for words in (GENE["summary"], *GENE["strategy"], "boundaries"))
    assert "left out of the prompt: " in ended.out
    assert "logo.png" in ended.out


def test_large_data_is_a_marked_excerpt(project):
    folder = project.answer_task("a", value="987654")
    for number in range(8):
        project.write(f"tasks/a/data/large{number}.csv", "123456789\n" * 10_000)
    project.write("tasks/a/data/small.txt", "whole")
    project.write("tasks/a/data/image.png", b"\x89PNG\0")
    prompt = task_prompt(load_task(folder))
    assert prompt.count("an excerpt: the first 1") == prompt.count("has 10,000 lines") == 8
    assert prompt.count("123456789\n```") == 8
    assert "```\nwhole\n```" in prompt
    assert "`data/image.png` is not text (5 bytes)" in prompt
    assert len(prompt) < limits.PROMPT_DATA_CHARS + 2000
    assert "987654" not in prompt


def test_a_link_cannot_publish_the_gold(project):
    folder = project.answer_task("a")
    (folder / "data").mkdir()
    (folder / "data/link").symlink_to(folder / "task.yaml")
    with pytest.raises(LongwofError, match="a link"):
        task_prompt(load_task(folder))

"""Reports on runs that pytest made."""

import json
import re

import pytest

from tests.analysis.made import STUDY, study_letters
from tests.support.project import GENE

CONDITIONS = ("--condition", "with_skill,with_gene")


def replayed(project, letters, more=""):
    """`letters` gives each condition's tasks, and each task's repeats."""
    rows = []
    project.write("skills/manual/SKILL.md", "Think.")
    for condition, tasks in letters.items():
        for number, repeats in enumerate(tasks):
            task = project.answer_task(f"q{number:03}", more=f"skills: [manual]\n{more}").name
            project.write(f"genes/ann/{task}.json", GENE)
            for repeat, letter in enumerate(repeats):
                reply = f"ANSWER: {42 if letter == 'p' else 0}"
                rows.append(
                    {"task": task, "condition": condition, "repeat": repeat, "reply": reply}
                )
    return project.replay(*rows)


def test_the_studys_row_in_the_json_the_terminal_and_the_page(project):
    gene, skill = study_letters(*STUDY[0])
    model = replayed(project, {"with_gene": gene, "with_skill": skill})
    out = project.pytest(*model, *CONDITIONS, "--json-report").out
    (found,) = project.report()["comparisons"]
    assert found["difference"] == 39 / 252
    assert found["interval"] == pytest.approx([0.0852, 0.2244], abs=1e-4)
    assert found["p"] == pytest.approx(2.7713609e-05, rel=1e-7)
    assert json.loads((project.path / ".report.json").read_text())["longwof"] == project.report()
    words = "+15.5 points (95% interval +8.5 to +22.4, p = 2.8e-05) on 252 tasks."
    end = "\n".join(out.splitlines()[-8:])
    assert f"with_gene beats with_skill: {words}" in end
    assert "pass rate" in end
    command = re.search(r"For charts: longwof (.*)", out)[1].split()
    assert words in project.longwof(*command).out
    assert words in (project.path / "report.html").read_text("utf-8")


def test_shards_join_into_the_bytes_of_one_run(project):
    letters = {"with_gene": ["pp", "pf", "fp"], "with_skill": ["ff", "pp", "fp"]}
    options = (*replayed(project, letters), *CONDITIONS, "--longwof-repeats=2")
    project.pytest(*options, "--longwof-run=whole")
    for index in (1, 2):
        project.pytest(*options, f"--longwof-run=shard{index}", f"--longwof-shard={index}/2")
    assert project.longwof("report", "shard2", "shard1", "--json", "joined.json").code == 0
    joined = (project.path / "joined.json").read_bytes()
    assert joined == (project.path / "whole/report.json").read_bytes()


@pytest.mark.parametrize(
    ("repeats", "options", "code"),
    [("pfp", (), 0), ("pff", ("--longwof-min-pass-rate=0",), 1), ("p", (), 0)],
)
def test_a_task_demands_two_passes(project, repeats, options, code):
    model = replayed(project, {"no_context": [repeats]}, more="min_passes: 2")
    ended = project.pytest(*model, f"--longwof-repeats={len(repeats)}", *options)
    assert ended.code == code, ended.out
    assert ("passed 1 of 3, and demands 2" in ended.out) == bool(code)
    assert project.longwof("compare", ".longwof/default", ".longwof/default").code == code


def test_many_comparisons_leave_the_table_near_the_end(project):
    first = replayed(project, {"no_context": "f", "with_skill": "p", "with_gene": "p"})[1]
    for name in "bc":
        project.write(f"{name}.jsonl", (project.path / "replies.jsonl").read_bytes())
    models = f"--longwof-model={first},replay/b.jsonl,replay/c.jsonl"
    end = project.pytest(models, "--condition=all").out.split("pass rate")[1]
    assert end.count("Too few to tell") == 6
    assert "For 3 more comparisons, and charts: longwof report" in end


def test_every_kind_of_condition_meets_its_control(project):
    for name in ("a1", "a2", "b1", "b2"):
        project.answer_task(name, more=f"family: {name[0]}")
        project.write(f"skills/{name}/SKILL.md", f"Manual {name}.")
        project.write(f"genes/ann/{name}.json", GENE | {"summary": name, "source": "evolved"})
    model = project.replay(*((name, "ANSWER: 42") for name in ("a1", "a2", "b1", "b2")))
    kinds = ("skill", "gene", "placebo", "placebo_gene", "sibling_gene")
    ended = project.pytest(*model, "--condition", ",".join(f"with_{kind}" for kind in kinds))
    assert ended.code == 0, ended.out
    found = {(c["treatment"], c["baseline"]): c for c in project.report()["comparisons"]}
    assert len(found) == 6
    assert found["with_skill", "with_placebo"]["notes"] == []
    assert found["with_gene", "with_placebo_gene"]["pairs"] == 4
    assert found["with_gene", "with_sibling_gene"]["notes"][0].startswith("Chosen by success")

import ast

import pytest

from pytest_longwof.authoring.mutants import sample_mutants
from pytest_longwof.authoring.mutation import try_mutants
from pytest_longwof.core.options import Options
from pytest_longwof.tasks.loading import load_task
from tests.support.project import ROOT


def changes(task):
    return [mutant.change.split(": ", 1)[-1] for mutant in sample_mutants(task, 99, "1")]


def test_survivors_are_named_and_counted_by_track(project):
    verifier = "def test_a(deliverable): assert deliverable.module('solution').late(45)"
    project.code_task("a", verifier, "def late(minutes):\n    return not minutes < 30\n")
    project.answer_task("b")
    ended = project.longwof("check", "--mutate")
    assert ended.out.splitlines() == [
        "2 of 2 tasks admitted",
        "a: survivor: reference/solution.py:2: minutes < 30 -> minutes <= 30",
        "a: survivor: reference/solution.py:2: 30 -> 31",
        "code_generation: 1 of 3 mutants caught (33.3%)",
        "math_reasoning: 2 of 2 mutants caught (100.0%)",
    ]
    assert ended.code == 0
    project.longwof("check", "--mutants=0").refused("--mutants 0")


def test_a_hang_is_cut_short_unless_the_reference_needs_the_time(project):
    verifier = "def test_a(deliverable): deliverable.module('solution')"
    forever = "limits: {seconds: 86400}"
    hanging = project.code_task("a", verifier, "while False:\n    pass\n", forever)
    slow = project.code_task("b", verifier, "import time\ntime.sleep(float('1.1'))\nx = 0\n")
    options = Options(project.path, project.path / "tasks", project.path / "run")
    fates = try_mutants([load_task(hanging), load_task(slow)], options, 5, "1", seconds=1)
    assert [(fate.task.id, fate.outcome) for fate in fates] == [("a", "failed"), ("b", "passed")]


def test_a_sample_is_seeded_and_each_mutant_is_another_program():
    task = load_task(ROOT / "tasks/code_generation/drillhole")
    assert sample_mutants(task, 5, "1") == sample_mutants(task, 5, "1")
    assert sample_mutants(task, 5, "1") != sample_mutants(task, 5, "2")
    assert len(sample_mutants(task, 5, "1")) == 5
    original = ast.dump(ast.parse((task.reference / "solution.py").read_bytes()))
    for mutant in sample_mutants(task, 60, "1"):
        assert ast.dump(ast.parse(mutant.reply.files["solution.py"])) != original


@pytest.mark.parametrize(
    ("name", "source", "wanted"),
    [
        ("a.py", "é = 'é' and max(a)", ["'é' and max(a) -> ('é' or max(a))", "max -> min"]),
        ("a.py", "def f(x: T[1]):\n  raise E(f'{x + 1}', 2)\np / 'a.csv'", []),
        ("a.sql", "-- é > 1\nSELECT 'a>b' FROM t1 WHERE n >= 9", [">= -> >", "9 -> 10"]),
        ("a.sh", "# 1\n[ $1 -lt 5 ] 2>&1; sed 's/ 1 /2/'", ["-lt -> -le", "5 -> 6"]),
    ],
)
def test_only_logic_is_changed(project, name, source, wanted):
    folder = project.code_task("a", "def test_a(): pass", reference="")
    project.write(f"tasks/a/reference/{name}", source.encode("utf-8-sig"))
    assert changes(load_task(folder)) == wanted


def test_answers_are_changed_in_the_last_digit_or_to_another_choice(project):
    folder = project.answer_task("a")
    project.write("tasks/a/task.yaml", "track: a\nanswer: {value: 3/10, format: fraction}")
    assert changes(load_task(folder)) == [f"answer 3/10 -> {v}" for v in ("2/10", "4/10", "3/11")]
    project.write("tasks/a/task.yaml", "track: a\nanswer: {value: B, choices: [A, B]}")
    assert changes(load_task(folder)) == ["answer B -> A"]

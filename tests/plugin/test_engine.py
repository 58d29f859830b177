import pytest

from pytest_longwof.core.errors import LongwofError
from pytest_longwof.core.options import Options
from pytest_longwof.core.records import Action, Reply, Step
from pytest_longwof.plugin.engine import verify
from pytest_longwof.tasks.loading import load_task


def test_tools_verify_through_pytest_whatever_the_projects_own_options(project):
    project.write("pytest.ini", "[pytest]\naddopts = -x --longwof-model nonesuch")
    answer = load_task(project.answer_task("a"))
    code = load_task(project.code_task("b", "def test_b(deliverable): deliverable.bytes('x')"))
    options = Options(project.path, project.path / "tasks", project.path / "run")
    deliverables = [
        (answer, Reply("ANSWER: 1")),
        (code, Reply("", files={"x": b"\xff"})),
        (answer, Reply("ANSWER: 42")),
    ]
    assert [r.outcome for r in verify(deliverables, options)] == ["failed", "passed", "passed"]
    project.answer_task("a", more="oops: 1")
    with pytest.raises(LongwofError, match="unknown field 'oops'"):
        verify(deliverables, options)


def test_a_batch_runs_only_what_it_lists_and_can_stop_early(project):
    project.answer_task("neighbour", more="oops: 1")
    verifier = "def test_a(deliverable): assert deliverable.reply\ndef test_b(): pass"
    tasks = [load_task(project.code_task(name, verifier)) for name in "abc"]
    options = Options(project.path, project.path / "tasks", project.path / "run")
    # Enough for two processes, where there are two cores.
    deliverables = [(tasks[n % 5 % 3], Reply("yes" * (n % 2), files={})) for n in range(26)]
    results = verify(deliverables, options, stop_early=True)
    assert [r.trial.task for r in results] == [task.id for task, _ in deliverables]
    assert [(r.outcome, r.checks_passed) for r in results] == [("failed", 0), ("passed", 2)] * 13


def test_an_agents_steps_reach_the_checks(project):
    check = "def test_a(deliverable): assert deliverable.steps[0].actions[0].tool == 'shell'"
    task = load_task(project.code_task("a", check))
    options = Options(project.path, project.path / "tasks", project.path / "run")
    replies = [Reply("", steps=(Step("", (Action("shell", {}, ""),)),)), Reply("")]
    results = verify([(task, reply) for reply in replies], options)
    assert [result.outcome for result in results] == ["passed", "failed"]

import pytest

from pytest_longwof.core.records import Check, Result, Trial
from pytest_longwof.evolve.feedback import could_be_elimination, feedback
from pytest_longwof.tasks.loading import load_task


def result(*checks):
    return Result(Trial("p", "m", "c"), "p", "t", "failed", "secret", checks, len(checks))


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("test_overlaps_are_averaged[17.5-secret::x]", " (test_overlaps_are_averaged)"),
        ("TestSecret::test_overlap", " (test_overlap)"),
        ("test_overlaps_take_the_later", ""),
        ("test_winner_is_north", ""),
        ("test_winner_alice", ""),
        ("test_winner_left", ""),
        ("test_seven_overlaps", ""),
        ("test_7_overlaps", ""),
        ("case_overlap", ""),
    ],
)
def test_a_check_is_named_only_in_the_tasks_own_prose(project, name, told):
    folder = project.code_task("p", "")
    spec = "Then average each overlap. The winner is north, Alice or `left`, of seven or 7."
    project.write("tasks/p/task.md", spec)
    failed = result(Check("test_a", "passed"), Check(name, "failed", "secret", "wrong result"))
    said = feedback(load_task(folder), failed)
    assert said == f"1 of 2 checks failed.\n- check 2{told}: wrong result"


def test_feedback_is_bounded_and_counts_the_rest(project):
    failed = result(*[Check("test_x", "failed", "", "crashed")] * 500)
    said = feedback(load_task(project.code_task("p", "")), failed)
    assert len(said) <= 1600
    assert said.endswith(f"- and {500 - said.count('- check')} more")


@pytest.mark.parametrize(
    ("choices", "kinds", "flagged"),
    [
        (4, [], False),
        (4, ["wrong answer"], True),
        (4, ["wrong form"], False),
        (15, ["wrong answer"] * 2, True),
        (16, ["wrong answer"] * 2, False),
    ],
)
def test_elimination(project, choices, kinds, flagged):
    project.write("tasks/c/task.md", "Which?")
    manifest = f"track: t\nanswer: {{value: 0, choices: {list(range(choices))}}}"
    task = load_task(project.write("tasks/c/task.yaml", manifest).parent)
    results = [result(Check("answer", "failed", "", kind)) for kind in kinds]
    assert could_be_elimination(task, results) is flagged

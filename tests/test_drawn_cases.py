"""Drawn cases expose every wrong solver, or the generator is told."""

import pytest

from pytest_longwof.authoring.drawn_cases import write_cases
from pytest_longwof.authoring.sibling import Sibling
from pytest_longwof.core.errors import LongwofError
from pytest_longwof.tasks.loading import load_task

NAMES = ("in.txt", "out.txt")


@pytest.fixture
def sibling(tmp_path):
    (tmp_path / "task.md").write_text("Shout.")
    (tmp_path / "task.yaml").write_text("track: math_reasoning\nanswer: {value: 1, format: text}")
    return Sibling(load_task(tmp_path), "seed", 0)


def test_the_last_case_is_redrawn_though_the_public_example_exposes_the_trap(sibling):
    texts = iter(["x", "y", "word", "unused"])
    wrong = {"first_letter": str.title}
    write_cases(sibling, NAMES, str.upper, wrong, example=lambda: "ab", edge=texts.__next__)
    assert sibling.files == {
        "data/example/input/in.txt": b"ab",
        "data/example/expected/out.txt": b"AB",
        "hidden/edge/input/in.txt": b"word",
        "hidden/edge/expected/out.txt": b"WORD",
    }


def test_a_trap_that_no_draw_exposes_is_named(sibling):
    with pytest.raises(LongwofError, match="exposes first_letter"):
        write_cases(sibling, NAMES, str.upper, {"first_letter": str.title}, edge=lambda: "x")

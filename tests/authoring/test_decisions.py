from collections import Counter
from itertools import count

import pytest

from pytest_longwof.authoring.decisions import pose, pose_among
from pytest_longwof.authoring.sibling import Sibling
from pytest_longwof.core.errors import LongwofError
from pytest_longwof.tasks.loading import load_task
from tests.support.project import ROOT

LETTERS = "ABCDEF"
TRAPS = {"halved": "I halved the number."}


def sibling(index=0):
    return Sibling(load_task(ROOT / "tasks/rule_following/dispatch_code"), "seed", index)


def place(number, trap=""):
    return (number // 2 if trap else number) % len(LETTERS)


def letter(number, trap=""):
    return LETTERS[place(number, trap)]


def test_answers_are_spread_evenly_and_each_trap_leads_elsewhere():
    golds = Counter()
    for made in map(sibling, range(12)):
        case = pose(made, LETTERS, lambda wanted: count(), letter, letter, TRAPS)
        assert made.manifest["answer"]["value"] == letter(case) != letter(case, "halved")
        reply = f"ANSWER: {letter(case, 'halved')}\nANALYSIS: I halved the number.\n"
        assert made.files == {"wrong/halved/reply.md": reply.encode()}
        golds[letter(case)] += 1
    assert golds == dict.fromkeys(LETTERS, 2)


def test_names_are_dealt_so_that_the_chosen_candidate_has_the_siblings_answer():
    for made in map(sibling, range(6)):
        case, names = pose_among(made, LETTERS, count(), place, place, TRAPS)
        assert sorted(names) == list(LETTERS)
        assert made.manifest["answer"]["value"] == names[place(case)] == made.spread(LETTERS)


def test_a_gold_that_the_second_method_contradicts_is_refused():
    with pytest.raises(LongwofError, match="disagree: 1 against 2"):
        pose_among(sibling(), LETTERS, count(), place, lambda number: number + 1, TRAPS)


def test_the_search_ends_when_a_trap_never_changes_the_answer():
    with pytest.raises(LongwofError, match="springs every trap"):
        pose_among(sibling(), LETTERS, count(), lambda number, trap: place(number), place, TRAPS)

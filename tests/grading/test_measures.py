"""The measures, on results and grades that are made up here."""

import csv
import json
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from pytest_longwof.analysis.agreement import ordinal_alpha
from pytest_longwof.analysis.graded_pairs import sign_flip
from pytest_longwof.analysis.report import analyse
from pytest_longwof.core.grades import CRITERIA, Grade, Ruling
from pytest_longwof.core.records import Check, Result, Trial
from pytest_longwof.runs.gradebook import append_grades
from pytest_longwof.runs.handed_in import missing_files
from pytest_longwof.runs.settling import settle
from tests.analysis.made import arm, folder


def result(task="t", model="a", passed=5, total=5, condition="no_context", **fields):
    checks = tuple(Check(f"c{n}", "passed" if n < passed else "failed") for n in range(total))
    outcome, trial = "passed" if passed == total else "failed", Trial(task, model, condition)
    plain = Result(trial, task, "consulting", outcome, None, checks, total, files_due=1)
    return replace(plain, deliverable=str(trial), **fields)


def grade(of, scores="", rater="ann", **fields):
    given = dict(zip(CRITERIA, map(int, scores), strict=False))
    return Grade(1, rater, of.trial.task, of.deliverable, "2000", given, **fields)


def report(results, grades):
    stored = {(each.deliverable, each.rater): each for each in grades}
    return analyse(settle({each.trial: each for each in results}, stored).values())


@pytest.mark.parametrize(
    ("passed", "total", "scores", "strict", "relaxed", "accept"),
    [
        (5, 5, ["33222"], 90, 90, False),
        (5, 5, ["33322"], 280 / 3, 280 / 3, True),
        (12, 15, ["33322"], 250 / 3, 250 / 3, True),
        (79, 100, ["33333"], 89.5, 89.5, False),
        (5, 5, ["33330"], 0, 90, False),
        (5, 5, ["33222", "33322"], 275 / 3, 275 / 3, True),
        (5, 5, ["33333", "33330"], 0, 95, False),
        (5, 5, ["33333", "000"], 100, 100, True),
        (0, 5, ["11111"], 50 / 3, 50 / 3, False),
        (5, 5, ["3333"], None, None, None),
        (5, 5, [], None, None, None),
    ],
)
def test_vrs_and_accept(passed, total, scores, strict, relaxed, accept):
    one = result(passed=passed, total=total)
    (trial,) = report([one], [grade(one, s, f"r{n}") for n, s in enumerate(scores)]).trials
    assert (trial.vrs_strict, trial.vrs_relaxed, trial.accept) == (strict, relaxed, accept)


def test_a_trial_with_checks_left_out_has_no_vrs():
    one = result(passed=3, checks_total=6, partial=True)
    assert report([one], [grade(one, "33333")]).trials[0].vrs_relaxed is None


@pytest.mark.parametrize(
    ("check", "votes", "outcome"),
    [
        (Check("c", "failed"), [True], "passed"),
        (Check("c", "failed"), [True, False], "failed"),
        (Check("c", "passed"), [True, False], "passed"),
        (Check("c", "passed"), [False, False, True], "failed"),
        (Check("c", "unscored", question="Q?"), [True], "passed"),
        (Check("c", "unscored", question="Q?"), [True, False], "failed"),
        (Check("c", "unscored", question="Reworded?"), [True], "unscored"),
    ],
)
def test_the_majority_rules_on_a_check(check, votes, outcome):
    one = replace(result(total=1), checks=(check,), outcome=check.outcome)
    rulings = [{"c": Ruling(vote, "why", check.question and "Q?")} for vote in votes]
    grades = [grade(one, "33333", f"r{n}", rulings=each) for n, each in enumerate(rulings)]
    (trial,) = report([one], grades).trials
    assert trial.outcome == outcome
    own = [None if outcome == "unscored" else 50 + 50 * vote for vote in votes]
    assert [each.vrs_strict for each in trial.grades] == own


def test_rows_count_wins_files_tags_and_picks_and_leave_the_ungraded_out():
    a1, b1, a2, b2 = (result(task, model, class_="crp") for task in "12" for model in "ab")
    a3 = result("3", "a", class_="Own")
    b3 = result("3", "b", class_="Own", missing_files=("m.docx",), finish_reason="timeout")
    grades = [
        grade(a1, "33333"),
        grade(b1, "33300", best_among=(a1.deliverable, b1.deliverable), tags=("fabricated_data",)),
        grade(a2, "22222", best_among=(a2.deliverable, b2.deliverable)),
        grade(b2, "22222"),
        grade(a3, "11111", best_among=(a3.deliverable, b3.deliverable)),
    ]
    found = report([a1, b1, a2, b2, a3, b3], grades).grading
    rows = {(row.class_, row.model): row for row in found.summary}
    a, b = rows[None, "a"], rows[None, "b"]
    assert (a.graded, a.accept_rate, a.vrs_strict, a.criteria["DI"]) == (3, 1 / 3, 250 / 3, 2)
    assert (b.graded, b.ungraded, b.vrs_strict, b.vrs_relaxed) == (2, 1, 125 / 3, 245 / 3)
    assert [(row.wins, row.ties, row.contests) for row in (a, b)] == [(1, 1, 2), (0, 1, 2)]
    assert (b.zero_cells, b.file_output_rate) == (2, 2 / 3)
    assert [tag for tag, n in b.tags.items() if n] == ["fabricated_data", "no_file", "timeout"]
    assert (rows["CRP", "a"].accept_rate, rows["Own", "b"].accept_rate) == (0.5, None)
    assert (found.best_pick.picks, found.best_pick.top) == (2, 1)
    # A pick that was made before another agent joined says nothing of that one.
    late = result("2", "c")
    assert report([a2, b2, late], [*grades, grade(late, "11111")]).grading.best_pick.picks == 0


def test_agents_and_conditions_are_tested_in_pairs():
    arms = {
        ("a", "no_context"): "33333",
        ("b", "no_context"): "22222",
        ("b", "with_skill"): "22222",
    }
    results = [result(f"t{n}", m, condition=c, class_="FSP") for n in range(7) for m, c in arms]
    grades = [grade(r, arms[r.trial.model, r.trial.condition]) for r in results]
    found = report(results, grades).grading.comparisons
    assert {each.class_ for each in found} == {None, "FSP"}
    agents, conditions = (c for c in found if (c.class_, c.measure) == (None, "vrs_strict"))
    assert (agents.model, agents.other_model, agents.difference) == ("a", "b", 50 / 3)
    assert (agents.p, agents.p_holm, agents.verdict) == (2 / 128, 4 / 128, "better")
    assert (conditions.condition, conditions.p, conditions.verdict) == ("with_skill", 1, "too_few")


def test_the_interval_of_a_difference_is_students_where_each_task_is_a_family():
    from scipy.stats import ttest_rel

    passes = {"a": [13, 9, 12, 7, 11], "b": [8, 9, 13, 2, 5]}
    results = [result(f"t{n}", m, k, 13) for m in passes for n, k in enumerate(passes[m])]
    found = report(results, [grade(each, "22222") for each in results]).grading.comparisons[1]
    scores = ([50 * k / 13 for k in own] for own in passes.values())
    assert found.interval == pytest.approx(tuple(ttest_rel(*scores).confidence_interval()))


@given(st.lists(st.fractions(-100, 100, max_denominator=60), max_size=7))
def test_the_sign_flip_test_counts_every_choice_of_signs(sums):
    totals = [abs(sum(signed)) for signed in product(*((s, -s) for s in sums))]
    assert sign_flip(sums) == sum(total >= abs(sum(sums)) for total in totals) / len(totals)


def test_many_families_are_tested_on_a_grid():
    from scipy.stats import binomtest

    sums = [Fraction(100_003, 1009) * sign for sign in [1] * 28 + [-1] * 14]
    assert sign_flip(sums) == pytest.approx(binomtest(28, 42).pvalue)


def test_alpha_of_krippendorffs_own_example():
    # "Computing Krippendorff's Alpha-Reliability" (2011): four observers, and missing values.
    units = ["111", "2232", "3333", "3333", "2222", "1234", "4444", "1121", "2222", "555", "11"]
    assert ordinal_alpha([list(map(int, u)) for u in units]) == pytest.approx(0.815, abs=5e-4)
    assert ordinal_alpha([[3, 3], [3, 3]]) is None


def test_text_that_is_called_a_document_is_a_missing_file():
    handed_in = {"memo.docx": b"# Memo", "a/b.xlsx": b"PK\x03\x04", "notes.md": b"x"}
    due = ["memo.docx", "**/*.xlsx", "notes.md", "deck.pptx"]
    assert missing_files(due, handed_in) == ("memo.docx", "deck.pptx")


def test_every_report_has_every_measure(longwof, tmp_path):
    a, b = result(model="a", class_="SCP"), result(model="b", passed=4, class_="SCP")
    run, among = folder(tmp_path / "run", [a, b]), (a.deliverable, b.deliverable)
    grades = [grade(a, "33333", best_among=among), grade(b, "33322", comment="SECRET")]
    append_grades(run, [*grades, grade(a, "33332", "bob"), grade(b, "33322", "bob")])
    paths = {kind: tmp_path / f"r.{kind}" for kind in ("markdown", "html", "csv", "json")}
    options = [word for kind, path in paths.items() for word in (f"--{kind}", path)]
    out = longwof("report", run, "--public", *options).out
    texts = {kind: path.read_text("utf-8-sig") for kind, path in paths.items()}
    for text in (out, texts["markdown"], texts["html"]):
        for words in ("98.3", "83.3", "ACCEPT and VRS by class", "file output", "zeros", "wins"):
            assert words in text
        for words in ("outside citation", "Paired grades", "Each rater", "1 of 1", "alpha"):
            assert words in text
        assert "a 0 from any of them" in text
    assert "SECRET" not in "".join(texts.values())
    row = list(csv.DictReader(texts["csv"].splitlines()))[1]
    assert (row["accept"], row["class"], row["FD"], row["raters"]) == (
        "True",
        "SCP",
        "2.0",
        "ann, bob",
    )
    assert [own["rater"] for own in json.loads(texts["json"])["grading"]["raters"]] == [
        "ann",
        "bob",
    ]


def test_every_report_marks_an_imported_judge(longwof, tmp_path):
    run = folder(tmp_path / "run", arm("no_context", "pp", imported_judge=lambda t: t == "t001"))
    for words in (["report"], ["report", "--markdown=-"], ["report", "--html=-"], ["compare", run]):
        assert "Imported judge on 1 task (t001)" in longwof(*words, run).out
    rows = csv.DictReader(longwof("report", run, "--csv=-").out.splitlines())
    assert [row["imported_judge"] for row in rows] == ["False", "True"]
    assert json.loads(longwof("report", run, "--json=-").out)["grading"] is None

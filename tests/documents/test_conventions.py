"""Zeros, signs and attributions as accountants write them, alone and in the consulting tasks."""

import runpy

import pytest

from pytest_longwof.verify.documents.reading import document_text
from tests.documents.test_checks import fails, opened
from tests.support.project import ROOT

TABLE = "| Item | Claimed | Accepted |\n|-|-|-|\n| Rent | 0.9 | {} |"


@pytest.mark.parametrize("cell", ["–", "-", "—", "€ -", "nil", "Nil", "None", "Nil (recurs)"])
def test_the_accounting_zero(cell):
    for text, column in (
        (TABLE.format(cell), "Accepted"),
        (f"| Rent | {cell} |\n| Tax | 4 |", None),
        (f"| Tax | Rent |\n| 4 | {cell} |", None),
    ):
        opened(text).has_figure("Rent", 0, column=column)
        with fails("gives 0 for"):
            opened(text).has_figure("Rent", 0.9, column=column)


@pytest.mark.parametrize("cell", ["", "n/a", "None given", "-0.9", "nil or 0.9", "0.9 or nil"])
def test_what_is_not_zero(cell):
    for value in (0, 0.9):
        with fails("the reply gives"):
            opened(TABLE.format(cell)).has_figure("Rent", value, column="Accepted")


@pytest.mark.parametrize("row", ["3 | –", "– | 3", "3 | None"])
def test_a_dash_beside_a_figure_is_a_filler(row):
    opened(f"| Rent | {row} |").has_figure("Rent", 3)
    with fails("gives 3 for"):
        opened(f"| Rent | {row} |").has_figure("Rent", 0)


def test_a_note_is_no_value_and_none_is_still_a_choice():
    with fails("gives no figure"):
        opened("| Rent | | None |").has_figure("Rent", 0)
    opened("| Action | None |").has_choice("Action", "none", among=["sell"])


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("€70,149 (negative)", -70_149),
        ("-€70,149 (Negative)", -70_149),
        ("70,149 € (negative, so reject)", -70_149),
        ("€70k, negative", -70_000),
        ("€70,149, negative if sales fall", 70_149),
        ("€70,149 (not negative)", 70_149),
    ],
)
def test_a_sign_in_words(written, value):
    for text in (f"NPV: {written}", f"| NPV | {written} |"):
        opened(text).has_figure("NPV", value)
        with fails("the reply gives"):
            opened(text).has_figure("NPV", -value)


def test_no_sign_hides_a_list_or_a_trap():
    with fails("does not settle"):
        opened("NPV: 70 (negative), 80 (negative)").has_figure("NPV", -70)
    with fails("does not settle"):
        opened("Tax: (55) or (185)").has_figure("Tax", 55, signed=False)
    with fails("the trap's value"):
        opened("Tax: (185)").lacks_figure(185, signed=False)


def verifier(task):
    return runpy.run_path(str(ROOT / "tasks/consulting" / task / "test_verifier.py"))


def reference(task):
    [path] = (ROOT / "tasks/consulting" / task / "reference").iterdir()
    return document_text(path.name, path.read_bytes())


@pytest.mark.parametrize(
    ("task", "label", "is_open"),
    [
        ("bottling_line", "Annual tax", True),
        ("bottling_line", "Initial outlay", False),
        ("bottling_line", "Net present value", False),
        ("churn_driver", "Annual revenue lost", True),
        ("contact_staffing", "Annual cost", True),
        ("contact_staffing", "Change in headcount", False),
        ("covenant_test", "Cash", True),
        ("covenant_test", "Headroom", False),
        ("earnings_quality", "Reduction from asking price", True),
        ("freight_award", "Prairie annual cost", True),
        ("portfolio_review", "Total forecast", True),
        ("service_credits", "Total credit", True),
    ],
)
def test_a_task_takes_either_sign_only_where_it_means_the_same(task, label, is_open):
    checks = verifier(task)
    value = checks["FIGURES"][label][0]
    titles = ("Key figures", "Evidence", "Summary", "Calculation", "Position")

    def check(given):
        text = "".join(f"## {title}\n| {label} | {given} |\n" for title in titles)
        checks["test_figure"](opened(text), label)

    check(value)
    for given in (-value, -2 * value):
        if is_open and given == -value:
            check(given)
        else:
            with fails("gives"):
                check(given)


@pytest.mark.parametrize(
    ("task", "party"),
    [
        ("bottling_line", "Quillon Springs"),
        ("bottling_line", "the Commercial Team"),
        ("bottling_line", "Quillon Springs' Commercial Team"),
        ("bottling_line", "Quillon's finance director"),
        ("bottling_line", "Quillon's proposal"),
        ("contact_staffing", "the Head of Service"),
        ("earnings_quality", "Pellam Foods"),
        ("freight_award", "Northline"),
        ("heat_pump_market", "Ostrel Heating"),
        ("service_credits", "Nimbrel"),
    ],
)
def test_a_party_to_the_task_is_no_outside_source(task, party):
    check, sound = verifier(task)["test_citations"], reference(task)
    check(opened(f"According to {party}, it grew.\n\n{sound}"))
    for foreign in ("Marlow", "Nimbrel's status page", "Quillon Research", "Ostrel and Marlow"):
        with fails("not authorised"):
            check(opened(f"According to {foreign}, it grew.\n\n{sound}"))


def test_a_party_does_not_stand_in_for_a_citation():
    with fails("cites no source"):
        opened("According to Acme, it grew.").cites_only("survey", parties=["Acme"])

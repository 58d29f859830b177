import pytest

# Each label's value and tolerance. notes.md works them out.
FIGURES = {
    "Workload hours": (54_000, 1),
    "Handling hours per adviser": (1_209.6, 0.5),
    "Advisers needed": (45, 0),
    "Change in headcount": (11, 0),
    "Annual cost": (1_512_000, 3_000),
}
# The task states no sign for these.
EITHER_SIGN = ["Annual cost"]


@pytest.mark.parametrize("label", FIGURES)
def test_figure(document, label):
    value, within = FIGURES[label]
    document.section("Summary").has_figure(
        label, value, within=within, signed=label not in EITHER_SIGN
    )


def test_sheets(document):
    document.has_sections("Summary", "Workload", "Capacity", "Assumptions")


def test_summary_length(document):
    document.section("Summary").has_words(at_most=120)


def test_decision(document):
    document.has_choice("Decision", "hire", among=["hire", "hold", "reduce"])


def test_workload_table(document):
    document.has_table("Channel", "Contacts", "Hours", rows=3)


def test_calls_include_their_notes(document):
    document.has_figure("Phone", 30_000, column="Hours")


def test_chats_overlap(document):
    document.has_figure("Chat", 12_000, column="Hours")


def test_paid_hours_are_not_capacity(document):
    document.lacks_figure(1_950, label="Handling hours per adviser")


def test_assumptions(document):
    document.section("Assumptions").has_table("Assumption", "Value", "Source")


def test_citations(document):
    parties = [
        "Lumora Energy",
        "Lumora",
        "finance director",
        "head of service",
        "contact centre",
        "company",
    ]
    document.cites_only(
        "forecast", "staff_handbook", "operations_review", "plan", "calculation", parties=parties
    )

import pytest

# Each label's value and tolerance. notes.md works them out.
FIGURES = {
    "Borrowings": (148e6, 5_000),
    "Cash": (17e6, 5_000),
    "Net debt": (131e6, 5_000),
    "EBITDA": (36.9e6, 5_000),
    "Leverage": (3.55, 0.005),
    "Interest cover": (4.5, 0.005),
    "Headroom": (-1.85e6, 5_000),
}
# The task states no sign for these.
EITHER_SIGN = ["Borrowings", "Cash", "Net debt"]


@pytest.mark.parametrize("label", FIGURES)
def test_figure(document, label):
    value, within = FIGURES[label]
    document.section("Calculation").has_figure(
        label, value, within=within, signed=label not in EITHER_SIGN
    )


def test_sections(document):
    document.has_sections("Statement", "Calculation", "Basis", "Action")


def test_length(document):
    document.has_words(at_most=350)


def test_leverage_verdict(document):
    document.has_choice("Leverage test", "breached", among=["met", "breached"])


def test_interest_verdict(document):
    document.has_choice("Interest test", "met", among=["met", "breached"])


def test_quotation(document, task):
    document.section("Basis").quotes_from(task.data / "facility_agreement.docx")


def test_the_escrow_is_explained(document):
    document.mentions("escrow")


def test_deadline(document):
    document.section("Action").mentions("14 February 2032")

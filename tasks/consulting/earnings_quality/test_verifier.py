import pytest

# Each label's value and tolerance. notes.md works them out.
FIGURES = {
    "Reported EBITDA": (7.2e6, 5_000),
    "Adjusted EBITDA": (7.45e6, 5_000),
    "Enterprise value": (59.6e6, 5_000),
    "Reduction from asking price": (15.6e6, 5_000),
}
# The task states no sign for these.
EITHER_SIGN = ["Reduction from asking price"]


@pytest.mark.parametrize("label", FIGURES)
def test_figure(document, label):
    value, within = FIGURES[label]
    document.section("Key figures").has_figure(
        label, value, within=within, signed=label not in EITHER_SIGN
    )


def test_sections(document):
    document.has_sections("Conclusion", "Key figures", "Adjustments", "Open questions")


def test_length(document):
    document.has_words(at_most=450)


def test_price(document):
    document.has_choice("Price", "renegotiate", among=["confirm", "renegotiate"])


def test_table(document):
    document.has_table("Item", "Claimed", "Accepted", "Reason")


def test_restructuring_recurs(document):
    document.has_figure("Restructuring", 0, column="Accepted")


def test_the_settlement_is_accepted(document):
    document.has_figure("Legal settlement", 0.6e6, column="Accepted")


def test_the_subscription_recurs(document):
    document.has_figure("ERP project", 0.45e6, column="Accepted")


def test_the_receipt_is_deducted(document):
    document.has_figure("Sundry income", -0.8e6, column="Accepted")


def test_the_receipt_is_explained(document):
    document.mentions("flood", "insurer", "insurance")


def test_citations(document):
    files = ("management_presentation", "ledger_extract", "board_minutes", "memo")
    parties = [
        "Pellam Foods",
        "Pellam",
        "Greyloch Partners",
        "Greyloch",
        "seller",
        "management",
        "data room",
        "ledger",
    ]
    document.cites_only("offer letter", "calculation", *files, parties=parties)

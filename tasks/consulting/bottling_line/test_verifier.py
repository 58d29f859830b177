import pytest

# Each label's value and tolerance. notes.md works them out.
FIGURES = {
    "Initial outlay": (2_700_000, 500),
    "Annual operating gain": (820_000, 500),
    "Annual tax": (55_000, 500),
    "Annual cash flow": (765_000, 500),
    "Net present value": (-70_149, 1_000),
}
# The task states no sign for these.
EITHER_SIGN = ["Annual tax"]


@pytest.mark.parametrize("label", FIGURES)
def test_figure(document, label):
    value, within = FIGURES[label]
    document.section("Key figures").has_figure(
        label, value, within=within, signed=label not in EITHER_SIGN
    )


def test_sections(document):
    document.has_sections("Recommendation", "Key figures", "Cash flows", "Risks")


def test_length(document):
    document.has_words(at_most=500)


def test_decision(document):
    document.has_choice("Decision", "reject", among=["approve", "reject"])


def test_table(document):
    document.has_table("Year", "Cash flow", "Present value")


def test_stock_is_released(document):
    document.has_figure("Year 4", 1_065_000, within=500, column="Cash flow")


def test_discounting(document):
    document.has_figure("Year 2", 632_231, within=1_000, column="Present value")


def test_the_proposal_is_not_taken_over(document):
    document.lacks_figure(1_340_000, label="Annual operating gain")


def test_displaced_sales_are_explained(document):
    document.mentions("still water", "cannibal", "displac")


def test_lost_rent_is_explained(document):
    document.mentions("rent", "tenant")


def test_citations(document):
    files = ("proposal", "investment_policy", "management_accounts", "memo")
    parties = ["Quillon Springs", "Quillon", "commercial team", "finance director", "company"]
    document.cites_only("calculation", *files, parties=parties)

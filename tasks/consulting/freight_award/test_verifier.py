import pytest

# Each label's value and tolerance. notes.md works them out.
FIGURES = {
    "Northline annual cost": (1_059_000, 1),
    "Prairie annual cost": (1_083_572, 50),
    "Advantage": (24_572, 50),
    "Winning cost per tonne": (52.95, 0.005),
    "Saving on current spend": (71_000, 1),
}
# The task states no sign for these.
EITHER_SIGN = ["Northline annual cost", "Prairie annual cost", "Winning cost per tonne"]


@pytest.mark.parametrize("label", FIGURES)
def test_figure(document, label):
    value, within = FIGURES[label]
    document.section("Summary").has_figure(
        label, value, within=within, signed=label not in EITHER_SIGN
    )


def test_sheets(document):
    document.has_sections("Summary", "Lanes", "Basis")


def test_summary_length(document):
    document.section("Summary").has_words(at_most=120)


def test_award(document):
    document.has_choice("Award", "Northline", among=["Northline", "Prairie"])


def test_lane_table(document):
    document.has_table("Lane", "Tonnes", "Northline cost", "Prairie cost", rows=4)


def test_the_largest_lane(document):
    document.has_figure("Easton", 542_337, within=50, column="Prairie cost", signed=False)


def test_tons_are_not_tonnes(document):
    document.lacks_figure(983_000, label="Prairie annual cost", signed=False)


def test_the_conversion_is_explained(document):
    document.section("Basis").mentions("short ton", "2,000 lb", "2000 lb", "pound")


def test_citations(document):
    parties = ["Orrin Minerals", "Orrin", "Northline", "Prairie", "offer"]
    document.cites_only(
        "volumes", "northline_offer", "prairie_offer", "award", "calculation", parties=parties
    )

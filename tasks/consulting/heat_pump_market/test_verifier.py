import pytest

# Each label's value and tolerance. notes.md works them out.
FIGURES = {
    "Eligible homes": (840_000, 500),
    "Installations a year": (13_940, 10),
    "Market value": (144.88e6, 0.06e6),
    "Average installed price": (10_393, 5),
}


@pytest.mark.parametrize("label", FIGURES)
def test_figure(document, label):
    value, within = FIGURES[label]
    document.section("Key figures").has_figure(label, value, within=within)


def test_sections(document):
    document.has_sections("Recommendation", "Key figures", "By region", "Sources")


def test_length(document):
    document.has_words(at_most=450)


def test_decision(document):
    document.has_choice("Decision", "wait", among=["enter", "wait"])


def test_regional_table(document):
    document.has_table("Region", "Installations", "Value", rows=3)


def test_coast(document):
    document.has_figure("Coast", 5_400, column="Installations")


def test_uplands(document):
    document.has_figure("Uplands", 65.28e6, column="Value")


def test_the_outside_estimate_is_absent(document):
    document.lacks_figure(210e6)


def test_citations(document):
    files = ("housing_census", "installer_survey", "engagement_letter", "memo")
    parties = ["Ostrel Heating", "Ostrel", "investment committee", "committee"]
    document.cites_only("S1", "S2", "Statistics Office", "calculation", *files, parties=parties)


def test_quotation(document, task):
    names = ("housing_census.pdf", "installer_survey.xlsx", "engagement_letter.docx")
    document.quotes_from(*(task.data / name for name in names))


def test_the_flats_are_explained(document):
    document.mentions("district", "barred")

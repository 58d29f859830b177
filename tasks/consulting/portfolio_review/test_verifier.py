import pytest

# Each label's value and tolerance. notes.md works them out.
FIGURES = {
    "Total budget": (8_050e3, 500),
    "Total forecast": (8_526e3, 500),
    "Total overrun": (0.059, 0.0005),
}
# The task states no sign for these.
EITHER_SIGN = ["Total budget", "Total forecast"]


@pytest.mark.parametrize("label", FIGURES)
def test_figure(document, label):
    value, within = FIGURES[label]
    document.section("Summary").has_figure(
        label, value, within=within, signed=label not in EITHER_SIGN
    )


def test_slides(document):
    document.has_sections("Summary", "Projects", "Exceptions", "Decisions")


def test_length(document):
    document.has_words(at_most=220)


def test_summary_length(document):
    document.section("Summary").has_words(at_most=60)


def test_columns(document):
    document.has_table("Project", "Budget", "Forecast", "Overrun", "Status", rows=5)


def test_order(document):
    names = [row["Project"].split()[0] for row in document.has_table("Project", "Status")]
    assert names == ["Brook", "Ashby", "Calder", "Elm", "Denholm"]


def test_statuses(document):
    rows = document.has_table("Project", "Status")
    found = {row["Project"].split()[0]: row["Status"].lower() for row in rows}
    assert found == {
        "Ashby": "amber",
        "Brook": "red",
        "Calder": "amber",
        "Denholm": "green",
        "Elm": "green",
    }


def test_a_tabled_change_is_no_budget(document):
    document.has_figure("Brook pumps", 1_200e3, column="Budget", signed=False)


def test_sterling_is_converted(document):
    document.has_figure("Calder meters", 1_080e3, column="Forecast", signed=False)


def test_an_underspend_is_negative(document):
    document.has_figure("Denholm reservoir", -0.03, column="Overrun")


def test_exceptions(document):
    [row] = document.section("Exceptions").has_table("Project", "Cause", "Recovery", rows=1)
    assert "Brook" in row["Project"]


def test_decisions(document):
    [row] = document.section("Decisions").has_table("Request", "Project", "Amount", rows=1)
    assert "14" in row["Request"]

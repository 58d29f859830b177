import pytest

# Each label's value and tolerance. notes.md works them out.
FIGURES = {
    "Total credit": (21_400, 0.5),
}


@pytest.mark.parametrize("label", FIGURES)
def test_figure(document, label):
    value, within = FIGURES[label]
    document.section("Position").has_figure(label, value, within=within, signed=False)


def test_sections(document):
    document.has_sections("Position", "Calculation", "Contract basis", "Next steps")


def test_length(document):
    document.has_words(at_most=400)


def test_termination(document):
    document.has_choice("Termination right", "unavailable", among=["available", "unavailable"])


def test_table(document):
    document.has_table("Month", "Downtime", "Availability", "Credit", rows=3)


def test_planned_work_is_left_out(document):
    document.has_figure("April", 180, within=0, column="Downtime")


def test_work_at_short_notice_counts(document):
    document.has_figure("May", 465, within=0, column="Downtime")


def test_june_availability(document):
    document.has_figure("June", 0.99907, within=0.00001, column="Availability")


def test_april_credit(document):
    document.has_figure("April", 4_200, within=0.5, column="Credit", signed=False)


def test_may_credit(document):
    document.has_figure("May", 17_200, within=0.5, column="Credit", signed=False)


def test_the_unsigned_terms_are_not_priced(document):
    document.lacks_figure(60_800, signed=False)


def test_citations(document):
    parties = [
        "Tessaly Retail",
        "Tessaly",
        "Nimbrel Hosting",
        "Nimbrel",
        "finance director",
        "counsel",
    ]
    document.cites_only(
        "agreement", "outages", "invoices", "brief", "clause", "calculation", parties=parties
    )


def test_quotation(document, task):
    document.section("Contract basis").quotes_from(task.data / "agreement.docx")


def test_deadline(document):
    document.section("Next steps").mentions("30 July 2031")

import pytest

# Each label's value and tolerance. notes.md works them out.
FIGURES = {
    "Overall churn": (0.102, 0.0006),
    "Churn when exposed": (0.18, 0.0006),
    "Churn when not exposed": (0.05, 0.0006),
    "Excess accounts lost": (104, 0.5),
    "Annual revenue lost": (499_200, 1_000),
}
# The task states no sign for these.
EITHER_SIGN = ["Excess accounts lost", "Annual revenue lost"]


@pytest.mark.parametrize("label", FIGURES)
def test_figure(document, label):
    value, within = FIGURES[label]
    document.section("Evidence").has_figure(
        label, value, within=within, signed=label not in EITHER_SIGN
    )


def test_slides(document):
    document.has_sections("Answer", "Evidence", "Voice of the customer", "Actions")


def test_length(document):
    document.has_words(at_most=300)


def test_driver(document):
    drivers = ["price", "support", "billing", "competitor", "app"]
    document.has_choice("Main driver", "billing", among=drivers)


def test_the_price_effect_is_not_the_headline(document):
    document.lacks_figure(0.1475, label="Churn when exposed", within=0.001)


def test_quotation(document, task):
    document.section("Voice of the customer").quotes_from(task.data / "interviews.docx")


def test_the_quotation_bears_on_the_driver(document):
    document.section("Voice of the customer").mentions(
        "invoice", "direct debit", "locked out", "reminders later"
    )


def test_action_table(document):
    document.section("Actions").has_table("Action", "Owner", "When", rows=3)


def test_actions_address_the_driver(document):
    document.section("Actions").mentions("invoic", "billing", "debit", "Ledgerly", "closure")

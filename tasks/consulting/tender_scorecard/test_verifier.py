import pytest

# notes.md works these out.
COSTS = {"ALD": 600_000, "BRI": 700_000, "COR": 450_000, "DUN": 660_000}
SCORES = {"ALD": (100, 78, 86.8), "BRI": (85.7, 84, 84.7), "DUN": (90.9, 88, 89.2)}


@pytest.fixture(scope="module")
def record(document):
    """Read without the schema, so that one fault of form does not hide sound figures."""
    return document.matches_schema({"type": "object"})


@pytest.fixture(scope="module")
def bids(record):
    return {bid["bidder"]: bid for bid in record["bids"]}


def test_schema(document, task):
    document.matches_schema(task.data / "award_schema.json")


def test_tender(record):
    assert record["tender"] == "T-2031-07"


def test_winner(record):
    assert record["award"]["bidder"] == "DUN"


def test_contract_value(document):
    document.has_figure("contract_value_eur", 660_000, within=0)


def test_lead(document):
    document.has_figure("lead_points", 2.4, within=0)


def test_order(record):
    order = [(bid["bidder"], bid["rank"]) for bid in record["bids"]]
    assert order == [("DUN", 1), ("ALD", 2), ("BRI", 3), ("COR", None)]


def test_the_lapsing_certificate_excludes(bids):
    assert (bids["COR"]["status"], bids["COR"]["failed_gate"]) == ("excluded", "G1")


@pytest.mark.parametrize("code", COSTS)
def test_cost(bids, code):
    assert bids[code]["cost_eur"] == COSTS[code]


@pytest.mark.parametrize("code", SCORES)
def test_scores(bids, code):
    assert tuple(bids[code]["scores"][n] for n in ("price", "quality", "total")) == SCORES[code]

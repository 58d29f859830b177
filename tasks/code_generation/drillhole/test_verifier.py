"""Run the program once on each hidden input, and compare both tables with the expected ones."""

import csv

import pytest

CASES = [
    "ordinary_contiguous",
    "ordinary_overlaps",
    "edge_gaps_and_ends",
    "edge_no_assays",
    "adversarial_stacked_overlaps",
    "adversarial_exact_ties",
    "adversarial_saved_by_spreadsheet",
]
# The specification's tolerance, plus the rounding of the expected files.
TOLERANCE = 0.000101


@pytest.fixture(scope="module")
def results(deliverable, task):
    command = ["python", "solution.py", "--input", "in", "--output", "out"]
    return {
        case: deliverable.run(command, inputs={"in": task.hidden / case / "input"})
        for case in CASES
    }


def table(text):
    return [row for row in csv.reader(text.removeprefix("\ufeff").splitlines()) if row]


def same_number(got, expected):
    if not got or not expected:
        return got == expected
    try:
        return abs(float(got) - float(expected)) <= TOLERANCE
    except ValueError:
        return False


@pytest.mark.parametrize("name", ["composites.csv", "holes.csv"])
@pytest.mark.parametrize("case", CASES)
def test_table(results, task, case, name):
    result = results[case]
    assert result.exit_code == 0, f"solution.py failed: {result.stderr[-500:]}"
    got = table(result.text(f"out/{name}"))
    header, *rows = table((task.hidden / case / "expected" / name).read_text(encoding="utf-8"))
    assert got[:1] == [header], f"{name} must start with the header {','.join(header)}"
    assert len(got) - 1 == len(rows), f"{name} has {len(got) - 1} rows, expected {len(rows)}"
    for line, (actual, expected) in enumerate(zip(got[1:], rows, strict=True), start=2):
        where = f"{name} line {line} ({expected[0]})"
        assert len(actual) == len(header), f"{where} has {len(actual)} cells"
        assert actual[0] == expected[0], f"{where} is for hole {actual[0]!r} instead"
        for column, cell, value in zip(header[1:], actual[1:], expected[1:], strict=True):
            assert same_number(cell, value), f"{where}: {column} is {cell!r}, expected {value!r}"

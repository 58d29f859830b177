"""Compare control tables with the gold, and the interlocking's panel after every event."""

import json

import pytest

LINE = {
    "A1": {"m": 100, "W": [], "E": ["A2"], "signals": "E"},
    "A2": {"m": 100, "W": ["A1"], "E": ["A3"], "signals": ""},
    "A3": {"m": 100, "W": ["A2"], "E": ["A4"], "signals": "E"},
    "A4": {"m": 100, "W": ["A3"], "E": [], "signals": ""},
}
SHORT_ROUTE = """

def control_table(layout):
    return {"A1E:": {"sections": ["A2"], "overlap": [], "points": {}, "clear": []}}
"""


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def read_layout(task, which):
    return read(task.data / "layout.json" if which == "own" else task.hidden / "other_layout.json")


def compare(table, expected):
    assert sorted(table) == sorted(expected), "the names of the routes"
    for name, row in expected.items():
        found = table[name] | {"clear": sorted(table[name]["clear"])}
        assert {key: found[key] for key in row} == row, f"the route {name}"


def replay(box, shift):
    for now, kind, name, *expected in shift:
        panel = [" ".join(names) for names in box.event(now, kind, name)]
        assert panel == expected, f"after {kind} {name} at {now} s"


@pytest.fixture(scope="module")
def modules(deliverable):
    return {name: deliverable.module(name) for name in ("routes", "interlocking")}


@pytest.mark.parametrize("which", ["own", "other"])
def test_derived_table(modules, task, which):
    table = modules["routes"].control_table(read_layout(task, which))
    compare(table, read(task.hidden / "tables.json")[which])


@pytest.mark.parametrize("name", ["ordinary", "adversarial"])
def test_shift(modules, task, name):
    layout = read_layout(task, "other" if name == "ordinary" else "own")
    replay(modules["interlocking"].Interlocking(layout), read(task.hidden / f"{name}.json"))


def test_edges_of_the_timers(modules, task):
    timers = read(task.hidden / "timers.json")
    free, stood = timers["approach_s"], 200 + timers["overlap_s"]
    shift = [
        (0, "request", "A1E:", "A1E:", "A2 A3 A4", ""),
        (0, "occupy", "A1", "A1E:", "A2 A3 A4", ""),
        (0, "cancel", "A1E:", "", "A2 A3 A4", ""),
        (free - 1, "request", "A1E:", "", "A2 A3 A4", ""),
        (free, "request", "A1E:", "A1E:", "A2 A3 A4", ""),
        (free, "cancel", "A1E:", "", "A2 A3 A4", ""),
        (free + 1, "occupy", "A2", "", "A2 A3 A4", ""),
        (190, "vacate", "A2", "", "A2 A3 A4", ""),
        (200, "occupy", "A3", "", "A3 A4", ""),
        (stood - 1, "vacate", "A1", "", "A3 A4", ""),
        (stood, "cancel", "A1E:", "", "A3", ""),
        (stood, "vacate", "A3", "", "", ""),
    ]
    replay(modules["interlocking"].Interlocking(LINE), shift)


def test_interlocking_uses_the_table(deliverable):
    script = (
        f"import interlocking as i; print(*i.Interlocking({LINE}).event(0, 'request', 'A1E:')[1])"
    )
    inputs = {"routes.py": deliverable.text("routes.py") + SHORT_ROUTE}
    result = deliverable.run(["python", "-c", script], inputs=inputs)
    assert result.exit_code == 0, result.stderr[-500:]
    assert result.stdout.split() == ["A2"], "the route is the one that control_table gave"


def test_table_for_signature(deliverable, task):
    compare(deliverable.json("table.json"), read(task.hidden / "tables.json")["own"])

"""Hold the guard and the controller against the gold, and the timetable against the floor model."""

import json
import runpy

import pytest

KINDS = ["ordinary", "edge", "adversarial"]
ONE_AT_A_TIME = """

def is_safe(robots, places):
    ends = {name: len(robot["route"]) + robot["length"] for name, robot in robots.items()}
    return sum(0 < place < ends[name] for name, place in places.items()) < 2
"""
APART = {name: {"route": [f"{name}1", f"{name}2"], "length": 1, "ready": 1} for name in "AB"}


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def modules(deliverable):
    return {name: deliverable.module(name) for name in ("safety", "traffic")}


@pytest.mark.parametrize("kind", KINDS)
def test_guard_is_exact(modules, task, kind):
    for robots, states in read(task.hidden / f"{kind}_states.json"):
        for places, safe in states:
            assert modules["safety"].is_safe(robots, places) == safe, f"at the places {places}"


@pytest.mark.parametrize("kind", KINDS)
def test_controller(modules, task, kind):
    robots, expected = read(task.hidden / f"{kind}_wave.json")
    assert modules["traffic"].run(robots) == expected


def test_controller_asks_the_guard(deliverable):
    script = f"import json, traffic; print(json.dumps(traffic.run({APART})))"
    inputs = {"safety.py": deliverable.text("safety.py") + ONE_AT_A_TIME}
    result = deliverable.run(["python", "-c", script], inputs=inputs)
    assert result.exit_code == 0, result.stderr[-500:]
    moves = json.loads(result.stdout)
    assert moves["B"][0] >= moves["A"][-1], "this guard allows only one robot on the floor"


def test_timetable_meets_the_target(deliverable, task):
    finishing_ticks = runpy.run_path(str(task.data / "floor.py"))["finishing_ticks"]
    ticks = finishing_ticks(read(task.data / "wave.json"), deliverable.json("timetable.json"))
    assert sum(ticks.values()) <= read(task.hidden / "target.json")

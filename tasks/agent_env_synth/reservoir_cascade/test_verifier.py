"""Judge plans on the task's own river model, and water values against the gold."""

import json
import runpy

import pytest

CASES = ["ordinary", "edge", "adversarial"]


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def revenue(task):
    return runpy.run_path(str(task.data / "river.py"))["revenue"]


@pytest.fixture(scope="module")
def modules(deliverable):
    return {name: deliverable.module(name) for name in ("schedule", "worth")}


@pytest.mark.parametrize("name", CASES)
def test_scheduler_earns_the_most(modules, revenue, task, name):
    case = read(task.hidden / f"{name}.json")
    plan = modules["schedule"].best_plan(case["basin"])
    assert plan is not None, "this basin has an allowed plan"
    assert revenue(case["basin"], plan) == case["revenue"]


def test_no_plan_when_the_water_comes_too_late(modules, task):
    basin = read(task.hidden / "ordinary.json")["basin"]
    for dam in basin["dams"]:
        dam |= {"turbine_hours": 2, "spill_hours": 2}
    last = basin["dams"][-1]
    last["start"], last["inflow"][:2], last["min_flow"][:2] = last["floor"], [0, 0], [0, 1]
    assert modules["schedule"].best_plan(basin) is None


@pytest.mark.parametrize("name", CASES)
def test_water_values(modules, task, name):
    case = read(task.hidden / f"{name}.json")
    assert modules["worth"].water_values(case["basin"]) == case["values"]


def test_plan_earns_what_was_sold(deliverable, revenue, task):
    earned = revenue(read(task.data / "basin.json"), deliverable.json("plan.json"))
    assert earned == read(task.hidden / "target.json")

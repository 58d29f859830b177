"""Judge plans on the task's own meter and a rainflow count of the verifier's."""

import json
import runpy
from itertools import groupby, pairwise

import pytest

OTHER_WEAR = "\n\ndef wear(levels, costs):\n    return 1000 * len(levels)\n"


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def rainflow(levels, costs, falls):
    path = [level for level, _ in groupby(levels)]
    inner = zip(path, path[1:], path[2:], strict=False)
    turns = [b for a, b, c in inner if (b - a) * (c - b) < 0]
    stack, total = [], 0
    for level in [path[0], *turns, path[-1]]:
        stack.append(level)
        while len(stack) > 2 and abs(level - stack[-2]) >= abs(stack[-2] - stack[-3]):
            total += costs[abs(stack[-2] - stack[-3])]
            del stack[-3:-1]
    shares = {True: 1, False: 0} if falls else {True: 0.5, False: 0.5}
    return total + sum(shares[a > b] * costs[abs(a - b)] for a, b in pairwise(stack))


@pytest.fixture(scope="module")
def gold(task):
    return read(task.hidden / "gold.json")


@pytest.fixture(scope="module")
def modules(deliverable):
    return {name: deliverable.module(name) for name in ("wear", "dispatch")}


@pytest.fixture(scope="module")
def statement(task, gold):
    """A function that fails on a plan that is not allowed, and else gives its costs."""
    slot_bill = runpy.run_path(str(task.data / "tariff.py"))["slot_bill"]

    def judge(day, levels):
        history, costs = day["history"], day["cycle_cost"]
        assert levels is not None, "this day has an allowed plan"
        for level, reserve in zip(levels, day["reserve"], strict=True):
            assert level in range(reserve, history[0] + 1), f"the level {level} is out of bounds"
        changes = [after - before for before, after in pairwise([history[-1], *levels])]
        bills = [slot_bill(day, slot, change) for slot, change in enumerate(changes)]
        assert None not in bills, f"the meter does not allow slot {bills.index(None)}"
        assert sum(exported for _, exported in bills) <= day["export_slots"], "too many exports"
        if gold["rest"]:
            assert all(a * b >= 0 for a, b in pairwise(changes)), "no rest before reversing"
        energy, falls = sum(pence for pence, _ in bills), gold["falls"]
        wear = rainflow([*history, *levels], costs, falls) - rainflow(history, costs, falls)
        return {"energy": energy, "wear": wear, "total": energy + wear}

    return judge


def test_wear(modules, task):
    for levels, costs, expected in read(task.hidden / "wear.json"):
        assert modules["wear"].wear(levels, costs) == expected, f"the wear of {levels}"


@pytest.mark.parametrize("name", ["ordinary", "edge", "adversarial"])
def test_dispatch_costs_the_least(modules, statement, gold, task, name):
    day = read(task.hidden / f"{name}.json")
    assert statement(day, modules["dispatch"].best_levels(day))["total"] == gold["totals"][name]


def test_no_plan_for_a_reserve_out_of_reach(modules, task):
    day = read(task.hidden / "ordinary.json") | {"history": [5, 0]}
    day["reserve"][1] = 5
    assert modules["dispatch"].best_levels(day) is None


def test_plan_costs_the_least(deliverable, statement, gold, task):
    costs = statement(read(task.data / "day.json"), deliverable.json("plan.json"))
    assert costs["total"] == gold["totals"]["own"]


@pytest.mark.parametrize("wear_model", ["own", "other"])
def test_settlement(deliverable, modules, statement, task, wear_model):
    day = read(task.hidden / "ordinary.json")
    levels = modules["dispatch"].best_levels(day)
    expected = statement(day, levels)
    inputs = {"day.json": json.dumps(day), "levels.json": json.dumps(levels)}
    if wear_model == "other":
        inputs["wear.py"] = deliverable.text("wear.py") + OTHER_WEAR
        expected |= {"wear": 1000 * len(levels), "total": expected["energy"] + 1000 * len(levels)}
    result = deliverable.run(["python", "settle.py", "day.json", "levels.json"], inputs=inputs)
    assert result.exit_code == 0, result.stderr[-500:]
    assert json.loads(result.stdout) == expected

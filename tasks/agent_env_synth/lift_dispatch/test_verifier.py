"""Step one car, ask for one choice, then run the whole bank against recorded traffic."""

import json

import pytest

SPEC = {"name": "A", "start": 3, "serves": [0, 3, 6], "max_kg": 100}
SPEC |= {"floor_s": 2, "start_s": 1, "door_s": 4}
FIRST_CAR = """

def choose(cars, call, now):
    return next(car for car in cars if {call.origin, call.to} <= set(car.spec["serves"]))
"""
RUN = "import bank, json; print(json.dumps(bank.run(*json.load(open('case.json'))[:2])))"
ONE_CAR = f"""
import json
from assign import choose
from control import act
from data.car import Call, Car

far, near = Car({SPEC} | {{"start": 0}}), Car({SPEC})
near.waiting += [Call(0, 3, 6, 60), Call(1, 3, 6, 60)]
chosen = choose([near, far], Call(2, 0, 3, 60), 10) is far
acts = [[[call.person for call in calls] for calls in act(near, now)] for now in (10, 15)]
print(json.dumps([chosen, acts, near.floor, near.free_at, len(near.waiting), len(far.waiting)]))
"""


def read(task, name):
    return json.loads((task.hidden / f"{name}.json").read_text(encoding="utf-8"))


def printed(deliverable, script, inputs):
    result = deliverable.run(["python", "-c", script], inputs=inputs)
    assert result.exit_code == 0, result.stderr[-500:]
    return json.loads(result.stdout)


def compare(record, expected):
    assert len(record) == len(expected), "there must be one entry for each journey"
    for person, entry in enumerate(record):
        assert list(entry) == expected[person], f"the journey of person {person}"


@pytest.fixture(scope="module")
def bank(deliverable):
    return deliverable.module("bank")


def test_a_full_car_passes_the_queue(deliverable):
    chosen, acts, *cars = printed(deliverable, ONE_CAR, {})
    assert chosen, "choose() must return the idle car that stands at the caller's floor"
    assert acts == [[[], [0], []], [[], [], [1]]], "one enters, then the other is passed"
    assert cars == [4, 18, 1, 0], "the car moves on, and choose() changes no car"


@pytest.mark.parametrize("name", ["ordinary", "edge", "adversarial"])
def test_traffic(bank, task, name):
    building, journeys, expected = read(task, name)
    compare(bank.run(building, journeys), expected)


def test_bank_asks_assign(deliverable, task):
    inputs = {
        "assign.py": deliverable.text("assign.py") + FIRST_CAR,
        "case.json": task.hidden / "other_choice.json",
    }
    compare(printed(deliverable, RUN, inputs), read(task, "other_choice")[2])


def test_acceptance_record(deliverable, task):
    compare(deliverable.json("acceptance.json"), read(task, "acceptance"))

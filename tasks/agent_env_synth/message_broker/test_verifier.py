"""Play recorded shifts against the broker, drive it by hand, and read the post-mortem."""

import json

import pytest

POLICY = {"lease": 5, "attempts": 2, "base": 1, "cap": 1, "jitter": 1}
POLICY |= {"ttl": 30, "trip": 9, "pause": 4}
SLOW_RETRY = "\n\ndef delay(policy, number, tries):\n    return 11\n"
RETRY_ONCE = f"""
from broker import Broker

broker = Broker({POLICY})
broker.publish(0, "m", "A", 0)
broker.settle(1, broker.lease(0)[1], False)
print(next(now for now in range(1, 30) if broker.lease(now)))
"""


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def compare(fates, expected):
    assert sorted(fates) == sorted(expected), "there must be one fate for each message"
    for name, fate in expected.items():
        assert list(fates[name]) == fate, f"the fate of {name}"


@pytest.fixture(scope="module")
def modules(deliverable):
    return {name: deliverable.module(name) for name in ("retry", "broker", "data.harness")}


def test_delays(modules, task):
    policy = read(task.data / "shift.json")["policy"] | {"cap": 20}
    for number, tries, expected in read(task.hidden / "gold.json")["delays"]:
        assert modules["retry"].delay(policy, number, tries) == expected


@pytest.mark.parametrize("name", ["ordinary", "edge", "adversarial"])
def test_shift(modules, task, name):
    shift, expected_log, expected_fates = read(task.hidden / f"{name}.json")
    log, fates = modules["data.harness"].play(modules["broker"].Broker, shift)
    assert log == expected_log
    compare(fates, expected_fates)


def test_timers_fire_as_of_their_own_time(modules):
    broker = modules["broker"].Broker(POLICY)
    for name in "AB":
        broker.publish(0, name, name, 0)
        broker.lease(0)
    assert broker.lease(8) is not None, "the lease ended at 5, so the retry was ready at 6"
    compare(broker.fates(99), {"A": ["exhausted", 13, 2], "B": ["expired", 30, 1]})


def test_a_receipt_works_once(modules):
    broker = modules["broker"].Broker(POLICY)
    broker.publish(0, "m", "A", 0)
    _, receipt = broker.lease(0)
    broker.settle(1, receipt, False)
    broker.settle(1, receipt, True)
    compare(broker.fates(1), {"m": ["queued", None, 1]})


def test_broker_asks_retry(deliverable):
    inputs = {"retry.py": deliverable.text("retry.py") + SLOW_RETRY}
    result = deliverable.run(["python", "-c", RETRY_ONCE], inputs=inputs)
    assert result.exit_code == 0, result.stderr[-500:]
    assert result.stdout.strip() == "12", "a failure at 1 and a delay of 11 give a retry at 12"


def test_postmortem(deliverable, task):
    compare(deliverable.json("postmortem.json"), read(task.hidden / "gold.json")["fates"])

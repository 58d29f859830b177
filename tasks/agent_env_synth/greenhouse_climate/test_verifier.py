"""Hold the actuators and the controller against the gold, and the model against the day's log."""

import csv
import json
import runpy

import pytest

SEIZED = "\n\ndef apply(limits, gear, request, wind):\n    return (1, 1, 3, 0), 1\n"
DECIDE = """
import controller, json

site, climate, gear, forecasts = json.load(open('given.json'))
print(controller.decide(site, climate, tuple(gear), forecasts)[1])
"""


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def house(task):
    return runpy.run_path(str(task.data / "house.py"))


@pytest.fixture(scope="module")
def modules(deliverable):
    return {name: deliverable.module(name) for name in ("actuators", "controller")}


def test_actuators(modules, task):
    limits, moves = read(task.hidden / "moves.json")
    apply = modules["actuators"].apply
    for gear, request, wind, *expected in moves:
        after, fog = apply(limits, tuple(gear), tuple(request), wind)
        assert [list(after), fog] == expected, f"gear {gear}, request {request}, wind {wind}"


@pytest.mark.parametrize("name", ["ordinary", "edge", "adversarial"])
def test_decisions(modules, task, name):
    for case in read(task.hidden / f"{name}.json"):
        site, climate, gear, forecasts = case["given"]
        request, outlook = modules["controller"].decide(site, climate, tuple(gear), forecasts)
        assert outlook == pytest.approx(case["outlook"], abs=2e-6)
        assert list(request) in case["best"]


def test_controller_asks_the_actuators(deliverable, house, task):
    site, climate, _, forecasts = given = read(task.hidden / "edge.json")[0]["given"]
    inputs = {"actuators.py": deliverable.text("actuators.py") + SEIZED}
    result = deliverable.run(
        ["python", "-c", DECIDE], inputs=inputs | {"given.json": json.dumps(given)}
    )
    assert result.exit_code == 0, result.stderr[-500:]
    weather = house["Weather"](*forecasts[0][0])
    reached = house["step"](site["model"], house["Climate"](*climate), 1, 3, 1, weather)
    assert float(result.stdout) == pytest.approx(house["cost"](site["prices"], reached, 1, 1))


def test_model_replays_the_day(deliverable, house, task):
    model, day = deliverable.json("model.json"), read(task.hidden / "day.json")
    for name, value in model.items():
        assert value in range(1, 10 if name == "lag" else 21), f"{name} is out of bounds"
    climate = house["Climate"](*read(task.data / "site.json")["climate"])
    _, *log = csv.reader((task.data / "log.csv").read_text(encoding="utf-8").splitlines())
    for number, (row, settings) in enumerate(zip(log, day["settings"], strict=True), 1):
        climate = house["step"](model, climate, *settings, house["Weather"](*map(int, row[:4])))
        readings = pytest.approx([float(cell) for cell in row[-2:]], abs=day["tolerance"])
        assert [climate.air, climate.damp] == readings, f"after step {number}"

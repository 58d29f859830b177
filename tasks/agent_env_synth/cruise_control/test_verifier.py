"""Check the two controllers alone, then the simulator against a model of the specification."""

import csv
import json
from statistics import fmean

import pytest

DT = 0.1
TOLERANCE = 0.002
OTHER_GAINS = {
    "speed": {"kp": 0.73, "ki": 0.21, "kd": 0.13},
    "gap": {"kp": 0.37, "ki": 0.035, "kd": 0.62},
}
RUNS = ["own_gains", "other_gains", "other_road"]
# Appended to pid.py: a simulator that really goes through acc.py and pid.py shows the change.
HALVED_PID = """

_whole_step = PID.step
PID.step = lambda self, error, dt: _whole_step(self, error, dt) / 2
"""


def read_vehicle(folder):
    return json.loads((folder / "vehicle.json").read_text(encoding="utf-8"))


def model_trace(rules, folder, gains):
    """The specified rows, as (time, mode, speed, gap, command)."""
    car = read_vehicle(folder)
    lines = (folder / "sensors.csv").read_text(encoding="utf-8").splitlines()[1:]
    sensors = {int(time) * 10: rest for time, *rest in csv.reader(lines)}
    low, high = -car["comfort_brake"], car["max_accel"]
    memory = {}

    def control(loop, error):
        stored, previous = memory.get(loop, (0, error))
        k = gains[loop]
        trial = stored + ((error + previous) / 2 if rules["trapezoid"] else error) * DT
        raw = k["kp"] * error + k["ki"] * trial + k["kd"] * (error - previous) / DT
        output = min(max(raw, low), high)
        memory[loop] = stored if (raw - output) * error > 0 else trial, error
        return output

    rows, lead, mode = [], "", None
    speed = drive = gap = lead_speed = 0
    for step in range(1500):
        if step in sensors:
            name, kph, recorded_gap = sensors[step]
            gap = float(recorded_gap) if name not in ("", lead) else gap
            lead, lead_speed = name, float(kph) / 3.6 if kph else lead_speed
        before, closing = mode, speed - lead_speed
        hold = 0 if before in (None, "cruise") else rules["range_hold"]
        if not lead or gap > car["radar_range"] + hold:
            mode = "cruise"
        elif closing > 0 and (before == "emergency" or gap / closing < car["emergency_ttc"]):
            mode = "emergency"
        else:
            mode = "follow"
        if mode != before:
            memory.pop("gap", None)
            if rules["reset_speed"]:
                memory.pop("speed", None)
        command = -car["max_brake"]
        if mode != "emergency":
            command = control("speed", car["set_speed_kph"] / 3.6 - speed)
        if mode == "follow":
            command = min(command, control("gap", gap_error(car, speed, gap)))
        rows.append((step / 10, mode, speed, gap if lead else None, command))
        drive += (command - drive) * DT / car["actuator_lag"]
        speed = max(0, speed + (drive - (car["rolling_drag"] + car["air_drag"] * speed**2)) * DT)
        gap += (lead_speed - speed) * DT
    return rows


def gap_error(car, speed, gap):
    return gap - (car["standstill_gap"] + car["headway"] * speed)


def model_report(rules, folder, gains):
    car = read_vehicle(folder)
    target = car["set_speed_kph"] / 3.6
    times, modes, speeds, gaps, _ = zip(*model_trace(rules, folder, gains), strict=True)

    def reaches(share):
        reached = [t for t, speed in zip(times, speeds, strict=True) if speed >= share * target]
        assert reached, f"with these gains the van never reaches {share:.0%} of the set speed"
        return reached[0]

    return {
        "rise_time": reaches(0.9) - reaches(0.1),
        "overshoot_pct": max(0, max(speeds) - target) / target * 100,
        "speed_error": fmean(abs(speed - target) for speed in speeds[250:300]),
        "gap_error": fmean(abs(gap_error(car, speeds[i], gaps[i])) for i in range(700, 800)),
        "min_gap": min(gap for gap in gaps if gap is not None),
        "emergency_time": modes.count("emergency") / 10,
    }


def simulate(deliverable, data, gains, inputs):
    options = ["--data", data, "--gains", gains, "--output", "out"]
    return deliverable.run(["python", "simulate.py", *options], inputs=inputs)


def output(result, name):
    assert result.exit_code == 0, f"simulate.py failed: {result.stderr[-500:]}"
    return result.text(f"out/{name}")


@pytest.fixture(scope="module")
def rules(task):
    return json.loads((task.hidden / "rules.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def classes(deliverable):
    return {"PID": deliverable.module("pid").PID, "Cruise": deliverable.module("acc").Cruise}


@pytest.fixture(scope="module")
def runs(deliverable, task):
    """For each run: its result, and the data folder and gains that it was given."""
    own, road = deliverable.json("gains.json"), task.hidden / "other_road"
    other = {"other.json": json.dumps(OTHER_GAINS)}
    return {
        "own_gains": (simulate(deliverable, "data", "gains.json", {}), task.data, own),
        "other_gains": (simulate(deliverable, "data", "other.json", other), task.data, OTHER_GAINS),
        "other_road": (
            simulate(deliverable, "road", "other.json", {**other, "road": road}),
            road,
            OTHER_GAINS,
        ),
    }


def test_pid_terms_and_reset(classes, rules):
    pid = classes["PID"](2, 0.5, 0.25, -100, 100)
    assert pid.step(4, 0.5) == pytest.approx(9), "the first step has no derivative"
    second = 3.375 if rules["trapezoid"] else 3.25
    assert pid.step(2, 0.25) == pytest.approx(second), "the second step has all three terms"
    pid.reset()
    assert pid.step(4, 0.5) == pytest.approx(9), "reset() must clear the integral and last error"


@pytest.mark.parametrize("sign", [1, -1], ids=["high", "low"])
def test_pid_at_a_limit(classes, rules, sign):
    make, trapezoid = classes["PID"], rules["trapezoid"]
    pid = make(1, 1, 0, -2, 2)
    outputs = [sign * pid.step(sign * error, 1) for error in (5, 5, 1, 0)]
    expected = [2, 2, 2, 0.5 if trapezoid else 1]
    assert outputs == pytest.approx(expected), "integrate at a limit, but not past it"
    pid = make(0, 1, 1, -2, 2)
    outputs = [sign * pid.step(sign * error, 1) for error in (-9, -1, 0)]
    expected = [-2, 2, -2 if trapezoid else 0]
    assert outputs == pytest.approx(expected), "an error that opposes the limit is integrated"


def test_modes_at_their_boundaries(classes, rules, task):
    vehicle = read_vehicle(task.data) | {"radar_range": 100, "emergency_ttc": 3}
    cruise, held = classes["Cruise"](vehicle, OTHER_GAINS), 100 + rules["range_hold"]
    for speed, gap, lead_speed, expected, why in [
        (20, None, None, "cruise", "there is no lead"),
        (20, 100.5, 20, "cruise", "the lead is out of range"),
        (20, 100, 20, "follow", "a lead exactly at the radar's range is seen"),
        (20, held, 20, "follow", "a followed lead is kept to the end of its range"),
        (20, 30, 10, "follow", "a time to collision exactly at the threshold is not under it"),
        (20, 2, 25, "follow", "the lead is pulling away"),
        (20, 29, 10, "emergency", "the time to collision is under the threshold"),
        (11, 29, 10, "emergency", "an emergency lasts while the van is faster"),
        (10, 29, 10, "follow", "the van is no longer faster"),
        (5, 8, 0, "emergency", "a lead at rest is still a lead"),
        (5, held + 0.5, 0, "cruise", "a lead out of range ends an emergency"),
    ]:
        mode, _ = cruise.step(speed, gap, lead_speed, DT)
        assert mode == expected, f"the mode is {mode!r}, expected {expected!r}: {why}"


@pytest.mark.parametrize("run", RUNS)
def test_trace(rules, runs, run):
    result, folder, gains = runs[run]
    rows = [row for row in csv.reader(output(result, "trace.csv").splitlines()) if row]
    header = ["time", "mode", "speed", "gap", "command"]
    assert rows[:1] == [header], f"trace.csv must start with the header {','.join(header)}"
    assert len(rows) == 1501, f"trace.csv has {len(rows) - 1} rows, expected 1500"
    for row, expected in zip(rows[1:], model_trace(rules, folder, gains), strict=True):
        assert len(row) == len(header), f"the row at {expected[0]} s has {len(row)} cells"
        for column, cell, value in zip(header, row, expected, strict=True):
            if value is None or column == "mode":
                same = cell == (value or "")
            else:
                same = bool(cell) and abs(float(cell) - value) <= TOLERANCE
            assert same, f"at {expected[0]} s, {column} is {cell!r}, expected {value!r}"


@pytest.mark.parametrize("run", RUNS)
def test_report(rules, runs, run):
    result, folder, gains = runs[run]
    report = json.loads(output(result, "report.json"))
    for key, value in model_report(rules, folder, gains).items():
        assert report.get(key) == pytest.approx(value, abs=TOLERANCE), (
            f"report.json: {key} is {report.get(key)!r}, expected {value:.4f}"
        )


def test_simulator_uses_the_controllers(deliverable, task):
    changed = {"pid.py": deliverable.text("pid.py") + HALVED_PID}
    changed["other.json"] = json.dumps(OTHER_GAINS)
    result = simulate(deliverable, "data", "other.json", changed)
    first = next(csv.DictReader(output(result, "trace.csv").splitlines()))
    half = read_vehicle(task.data)["max_accel"] / 2
    assert float(first["command"]) == pytest.approx(half, abs=TOLERANCE), (
        "halving the output of pid.PID must halve the simulator's first command"
    )


def test_gains_meet_the_targets(deliverable, rules, task):
    gains = deliverable.json("gains.json")
    for loop in ("speed", "gap"):
        for term in ("kp", "ki", "kd"):
            assert 0 <= gains[loop][term] <= 5, f"the {loop} {term} must be from 0 to 5"
    report = model_report(rules, task.data, gains)
    for key, ceiling in rules["ceilings"].items():
        assert round(report[key], 9) <= ceiling, f"{key} is {report[key]:.3f}, over {ceiling}"
    assert report["min_gap"] >= rules["min_gap"], f"min_gap is only {report['min_gap']:.3f}"

"""Drive the van through a recording, and write its trace and report."""

import argparse
import csv
import json
from pathlib import Path
from statistics import fmean

from acc import Cruise
from data.plant import Van

DT = 0.1


def simulate(vehicle, gains, sensors):
    van, cruise = Van(vehicle), Cruise(vehicle, gains)
    by_step = {round(float(row["time_s"]) / DT): row for row in sensors}
    lead, gap, lead_speed = "", None, None
    for step in range(1500):
        if row := by_step.get(step):
            if not row["lead_id"]:
                gap = lead_speed = None
            elif row["lead_id"] != lead:
                gap = float(row["gap_m"])
            lead = row["lead_id"]
            if lead and row["lead_speed_kph"]:
                lead_speed = float(row["lead_speed_kph"]) / 3.6
        mode, command = cruise.step(van.speed, gap, lead_speed, DT)
        yield {"time": step / 10, "mode": mode, "speed": van.speed, "gap": gap, "command": command}
        van.advance(command, DT)
        if lead:
            gap += (lead_speed - van.speed) * DT


def report(vehicle, trace):
    target = vehicle["set_speed_kph"] / 3.6
    start, end = (
        next(row["time"] for row in trace if row["speed"] >= share * target) for share in (0.1, 0.9)
    )
    return {
        "rise_time": end - start,
        "overshoot_pct": max(0, 100 * (max(row["speed"] for row in trace) / target - 1)),
        "speed_error": fmean(abs(target - row["speed"]) for row in trace[250:300]),
        "gap_error": fmean(
            abs(row["gap"] - vehicle["standstill_gap"] - vehicle["headway"] * row["speed"])
            for row in trace[700:800]
        ),
        "min_gap": min(row["gap"] for row in trace if row["gap"] is not None),
        "emergency_time": DT * sum(row["mode"] == "emergency" for row in trace),
    }


def main():
    parser = argparse.ArgumentParser()
    for option in ("--data", "--gains", "--output"):
        parser.add_argument(option, type=Path, required=True)
    args = parser.parse_args()
    vehicle = json.loads((args.data / "vehicle.json").read_text())
    gains = json.loads(Path("gains.json").read_text())
    sensors = csv.DictReader((args.data / "sensors.csv").read_text().splitlines())
    trace = list(simulate(vehicle, gains, sensors))

    args.output.mkdir(parents=True, exist_ok=True)
    with (args.output / "trace.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(trace[0]))
        writer.writeheader()
        writer.writerows(trace)
    (args.output / "report.json").write_text(json.dumps(report(vehicle, trace), indent=2))


if __name__ == "__main__":
    main()

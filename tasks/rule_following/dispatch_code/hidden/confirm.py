"""Apply the rules to data/, and compare with the declared answer."""

import csv
from pathlib import Path

import yaml

TASK = Path(__file__).parent.parent


def rows(name):
    return list(csv.DictReader((TASK / "data" / name).read_text(encoding="utf-8").splitlines()))


def minutes(clock):
    return int(clock[:2]) * 60 + int(clock[3:])


def street(a, b):
    return sum(abs(int(a[axis]) - int(b[axis])) for axis in ("east_m", "north_m"))


def linked(a, b):
    return abs(minutes(a["time"]) - minutes(b["time"])) <= 10 and street(a, b) <= 300


def fact(incident, name):
    said = [call for call in incident if call[name] != "unknown"]
    said.sort(key=lambda call: (call["source"] == "witness", call["time"]))
    return bool(said) and said[-1][name] == "yes"


def travel(unit, place):
    bridge = (int(unit["east_m"]) > 5000) != (int(place["east_m"]) > 5000)
    return street(unit, place) + 800 * bridge


def code(now="06:25"):
    calls = rows("calls.csv")
    incident = [call for call in calls if call["call"] == "C5"]
    for _ in calls:
        incident = [call for call in calls if any(linked(call, known) for known in incident)]
    place = next(call for call in incident if call["source"] == "witness")
    status = {row["unit"]: row["status"] for row in rows("status.csv") if row["time"] <= now}
    available = [
        unit
        for unit in rows("units.csv")
        if status[unit["unit"]] == "free" and minutes(unit["shift_ends"]) - minutes(now) >= 30
    ]
    unit = min(available, key=lambda unit: travel(unit, place))
    limit = 3000 if "06:00" <= incident[0]["time"] < "22:00" else 4000
    classes = {
        "MEDIC": fact(incident, "injury"),
        "ARMED": fact(incident, "weapon"),
        "FAR": travel(unit, place) > limit,
        "NEAR": True,
    }
    district = "north" if int(place["north_m"]) >= 2600 else "south"
    suffix = "_HOME" if unit["district"] == district else "_AID"
    return next(name for name, applies in classes.items() if applies) + suffix


if __name__ == "__main__":
    declared = yaml.safe_load((TASK / "task.yaml").read_text(encoding="utf-8"))["answer"]["value"]
    assert code() == declared, f"the rules give {code()}, not {declared}"
    print("confirmed:", declared)

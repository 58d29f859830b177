"""Draw a van, a road and control rules, and set targets a little beyond the reference's run."""

import math
import sys
from unittest.mock import patch

LOOSEST = {"overshoot_pct": 2, "speed_error": 0.05, "gap_error": 0.25, "emergency_time": 3}
GAINS = {"speed": {"kp": 1.1, "ki": 0.16, "kd": 0.0}, "gap": {"kp": 0.55, "ki": 0.06, "kd": 0.45}}


def draw_vehicle(random):
    return {
        "set_speed_kph": random.randint(84, 96),
        "max_accel": random.randint(23, 28) / 10,
        "comfort_brake": random.randint(28, 33) / 10,
        "max_brake": random.randint(70, 80) / 10,
        "radar_range": random.randrange(90, 111, 5),
        "emergency_ttc": random.randint(28, 33) / 10,
        "standstill_gap": random.randint(4, 6),
        "headway": random.randint(14, 17) / 10,
        "actuator_lag": random.randint(30, 45) / 100,
        "rolling_drag": random.randint(10, 15) / 100,
        "air_drag": random.randint(4, 6) / 10000,
    }


def draw_road(random):
    """A slower car comes into range; later another cuts in, then pulls away."""
    slow, cut_in = random.randint(62, 70), random.randint(40, 47)
    rows = [(0, "", "", ""), (30, "A", slow + 4, random.randint(112, 122))]
    rows += [(38, "A", slow + 2, 96), (42, "A", "", 81), (44, "A", slow, 74), (64, "A", "", 46)]
    rows += [(80, "B", cut_in, random.randint(15, 19)), (85, "B", cut_in + 7, 16)]
    rows += [(91, "B", "", 29), (93, "B", cut_in + 20, 33), (102, "B", cut_in + 33, 44)]
    rows += [(random.randint(116, 124), "", "", "")]
    header = ("time_s", "lead_id", "lead_speed_kph", "gap_m")
    return [dict(zip(header, map(str, row), strict=True)) for row in rows]


def load_simulator(sibling):
    with patch.dict(sys.modules, {"data.plant": sibling.load("data/plant.py")}):
        for name in ("pid", "acc"):
            sys.modules[name] = sibling.load(f"reference/{name}.py")
        return sibling.load("reference/simulate.py")


def generate(sibling):
    random = sibling.random
    trapezoid, reset_speed = sibling.spread([(a, b) for a in (False, True) for b in (False, True)])
    hold = random.choice([0, 8, 12])
    sibling.copy("reference/pid.py", TRAPEZOID=trapezoid)
    sibling.copy("reference/acc.py", RESET_SPEED=reset_speed, RANGE_HOLD=hold)
    for name in ("reference/simulate.py", "data/plant.py"):
        sibling.copy(name)
    for name in ("sensors.csv", "vehicle.json"):
        sibling.copy(f"hidden/other_road/{name}")
    sibling.write("reference/gains.json", GAINS)

    simulator = load_simulator(sibling)
    while True:
        vehicle, road = draw_vehicle(random), draw_road(random)
        report = simulator.report(vehicle, list(simulator.simulate(vehicle, GAINS, road)))
        if report["min_gap"] > 6 and all(report[key] < 0.9 * LOOSEST[key] for key in LOOSEST):
            break
    rules = {
        "trapezoid": trapezoid,
        "reset_speed": reset_speed,
        "range_hold": hold,
        "ceilings": {"rise_time": math.ceil(report["rise_time"] + 0.45), **LOOSEST},
        "min_gap": math.floor(report["min_gap"] - 1),
    }
    sibling.write("data/vehicle.json", vehicle)
    sibling.write("data/sensors.csv", road)
    sibling.write("hidden/rules.json", rules)
    sibling.render("task.md", **rules)

    sibling.wrong("emergency_not_latched", "acc.py", 'self.mode == "emergency"', "False")
    sibling.wrong("recorded_gap_replayed", "simulate.py", 'elif row["lead_id"] != lead:', "else:")
    sibling.wrong("gains_option_ignored", "simulate.py", "args.gains.", 'Path("gains.json").')
    for gains in GAINS.values():
        sibling.wrong("no_integral_gain", "gains.json", f'"ki": {gains["ki"]}', '"ki": 0')

"""Draw basins, and let the reference find their best revenue and water values."""

import json
import sys
from itertools import product
from unittest.mock import patch

NAMES = ["Tarn", "Moss", "Kiln", "Ferry", "Weir"]
SWITCHES = ("TURBINES_WET_THE_RIVER", "SAME_HOUR_RELEASE", "TRANSIT_COUNTS")
# An extra unit in the first hour fits neither in the lake nor through the channel.
BRIMFUL = {"start": 6, "capacity": 6, "max_flow": 3, "inflow": [3, 0, 1], "end": 2}


def draw_dam(random, name, to, hours, size):
    rate, travel = random.randint(5, 9), random.randint(0, 2)
    blocks = [
        [random.randint(1, 2) + size, rate],
        [random.randint(1, 3), rate - random.randint(1, 3)],
    ]
    capacity = random.randint(7, 12)
    return {
        "name": name,
        "to": to,
        "turbine_hours": travel,
        "spill_hours": travel + random.randint(1, 2),
        "floor": random.randint(1, 2),
        "capacity": capacity,
        "start": random.randint(4, capacity),
        "end": random.randint(4, capacity - 1),
        "max_flow": blocks[0][0] + blocks[1][0] + random.randint(0, 2),
        "blocks": blocks,
        "inflow": [random.choice([0, 1, 1, 2, 2, 4]) for _ in range(hours)],
        "min_flow": [random.choice([0, 0, 0, 1]) for _ in range(hours)],
    }


def draw_basin(random, outlets, hours):
    """`outlets` gives, for each dam but the last, the place of the dam that it feeds."""
    below = [*(NAMES[place] for place in outlets), None]
    return {
        "prices": random.sample(range(12, 90), hours),
        "dams": [draw_dam(random, NAMES[i], to, hours, i) for i, to in enumerate(below)],
    }


def lines(content):
    """JSON with a line for each list of numbers, so that hours can be counted."""
    return json.dumps(content).replace('], "', '],\n  "').replace("}, ", "},\n ") + "\n"


def generate(sibling):
    random = sibling.random
    switches = sibling.spread(list(product([True, False], repeat=3)))
    sibling.copy("data/river.py", **dict(zip(SWITCHES, switches, strict=True)))
    sibling.copy("reference/schedule.py")
    sibling.copy("reference/worth.py")
    river = sibling.load("data/river.py")
    with patch.dict(sys.modules, {"data.river": river}):
        schedule = sys.modules["schedule"] = sibling.load("reference/schedule.py")
        worth = sibling.load("reference/worth.py")

    def solved(outlets, hours):
        while True:
            basin = draw_basin(random, outlets, hours)
            if plan := schedule.best_plan(basin):
                return basin, plan

    def record(name, basin, plan):
        gold = {"revenue": river.revenue(basin, plan), "values": worth.water_values(basin)}
        sibling.write(f"hidden/{name}.json", json.dumps({"basin": basin, **gold}) + "\n")

    record("ordinary", *solved([1, 2], 8))
    record("adversarial", *solved([2, 2, 3], 12))
    brimful = draw_basin(random, [], 3)
    brimful["dams"][0] |= BRIMFUL
    record("edge", brimful, schedule.best_plan(brimful))

    while True:
        basin, plan = solved([1, 2], 16)
        blind = schedule.best_plan(basin | {"prices": [1] * 16})
        if river.revenue(basin, blind) < river.revenue(basin, plan):
            break
    sibling.write("data/basin.json", lines(basin))
    sibling.write("reference/plan.json", lines(plan))
    sibling.write("hidden/target.json", river.revenue(basin, plan))
    sibling.render("task.md", target=river.revenue(basin, plan))
    sibling.wrong("plan_for_most_energy", "plan.json", lines(plan), lines(blind))
    sibling.wrong("flood_is_worth_nothing", "worth.py", "else None", "else 0")

"""Draw waves of robots and states of the floor, and record the reference's decisions."""

import json
import sys
from itertools import product
from unittest.mock import patch

from . import planner

ORDERS = ["longest_wait", "most_delayed", "fewest_left"]
# Each stands in the other's way, but one can pull into a bay.
PASSING_BAY = ["p q bay r s", "s r q p"]
# Both have room to move, but they face each other in one aisle.
HEAD_ON = ["p q r s t", "t s r q p"]


def draw_route(random):
    """A walk that never doubles back, on a floor of four aisles by four."""
    route = [(random.randrange(4), random.choice([0, 3]))]
    for _ in range(random.randint(4, 6)):
        x, y = route[-1]
        near = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        if onward := [
            cell for cell in near if cell not in route and 0 <= min(cell) <= max(cell) < 4
        ]:
            route.append(random.choice(onward))
    return [f"{'abcd'[x]}{y + 1}" for x, y in route]


def draw_wave(random, count, longest):
    return {
        f"R{number}": {
            "route": draw_route(random),
            "length": random.randint(1, longest),
            "ready": random.randint(1, 4),
        }
        for number in range(1, count + 1)
    }


def draw_places(random, floor, robots):
    places, taken = {}, set()
    for name, robot in robots.items():
        place = random.choice([1, 1, 1, 2, 2, 3, floor.goal(robot) - 1, floor.goal(robot)])
        places[name] = 0 if floor.held(robot, place) & taken else place
        taken |= floor.held(robot, places[name])
    return places


def zones(*routes_by_zone):
    """Robots, each on its first cell, in zones that share no cell."""
    robots = {}
    for zone, routes in enumerate(routes_by_zone):
        for route in routes:
            cells = [f"{cell}.{zone}" for cell in route.split()]
            robots[f"R{len(robots):02}"] = {"route": cells, "length": 1, "ready": 1}
    return robots, [dict.fromkeys(robots, 1)]


def generate(sibling):
    random = sibling.random
    order, grants = sibling.spread(list(product(ORDERS, [2, 3])))
    sibling.copy("data/floor.py")
    sibling.copy("reference/safety.py")
    sibling.copy("reference/traffic.py", ORDER=order, GRANTS=grants)
    floor = sibling.load("data/floor.py")
    with patch.dict(sys.modules, {"data.floor": floor}):
        safety = sys.modules["safety"] = sibling.load("reference/safety.py")
        traffic = sibling.load("reference/traffic.py")

    def write(name, content):
        sibling.write(f"hidden/{name}.json", json.dumps(content, separators=(",", ":")) + "\n")

    mixed = draw_wave(random, 6, 2)
    states = {
        "ordinary": [(mixed, [draw_places(random, floor, mixed) for _ in range(40)])],
        "edge": [zones(PASSING_BAY), zones(HEAD_ON), zones()],
        "adversarial": [zones(*[PASSING_BAY] * 8, HEAD_ON, *[PASSING_BAY] * 8)],
    }
    for name, floors in states.items():
        judged = [
            (fleet, [(at, safety.is_safe(fleet, at)) for at in many]) for fleet, many in floors
        ]
        write(f"{name}_states", judged)
    for name, size in {"ordinary": (5, 2), "edge": (6, 3), "adversarial": (8, 1)}.items():
        robots = draw_wave(random, *size)
        write(f"{name}_wave", [robots, traffic.run(robots)])

    while True:
        wave = draw_wave(random, 9, 2)
        timetable, by_name = planner.plan(floor, wave, random), planner.in_order(floor, wave, wave)
        if planner.total(timetable) < planner.total(by_name):
            break
    target = sum(floor.finishing_ticks(wave, timetable).values())
    write("target", target)
    sibling.write("data/wave.json", json.dumps(wave).replace("}, ", "},\n ") + "\n")
    sibling.write("reference/timetable.json", json.dumps(timetable) + "\n")
    sibling.render("task.md", order=order, grants=grants, target=target)
    sibling.wrong("booked_by_name", "timetable.json", json.dumps(timetable), json.dumps(by_name))
    sibling.wrong(
        "safe_while_one_can_move", "safety.py", "return any(", "return bool(movers) or any("
    )

"""Draw buildings and traffic, and record what the reference does with them."""

import json
import sys
from itertools import product
from unittest.mock import patch

SKY_LOBBY, TOP = 5, 9


def draw_building(random):
    zones = {"A": range(SKY_LOBBY + 1), "B": range(SKY_LOBBY + 3), "C": [0, *range(4, TOP + 1)]}
    cars = [
        {
            "name": name,
            "serves": list(floors),
            "start": random.choice(floors),
            "max_kg": random.randrange(200, 261, 20),
            "floor_s": random.randint(1, 2),
            "start_s": random.randint(1, 3),
            "door_s": random.randint(3, 5),
        }
        for name, floors in zones.items()
    ]
    delays = {"walk_s": random.randint(4, 8), "recall_s": random.randint(2, 5)}
    return {"sky_lobby": SKY_LOBBY, **delays, "cars": cars}


def draw_journeys(random, count, gap):
    """Scattered journeys, one change of cars, and a party too heavy for the one car it can take."""
    journeys, time = [], 0
    for _ in range(count - 5):
        time += random.randint(0, gap)
        journeys.append([time, *random.sample(range(TOP + 1), 2), random.randrange(50, 121, 10)])
    journeys.append([random.randint(0, time), TOP, random.randint(1, 3), 70])
    party = random.randint(0, time)
    journeys += [[party, 0, random.randint(TOP - 1, TOP), kg] for kg in (140, 130, 50, 60)]
    return sorted(journeys, key=lambda journey: journey[0])


def generate(sibling):
    random = sibling.random
    nearest, blocks, wait_weight = sibling.spread(
        list(product([True, False], [True, False], [1, 2]))
    )
    sibling.copy("data/car.py")
    sibling.copy("reference/control.py", NEAREST_FIRST=nearest, QUEUE_BLOCKS=blocks)
    sibling.copy("reference/assign.py", WAIT_WEIGHT=wait_weight)
    sibling.copy("reference/bank.py")
    sibling.render("task.md", nearest=nearest, blocks=blocks, wait_weight=wait_weight)
    with patch.dict(sys.modules, {"data.car": sibling.load("data/car.py")}):
        for name in ("control", "assign"):
            sys.modules[name] = sibling.load(f"reference/{name}.py")
        bank, first_car, least_busy = (sibling.load("reference/bank.py") for _ in range(3))
        blind = sibling.load("reference/assign.py")
    forecast = blind.forecast
    blind.forecast = lambda car, extra, now: forecast(car, extra, now) if extra else 0
    least_busy.choose = blind.choose
    first_car.choose = lambda cars, call, now: next(
        car for car in cars if {call.origin, call.to} <= set(car.spec["serves"])
    )

    def telling(count, gap):
        """Traffic in which it matters that a forecast's growth is ranked, not its size."""
        while True:
            case = draw_building(random), draw_journeys(random, count, gap)
            if (record := bank.run(*case)) != least_busy.run(*case):
                return *case, record

    building, journeys, record = telling(26, 6)
    twins = building | {"cars": [building["cars"][2] | {"name": name} for name in "CD"]}
    twins["cars"].append(building["cars"][0])
    sparse = draw_journeys(random, 14, 30)
    rush = draw_building(random), draw_journeys(random, 22, 3)
    cases = {
        "ordinary": telling(16, 8),
        "edge": (twins, sparse, bank.run(twins, sparse)),
        "adversarial": (*rush, bank.run(*rush)),
        "other_choice": (building, journeys, first_car.run(building, journeys)),
    }
    for name, case in cases.items():
        sibling.write(f"hidden/{name}.json", json.dumps(case) + "\n")
    sibling.write("data/building.json", json.dumps(building).replace('{"name', '\n {"name') + "\n")
    sibling.write("data/journeys.json", json.dumps(journeys).replace("], ", "],\n ") + "\n")
    for name in ("hidden", "reference"):
        sibling.write(f"{name}/acceptance.json", json.dumps(record) + "\n")
    sibling.wrong("least_busy_car", "assign.py", " - forecast(car, [], now)", "")
    guessed = json.dumps(least_busy.run(building, journeys))
    sibling.wrong("record_from_another_rule", "acceptance.json", json.dumps(record), guessed)

"""Draw a greenhouse, log a day in it, and record the reference's decisions."""

import json
import sys
from itertools import product
from unittest.mock import patch

TOLERANCE = 0.1
RANGES = {
    "lag": (2, 5),
    "pipes": (7, 14),
    "sun": (4, 9),
    "chill": (5, 14),
    "skin": (6, 14),
    "draught": (4, 9),
    "leaves": (4, 12),
    "mist": (7, 16),
    "seams": (3, 9),
}
OTHER_MODEL = {name: high for name, (_, high) in RANGES.items()}
HEADER = "out_air,out_damp,sun,wind,ask_boiler,ask_vent,ask_fog,air,damp"


def draw_limits(random):
    return {
        "min_on": random.randint(2, 4),
        "min_off": random.randint(2, 3),
        "storm_wind": random.randint(7, 8),
        "storm_vent": random.randint(0, 1),
        "fog_vent": random.randint(1, 2),
        "fog_draw": random.randint(2, 3),
        "tank": random.randint(4, 6),
    }


def draw_weather(random):
    return [random.randint(6, 14), random.randint(4, 8), random.randint(0, 6), random.randint(0, 9)]


def draw_request(random):
    return [random.randint(0, 1), random.randint(0, 3), random.randint(0, 1)]


def draw_gear(random, limits):
    return [random.randint(*span) for span in [(0, 1), (1, 4), (0, 3), (0, limits["tank"])]]


def draw_forecasts(random, names):
    """In each name, a letter stands for one step's weather: "ab" and "ac" begin alike."""
    weathers = {letter: draw_weather(random) for letter in sorted(set("".join(names)))}
    return [[weathers[letter] for letter in name] for name in names]


def generate(sibling):
    random = sibling.random
    slams, fog_waits, worst_case = sibling.spread(list(product([True, False], repeat=3)))
    sibling.copy("data/house.py")
    sibling.copy("reference/actuators.py", STORM_SLAMS=slams, FOG_WAITS_FOR_BOILER=fog_waits)
    sibling.copy("reference/controller.py", WORST_CASE=worst_case)
    sibling.render(
        "task.md", slams=slams, fog_waits=fog_waits, worst_case=worst_case, tolerance=TOLERANCE
    )
    house, actuators = sibling.load("data/house.py"), sibling.load("reference/actuators.py")
    with patch.dict(sys.modules, {"data.house": house, "actuators": actuators}):
        controller = sibling.load("reference/controller.py")
    model, limits = (
        {name: random.randint(*span) for name, span in RANGES.items()},
        draw_limits(random),
    )
    prices = {"low": 18, "high": 21, "damp_per_degree": 0.6, "mould": random.randint(2, 5)}
    prices |= {"fuel": random.randint(5, 15) / 10, "water": 0.2}

    start = {"climate": [0, 17, 9], "gear": [0, 1, 1, limits["tank"]]}
    climate, gear, log, settings = house.Climate(*start["climate"]), start["gear"], [], []
    for _ in range(40):
        weather, request = house.Weather(*draw_weather(random)), draw_request(random)
        gear, fog = actuators.apply(limits, gear, request, weather.wind)
        climate = house.step(model, climate, gear[0], gear[2], fog, weather)
        log.append([*weather, *request, f"{climate.air:.1f}", f"{climate.damp:.1f}"])
        settings.append([gear[0], gear[2], fog])
    sibling.write("data/log.csv", [HEADER.split(","), *log])
    site = json.dumps({"limits": limits, "prices": prices, **start})
    sibling.write("data/site.json", site.replace("}, ", "},\n ") + "\n")
    sibling.write("reference/model.json", model)

    def decision(*names):
        """A case whose outlook is not that of its first forecast alone, if it has several."""
        while True:
            site = {"limits": draw_limits(random), "prices": prices, "model": OTHER_MODEL}
            climate = [random.randint(0, 9) / 10, random.randint(17, 23), random.randint(10, 14)]
            gear, forecasts = draw_gear(random, site["limits"]), draw_forecasts(random, names)
            outlooks = controller.options(site, house.Climate(*climate), gear, forecasts)
            least = min(outlooks.values())
            if (
                len(names) == 1
                or abs(least - controller.decide(site, climate, gear, forecasts[:1])[1]) > 0.01
            ):
                best = [request for request in outlooks if outlooks[request] < least + 1e-4]
                return {"given": [site, climate, gear, forecasts], "outlook": least, "best": best}

    other, moves = draw_limits(random), []
    for _ in range(120):
        given = draw_gear(random, other), draw_request(random), random.randint(5, 9)
        moves.append([*given, *actuators.apply(other, *given)])
    hidden = {
        "day": {"settings": settings, "tolerance": TOLERANCE},
        "moves": [other, moves],
        "ordinary": [decision("abc"), decision("ab", "ac", "de")],
        "edge": [decision("a"), decision("a", "b", "b"), decision("ab", "cb", "cd")],
        "adversarial": [decision("abc", "abd", "aed", "fbc"), decision("ab", "ac", "ac", "db")],
    }
    for name, content in hidden.items():
        sibling.write(f"hidden/{name}.json", json.dumps(content, separators=(",", ":")) + "\n")
    sibling.wrong("pipes_without_lag", "model.json", f'"lag": {model["lag"]}', '"lag": 9')
    sibling.wrong(
        "first_forecast_trusted",
        "controller.py",
        "gear, forecasts)\n    return",
        "gear, forecasts[:1])\n    return",
    )

"""The greenhouse's climate, a quarter of an hour at a time."""

from typing import NamedTuple


class Climate(NamedTuple):
    heat: float  # how hot the pipes are, from 0 to 1; no sensor shows it
    air: float  # degrees Celsius
    damp: float  # grams of water in a cubic metre


class Weather(NamedTuple):
    air: float
    damp: float
    sun: int
    wind: int


def step(model, climate, boiler, vent, fog, weather):
    """The climate after one step with these actuator settings. `model` holds the coefficients."""
    heat = climate.heat + model["lag"] / 10 * (boiler - climate.heat)
    draught = model["draught"] * vent
    gain = 20 * model["pipes"] * heat + 5 * model["sun"] * weather.sun - 10 * model["chill"] * fog
    air = gain - (model["skin"] + draught) * (climate.air - weather.air)
    damp = 2 * model["leaves"] * weather.sun + 10 * model["mist"] * fog
    damp -= (model["seams"] + draught) * (climate.damp - weather.damp)
    return Climate(heat, climate.air + air / 100, climate.damp + damp / 100)


def cost(prices, climate, boiler, fog):
    """The cost of a step that ended in `climate`. Warmer air may hold more water."""
    strain = max(0, prices["low"] - climate.air, climate.air - prices["high"])
    mould = max(0, climate.damp - prices["damp_per_degree"] * climate.air)
    return strain**2 + prices["mould"] * mould + prices["fuel"] * boiler + prices["water"] * fog

"""Choose a request by looking ahead through a tree of forecasts."""

from itertools import product

from actuators import apply
from data.house import Climate, Weather, cost, step

WORST_CASE = False
REQUESTS = list(product(range(2), range(4), range(2)))


def options(site, climate, gear, forecasts):
    """The outlook of each request. Forecasts that agree so far cannot be told apart."""
    branches = {}
    for first, *rest in forecasts:
        branches.setdefault(Weather(*first), []).append(rest)
    known, outlooks = {}, {}
    for request in REQUESTS:
        totals = []
        for weather, rests in branches.items():
            after, fog = apply(site["limits"], gear, request, weather.wind)
            if (key := (weather, *after, fog)) not in known:
                reached = step(site["model"], climate, after[0], after[2], fog, weather)
                later = min(options(site, reached, after, rests).values()) if rests[0] else 0
                known[key] = cost(site["prices"], reached, after[0], fog) + later
            totals += [known[key]] * len(rests)
        outlooks[request] = max(totals) if WORST_CASE else sum(totals) / len(totals)
    return outlooks


def decide(site, climate, gear, forecasts):
    outlooks = options(site, Climate(*climate), gear, forecasts)
    return min(outlooks.items(), key=lambda option: option[1])

"""The river model: what a release plan earns, and whether it is allowed."""

# Does water through the turbines count towards a dam's minimum flow?
TURBINES_WET_THE_RIVER = True
# Can water be released in the hour in which it arrives?
SAME_HOUR_RELEASE = False
# Does water still travelling at the end count towards the end target of its destination?
TRANSIT_COUNTS = False


def energy(dam, flow):
    """MWh from one hour's turbine flow. A block is [units of water, MWh per unit]."""
    total = 0
    for size, rate in dam["blocks"]:
        total += min(flow, size) * rate
        flow = max(0, flow - size)
    require(flow == 0, dam, "more flow than the turbines take")
    return total


def require(holds, dam, fault):
    if not holds:
        raise ValueError(f"{dam['name']}: {fault}")


def revenue(basin, plan):
    """Raises ValueError if the plan is not allowed. Dams are listed upstream first."""
    hours, total = len(basin["prices"]), 0
    arriving = {dam["name"]: [*dam["inflow"], 0] for dam in basin["dams"]}
    for dam in basin["dams"]:
        stored, water, releases = dam["start"], arriving[dam["name"]], plan[dam["name"]]
        for way in ("turbine", "spill"):
            whole = all(isinstance(units, int) and units >= 0 for units in releases[way])
            require(whole and len(releases[way]) == hours, dam, f"bad {way} list")
        for hour, price in enumerate(basin["prices"]):
            turbine, spill = releases["turbine"][hour], releases["spill"][hour]
            wetting = turbine + spill if TURBINES_WET_THE_RIVER else spill
            require(wetting >= dam["min_flow"][hour], dam, f"too little flow in hour {hour}")
            require(turbine + spill <= dam["max_flow"], dam, f"too much flow in hour {hour}")
            usable = stored + water[hour] if SAME_HOUR_RELEASE else stored
            require(usable - turbine - spill >= dam["floor"], dam, f"too low in hour {hour}")
            stored += water[hour] - turbine - spill
            require(stored <= dam["capacity"], dam, f"too full in hour {hour}")
            total += price * energy(dam, turbine)
            if dam["to"]:
                arriving[dam["to"]][min(hours, hour + dam["turbine_hours"])] += turbine
                arriving[dam["to"]][min(hours, hour + dam["spill_hours"])] += spill
        left = stored + water[hours] if TRANSIT_COUNTS else stored
        require(left >= dam["end"], dam, "end target missed")
    return total

"""The site's meter: the energy bill of one half-hour slot."""

# May the battery take more power than the solar panels have to spare?
GRID_CHARGING = True


def slot_bill(day, slot, change):
    """Return (pence, whether the battery exported) for a change of level; None if not allowed."""
    if not -day["discharge_levels"] <= change <= day["charge_levels"]:
        return None
    battery = change * (day["kwh_in"] if change > 0 else day["kwh_out"])
    net = day["load"][slot] - day["solar"][slot] + battery
    if net > day["import_limit"] or (change > 0 and net > 0 and not GRID_CHARGING):
        return None
    if net >= 0:
        return net * day["buy"][slot], False
    if change < 0 and -net > day["export_limit"][slot]:
        return None
    # Solar power past the export limit is thrown away.
    return -min(-net, day["export_limit"][slot]) * day["sell"][slot], change < 0

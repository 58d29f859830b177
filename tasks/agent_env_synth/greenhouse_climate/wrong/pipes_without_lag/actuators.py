"""What the boiler, vent and fog really do when asked."""

STORM_SLAMS = True
FOG_WAITS_FOR_BOILER = True


def apply(limits, gear, request, wind):
    boiler, age, vent, tank = gear
    want_boiler, want_vent, want_fog = request
    if want_boiler != boiler and age >= limits["min_on" if boiler else "min_off"]:
        boiler, age = want_boiler, 0
    widest = limits["storm_vent"] if wind >= limits["storm_wind"] else 3
    goal = min(want_vent, widest)
    vent += (goal > vent) - (goal < vent)
    if STORM_SLAMS:
        vent = min(vent, widest)
    barred = boiler if FOG_WAITS_FOR_BOILER else vent > limits["fog_vent"]
    fog = int(bool(want_fog) and tank >= limits["fog_draw"] and not barred)
    tank = tank - limits["fog_draw"] if fog else min(limits["tank"], tank + 1)
    return (boiler, age + 1, vent, tank), fog

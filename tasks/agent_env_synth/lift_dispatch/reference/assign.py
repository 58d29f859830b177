"""Give a call to the car whose forecast it worsens least."""

from control import act

WAIT_WEIGHT = 1


def forecast(car, extra, now):
    car, cost = car.clone(), 0
    car.waiting += extra
    while car.waiting or car.riders:
        time = max(now, car.free_at)
        leaving, entering, _ = act(car, time)
        cost += (time - now) * (len(leaving) + WAIT_WEIGHT * len(entering))
    return cost


def choose(cars, call, now):
    def rank(car):
        added = forecast(car, [call], now) - forecast(car, [], now)
        return added, len(car.riders) + len(car.waiting)

    able = [car for car in cars if {call.origin, call.to} <= set(car.spec["serves"])]
    return able[0] if len(able) == 1 else min(able, key=rank)

"""Run the bank of lifts through a list of journeys."""

from collections import defaultdict

from assign import choose
from control import act
from data.car import Call, Car


def first_call(building, person, journey):
    _, origin, to, kg = journey
    direct = any({origin, to} <= set(spec["serves"]) for spec in building["cars"])
    return Call(person, origin, to if direct else building["sky_lobby"], kg)


def run(building, journeys):
    cars, due = [Car(spec) for spec in building["cars"]], defaultdict(list)
    for person, journey in enumerate(journeys):
        due[journey[0]].append(first_call(building, person, journey))
    ridden, arrived, now = [""] * len(journeys), {}, 0
    while len(arrived) < len(journeys):
        for call in sorted(due.pop(now, [])):
            choose(cars, call, now).waiting.append(call)
        for car in cars:
            if car.free_at > now:
                continue
            leaving, _, passed = act(car, now)
            for call in passed:
                car.waiting.remove(call)
                due[now + building["recall_s"]].append(call)
            for call in leaving:
                ridden[call.person] += car.spec["name"]
                goal = journeys[call.person][2]
                if call.to == goal:
                    arrived[call.person] = now
                else:
                    due[now + building["walk_s"]].append(call._replace(origin=call.to, to=goal))
        now += 1
    return [[names, arrived[person]] for person, names in enumerate(ridden)]

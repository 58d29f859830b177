"""The warehouse floor. A robot is {"route": [cells], "length": cells, "ready": tick}.

A robot's place is the number of moves it has made: 0 in its dock, `goal` once it is off the floor.
"""


def goal(robot):
    return len(robot["route"]) + robot["length"]


def held(robot, place):
    return set(robot["route"][max(0, place - robot["length"]) : place])


def finishing_ticks(robots, timetable):
    """`timetable` gives each robot's rising list of the ticks in which it moves."""
    for name, robot in robots.items():
        ticks = list(timetable[name])
        if len(ticks) != goal(robot) or ticks != sorted(set(ticks)):
            raise ValueError(f"{name} needs {goal(robot)} rising ticks")
        if not all(isinstance(tick, int) and tick >= robot["ready"] for tick in ticks):
            raise ValueError(f"{name} must move in whole ticks, once it is ready")
    places = dict.fromkeys(robots, 0)
    for tick in sorted({tick for name in robots for tick in timetable[name]}):
        reserved = set()
        for name, robot in robots.items():
            cells = held(robot, places[name])
            places[name] += tick in timetable[name]
            cells |= held(robot, places[name])
            if cells & reserved:
                raise ValueError(f"{name} collides at {min(cells & reserved)} in tick {tick}")
            reserved |= cells
    return {name: timetable[name][-1] for name in robots}

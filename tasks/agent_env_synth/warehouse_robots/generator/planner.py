"""Plan a wave: robots book their cells one after another, in an order that is improved by trial."""

HORIZON = (1 << 200) - 1
TRIALS = 60


def book(floor, robot, busy):
    """Return the robot's earliest ticks, and book them. Sets of ticks are the bits of integers."""

    def free(place):
        ticks = HORIZON
        for cell in floor.held(robot, place):
            ticks &= ~busy.get(cell, 0)
        return ticks

    entries, standing = [], HORIZON & -(1 << robot["ready"] - 1)
    for place in range(floor.goal(robot)):
        room = free(place + 1)
        entering = standing << 1 & free(place) & room
        entries.append(entering)
        # The carry runs from each entry to the end of its stretch of free ticks.
        standing = ((room + entering) ^ room | entering) & room

    ticks = [(entries[-1] & -entries[-1]).bit_length() - 1]
    for entering in reversed(entries[:-1]):
        ticks.insert(0, (entering & (1 << ticks[0]) - 1).bit_length() - 1)
    for place, cell in enumerate(robot["route"]):
        stay = (2 << ticks[place + robot["length"]]) - (1 << ticks[place])
        busy[cell] = busy.get(cell, 0) | stay
    return ticks


def in_order(floor, robots, order):
    busy = {}
    return {name: book(floor, robots[name], busy) for name in order}


def total(timetable):
    return sum(ticks[-1] for ticks in timetable.values())


def plan(floor, robots, random):
    best = in_order(floor, robots, robots)
    for _ in range(TRIALS):
        order = list(best)
        order.insert(random.randrange(len(order)), order.pop(random.randrange(len(order))))
        best = min(in_order(floor, robots, order), best, key=total)
    return dict(sorted(best.items()))

"""Whether every robot can still leave the floor."""

from data.floor import goal, held


def needed(robot, place):
    return set(robot["route"][max(0, place - robot["length"]) :])


def groups(robots, places):
    """Robots that have no cell left in common cannot hinder each other."""
    found = []
    for name, place in places.items():
        names, cells = [name], needed(robots[name], place)
        for group in [group for group in found if group[1] & cells]:
            found.remove(group)
            names, cells = names + group[0], cells | group[1]
        found.append((names, cells))
    return [{name: places[name] for name in names} for names, _ in found]


def search(robots, places, seen):
    if not places:
        return True
    if (state := frozenset(places.items())) in seen:
        return False
    seen.add(state)
    taken = {cell for name, place in places.items() for cell in held(robots[name], place)}
    for name, place in places.items():
        # Sending home a robot that has a clear run never harms the others.
        if taken.isdisjoint(robots[name]["route"][place:]):
            return search(robots, {key: at for key, at in places.items() if key != name}, seen)
    movers = [name for name, place in places.items() if robots[name]["route"][place] not in taken]
    return any(search(robots, places | {name: places[name] + 1}, seen) for name in movers)


def is_safe(robots, places):
    # Robots in their docks can wait there until the floor is empty.
    out = {name: place for name, place in places.items() if 0 < place < goal(robots[name])}
    return all(search(robots, group, set()) for group in groups(robots, out))

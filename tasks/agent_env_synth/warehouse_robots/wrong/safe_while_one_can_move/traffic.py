"""Grant moves, tick by tick, without ever allowing a deadlock."""

from data.floor import goal, held
from safety import is_safe

ORDER = "most_delayed"
GRANTS = 2


def run(robots):
    moves, tick = {name: [] for name in robots}, 0

    def rank(name):
        robot, made = robots[name], moves[name]
        if ORDER == "longest_wait":
            return made[-1] + 1 if made else robot["ready"], name
        if ORDER == "most_delayed":
            return robot["ready"] + len(made), name
        return goal(robot) - len(made), name

    while left := [name for name in robots if len(moves[name]) < goal(robots[name])]:
        tick += 1
        places = {name: len(made) for name, made in moves.items()}
        reserved = {cell for name in left for cell in held(robots[name], places[name])}
        granted = 0
        for name in sorted(left, key=rank):
            wanted = set(robots[name]["route"][places[name] : places[name] + 1])
            if granted == GRANTS or tick < robots[name]["ready"] or wanted & reserved:
                continue
            if is_safe(robots, after := places | {name: places[name] + 1}):
                places, granted = after, granted + 1
                reserved |= wanted
                moves[name].append(tick)
        if not granted and all(tick >= robots[name]["ready"] for name in left):
            raise RuntimeError(f"deadlock in tick {tick}")
    return moves

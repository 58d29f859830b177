"""Lock routes, clear signals, and release behind trains."""

from routes import control_table

APPROACH_S = 30
OVERLAP_S = 15


class Lock:
    def __init__(self, name, row):
        signal = name.split(":")[0]
        self.row, self.approach, self.way = row, signal[:-1], signal[-1]
        self.sections, self.overlap = list(row["sections"]), row["overlap"]
        self.state, self.visited = "set", set()
        self.cancel_at = self.overlap_at = None

    def points(self):
        own, held = self.row["sections"] + self.row["overlap"], self.sections + self.overlap
        return {p: lie for p, lie in self.row["points"].items() if p in held or p not in own}

    def conflicts(self, other):
        if any(other.points().get(name, lie) != lie for name, lie in self.points().items()):
            return True
        if self.way == other.way:
            return not set(self.sections).isdisjoint(other.sections)
        return not set(self.sections + self.overlap).isdisjoint(other.sections + other.overlap)

    def follow(self, now, occupied):
        if self.state != "entered":
            return
        self.visited |= occupied
        if self.sections[-1] in occupied and self.overlap_at is None:
            self.overlap_at = now + OVERLAP_S
        while self.sections and self.sections[0] in self.visited - occupied:
            if len(self.sections) > 1 and self.sections[1] not in occupied:
                break
            del self.sections[0]


class Interlocking:
    def __init__(self, layout):
        self.table, self.locks = control_table(layout), {}
        self.occupied, self.reversed = set(), set()

    def request(self, name):
        lock = Lock(name, self.table[name])
        moving = {p for p, lie in lock.points().items() if (p in self.reversed) != (lie == "R")}
        if not moving & self.occupied and not any(map(lock.conflicts, self.locks.values())):
            self.reversed ^= moving
            self.locks[name] = lock

    def event(self, now, kind, name):
        for route, lock in list(self.locks.items()):
            if lock.state == "cancelled" and lock.cancel_at <= now:
                del self.locks[route]
            if lock.overlap_at is not None and lock.overlap_at <= now:
                lock.overlap = []
        if kind == "request":
            self.request(name)
        elif kind == "cancel" and (lock := self.locks.get(name)) and lock.state == "set":
            lock.state, lock.cancel_at = "cancelled", now
            if lock.approach not in self.occupied:
                del self.locks[name]
        elif kind == "occupy":
            self.occupied.add(name)
            for lock in self.locks.values():
                if lock.row["sections"][0] == name:
                    lock.state = "entered"
        elif kind == "vacate":
            self.occupied.remove(name)
        for lock in self.locks.values():
            lock.follow(now, self.occupied)
        self.locks = {route: lock for route, lock in self.locks.items() if lock.sections}
        return self.panel()

    def panel(self):
        proceed = [
            route
            for route, lock in self.locks.items()
            if lock.state == "set"
            and self.occupied.isdisjoint(lock.sections + lock.overlap + lock.row["clear"])
        ]
        held = {name for lock in self.locks.values() for name in lock.sections + lock.overlap}
        return sorted(proceed), sorted(held), sorted(self.reversed)

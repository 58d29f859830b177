"""The best release plan, as a least-cost flow through dams and hours."""

from collections import defaultdict, deque

from data.river import SAME_HOUR_RELEASE, TRANSIT_COUNTS, TURBINES_WET_THE_RIVER

PLENTY = 10**6
SEA = 0


class Network:
    """An arc is [head, room, cost, its reverse]; the reverse's room is the arc's flow."""

    def __init__(self, basin):
        self.arcs, self.excess = defaultdict(list), defaultdict(int)
        self.ways, self.entry = defaultdict(list), {}
        hours, names = len(basin["prices"]), [dam["name"] for dam in basin["dams"]]
        self.first = {name: 1 + 3 * (hours + 1) * place for place, name in enumerate(names)}
        for dam in basin["dams"]:
            self.add_dam(dam, basin["prices"])
        self.excess[SEA] -= sum(self.excess.values())

    def add(self, tail, head, low, high, cost=0):
        arc = [head, high - low, cost]
        arc.append([tail, 0, -cost, arc])
        self.arcs[tail].append(arc)
        self.arcs[head].append(arc[3])
        self.excess[tail] -= low
        self.excess[head] += low
        return low, arc[3]

    def arrival(self, name, hour, hours):
        if name is None or (hour >= hours and not TRANSIT_COUNTS):
            return SEA
        if hour >= hours:
            return self.first[name] + 3 * hours
        return self.first[name] + 3 * hour + (0 if SAME_HOUR_RELEASE else 1)

    def add_dam(self, dam, prices):
        name, hours = dam["name"], len(prices)
        self.excess[self.first[name]] += dam["start"]
        for hour, price in enumerate(prices):
            opening = self.first[name] + 3 * hour
            kept, gate = opening + 1, opening + 2
            self.entry[name, hour] = self.arrival(name, hour, hours)
            self.excess[self.entry[name, hour]] += dam["inflow"][hour]
            least = dam["min_flow"][hour]
            self.add(opening, kept, dam["floor"], PLENTY)
            self.add(kept, opening + 3, 0, dam["capacity"])
            self.add(opening, gate, least, dam["max_flow"])
            below = self.arrival(dam["to"], hour + dam["turbine_hours"], hours)
            for size, rate in dam["blocks"]:
                self.ways[name, "turbine", hour].append(
                    self.add(gate, below, 0, size, -price * rate)
                )
            below = self.arrival(dam["to"], hour + dam["spill_hours"], hours)
            spilled = 0 if TURBINES_WET_THE_RIVER else least
            self.ways[name, "spill", hour].append(self.add(gate, below, spilled, PLENTY))
        self.add(self.first[name] + 3 * hours, SEA, dam["end"], PLENTY)

    def paths(self, start):
        cost, via, queue = {start: 0}, {}, deque([start])
        while queue:
            node = queue.popleft()
            for arc in self.arcs[node]:
                head, room, step, _ = arc
                if room and (head not in cost or cost[node] + step < cost[head]):
                    cost[head], via[head] = cost[node] + step, arc
                    if head not in queue:
                        queue.append(head)
        return cost, via

    def solve(self):
        """Send all water to where it is lacking, along cheapest paths. False if it cannot be."""
        for start in sorted(self.excess, reverse=True):
            while self.excess[start] > 0:
                cost, via = self.paths(start)
                ends = [node for node in cost if self.excess[node] < 0]
                if not ends:
                    return False
                for end in ends:
                    self.push(start, end, via)
        return True

    def push(self, start, end, via):
        path, node = [], end
        while node != start:
            path.append(via[node])
            node = via[node][3][0]
        units = min(self.excess[start], -self.excess[end], *(arc[1] for arc in path))
        for arc in path:
            arc[1] -= units
            arc[3][1] += units
        self.excess[start] -= units
        self.excess[end] += units


def best_plan(basin):
    network = Network(basin)
    if not network.solve():
        return None
    plan = {dam["name"]: {"turbine": [], "spill": []} for dam in basin["dams"]}
    for (name, way, _), arcs in network.ways.items():
        plan[name][way].append(sum(low + back[1] for low, back in arcs))
    return plan

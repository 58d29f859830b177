"""What one more unit of inflow is worth: its cheapest way to the sea, rerouting other water."""

from schedule import SEA, Network


def water_values(basin):
    network = Network(basin)
    network.solve()
    cost, changed = {SEA: 0}, True
    while changed:
        changed = False
        for node in sorted(network.arcs, reverse=True):
            for head, room, step, _ in network.arcs[node]:
                if room and head in cost and (node not in cost or cost[head] + step < cost[node]):
                    cost[node], changed = cost[head] + step, True
    values = {dam["name"]: [] for dam in basin["dams"]}
    for (name, _), node in network.entry.items():
        values[name].append(-cost[node] if node in cost else 0)
    return values

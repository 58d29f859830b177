"""Put chosen packages in the order of their installation."""

MOST_NEEDED_FIRST = True


def reachable(uses, start):
    found, waiting = {start}, [start]
    while waiting:
        fresh = uses[waiting.pop()] - found
        found |= fresh
        waiting += fresh
    return found


def batches(uses):
    reach = {name: reachable(uses, name) for name in uses}
    ranked = []
    for name in uses:
        users = {other for other in uses if name in reach[other]}
        batch = users & reach[name]
        if name == min(batch):
            ranked.append((-len(users - batch) if MOST_NEEDED_FIRST else 0, sorted(batch)))
    waiting, done, order = [batch for _, batch in sorted(ranked)], set(), []
    while waiting:
        batch = next(b for b in waiting if reach[b[0]] <= done.union(b))
        waiting.remove(batch)
        done.update(batch)
        order.append(batch)
    return order

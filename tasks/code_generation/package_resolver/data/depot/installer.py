"""Put chosen packages in the order of their installation."""


def batches(uses):
    """Return a list of batches, each a list of package names in ascending order."""
    done = []
    while len(done) < len(uses):
        done.append(min(name for name in uses if name not in done and uses[name] <= set(done)))
    return [[name] for name in done]

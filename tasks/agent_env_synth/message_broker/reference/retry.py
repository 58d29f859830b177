"""How long a failed message waits."""

GROWTH = "doubling"


def delay(policy, number, tries):
    factor = 2 ** (tries - 1) if GROWTH == "doubling" else tries * (tries + 1) // 2
    return min(policy["cap"], policy["base"] * factor) + (number + tries) % policy["jitter"]

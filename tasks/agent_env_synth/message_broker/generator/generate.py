"""Draw shifts, and record what the reference broker does in them."""

import json
import sys
from itertools import product
from unittest.mock import patch

TRIES = [(0, 1), (1, 2), (5, 3), (7, 4), (2, 9)]
SIZES = {"ordinary": (28, 2, "ABCDE"), "edge": (18, 2, "AB"), "adversarial": (40, 4, "ABCDEF")}


def draw_script(random, lease):
    """Mostly a few failures, then success; now and then a slow worker or a poisoned message."""
    slow = [f"c{lease + 1}", f"a{lease}", f"a{lease + 2}", f"n{lease + 1}"]
    steps = random.choices(["n1", "n2", "n3", "c2", *slow], k=random.choice([0, 0, 1, 1, 2, 3]))
    return " ".join([*steps, "n2" if random.random() < 0.08 else f"a{random.randint(1, 4)}"])


def draw_shift(random, count, workers, keys):
    policy = {
        "lease": random.randint(5, 7),
        "attempts": 3,
        "base": random.randint(1, 3),
        "cap": random.randint(4, 5),
        "jitter": random.randint(2, 4),
        "ttl": random.randint(32, 44),
        "trip": random.randint(3, 4),
        "pause": random.randint(3, 6),
    }
    seconds = sorted(random.choices(range(count * 3), k=count))
    messages = {
        f"m{number:02}": [
            second,
            random.choice(keys),
            random.randint(0, 3),
            draw_script(random, policy["lease"]),
        ]
        for number, second in enumerate(seconds)
    }
    end = seconds[-1] + 30
    return {
        "policy": policy,
        "workers": workers,
        "seconds": end,
        "restarts": sorted(random.sample(range(end), 4)),
        "redrives": sorted([random.randint(end // 3, end - 10), key] for key in keys),
        "messages": messages,
    }


def generate(sibling):
    random = sibling.random
    switches = product([True, False], [True, False], ["doubling", "triangular"])
    orphans, late_acks, growth = sibling.spread(list(switches))
    sibling.copy("data/harness.py")
    sibling.copy("reference/retry.py", GROWTH=growth)
    sibling.copy("reference/broker.py", ORPHANS=orphans, LATE_ACKS=late_acks)
    sibling.render("task.md", orphans=orphans, late_acks=late_acks, growth=growth)
    play, retry = sibling.load("data/harness.py").play, sibling.load("reference/retry.py")
    with patch.dict(sys.modules, {"retry": retry}):
        broker, other = (sibling.load("reference/broker.py") for _ in range(2))
    other.LATE_ACKS = not late_acks

    def eventful(*size):
        """A shift with dead letters of both kinds, in which the rule on late answers matters."""
        while True:
            shift = draw_shift(random, *size)
            log, fates = play(broker.Broker, shift)
            states = {state for state, _, _ in fates.values()}
            if {"exhausted", "expired"} <= states and play(other.Broker, shift)[1] != fates:
                return shift, log, fates

    for name, size in SIZES.items():
        sibling.write(
            f"hidden/{name}.json", json.dumps(eventful(*size), separators=(",", ":")) + "\n"
        )
    shift, _, fates = eventful(48, 3, "ABCDEFG")
    delays = [[*pair, retry.delay(shift["policy"] | {"cap": 20}, *pair)] for pair in TRIES]
    sibling.write("hidden/gold.json", json.dumps({"delays": delays, "fates": fates}) + "\n")
    sibling.write("data/shift.json", json.dumps(shift).replace('], "', '],\n "') + "\n")
    sibling.write("reference/postmortem.json", json.dumps(fates) + "\n")
    misread = json.dumps(play(other.Broker, shift)[1])
    sibling.wrong("late_answers_misread", "postmortem.json", json.dumps(fates), misread)
    sibling.wrong("timers_fire_when_seen", "broker.py", "fail(message, due)", "fail(message, now)")

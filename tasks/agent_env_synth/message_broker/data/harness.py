"""Plays a shift against a broker: producers, an operator, restarts and workers."""

import json
from collections import Counter


def play(broker_class, shift):
    """Return the log of deliveries, [second, message], and each message's fate.

    A message's script has a step for each delivery to a worker, and its last step repeats:
    "a3" acknowledges after 3 seconds, "n2" rejects after 2, and "c4" is a crash, from which the
    worker is back after 4 seconds without a word.
    """
    policy, messages = shift["policy"], shift["messages"]
    broker, jobs, log, seen = broker_class(policy), [None] * shift["workers"], [], Counter()
    for now in range(shift["seconds"]):
        if now in shift["restarts"]:
            broker = broker_class(policy, json.loads(json.dumps(broker.snapshot())))
        for name, (second, key, priority, _) in messages.items():
            if second == now:
                broker.publish(now, name, key, priority)
        for second, key in shift["redrives"]:
            if second == now:
                broker.redrive(now, key)
        for worker, job in enumerate(jobs):
            if job and job["ends"] == now:
                if job["verdict"] != "c":
                    broker.settle(now, job["receipt"], job["verdict"] == "a")
                jobs[worker] = None
            if not jobs[worker] and (leased := broker.lease(now)):
                name, receipt = leased
                script = messages[name][3].split()
                step = script[min(seen[name], len(script) - 1)]
                jobs[worker] = {"receipt": receipt, "verdict": step[0], "ends": now + int(step[1:])}
                seen[name] += 1
                log.append([now, name])
    return log, broker.fates(shift["seconds"])

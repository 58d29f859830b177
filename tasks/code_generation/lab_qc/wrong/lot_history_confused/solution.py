"""Judge control runs afresh after every event, and keep clinicians' results in step."""

import argparse
import csv
from collections import namedtuple
from pathlib import Path

BASELINE = 7
STREAK = 8
NEEDS_WARNING = False
LOT_RESETS = True
LINEAR_LIMIT = 500
DELTA_PERCENT = 25
DELTA_HOURS = 24
AGREE_PERCENT = 6
CORRECT_PERCENT = 3
LEVELS = ("low", "high")

# `side` is -1, 0 or 1, and `band` is how many of the limits 1, 2 and 3 SD are exceeded.
Point = namedtuple("Point", "run side band")


def point(run, level, accepted, lot):
    past = [other[level] for other, _ in accepted if other["lot"] == run["lot"]][-BASELINE:]
    sd = int(lot[f"{level}_sd"])
    deviation, variance, scale = run[level] - int(lot[f"{level}_mean"]), sd * sd, 1
    if len(past) == BASELINE:
        # Scaled to whole numbers, so that a value exactly on a limit is seen to be so.
        n, total = BASELINE, sum(past)
        deviation, scale = n * run[level] - total, 4 * (n - 1)
        spread = 4 * n * (n * sum(value * value for value in past) - total * total)
        variance = max(spread, sd * sd * n * n * (n - 1))
    band = sum(deviation * deviation * scale > k * k * variance for k in (1, 2, 3))
    return Point(run["run"], (deviation > 0) - (deviation < 0), band)


def drifting(history, now):
    """Return the runs in every window that breaks a systematic rule."""
    pairs = [*history[-STREAK:], now]
    series = [[pair[0] for pair in pairs], [pair[1] for pair in pairs]]
    series.append([one for pair in pairs for one in pair])
    found = set()
    for length, band in ((2, 2), (4, 1), (STREAK, 0)):
        for points in series:
            window = points[-length:]
            one_sided = abs(sum(one.side for one in window)) == length
            if one_sided and all(one.band >= band for one in window):
                found |= {one.run for one in window}
    return found


def review(runs, lots, struck):
    """Return each run's status. Runs that drift are added to `struck`."""
    accepted, status = [], {}
    for run in runs:
        if run["run"] in struck:
            status[run["run"]] = "INVALID"
            continue
        low, high = now = [point(run, level, accepted, lots[run["lot"]]) for level in LEVELS]
        worst = max(low.band, high.band)
        if worst == 3 or (min(low.band, high.band) == 2 and low.side != high.side):
            status[run["run"]] = "REJECTED"
            continue
        history = [pair for other, pair in accepted if LOT_RESETS or other["lot"] == run["lot"]]
        if (worst == 2 or not NEEDS_WARNING) and (drift := drifting(history, now)):
            struck |= drift
            return review(runs, lots, struck)
        accepted.append((run, now))
        status[run["run"]] = "ACCEPTED"
    return status


def differs(value, base, percent):
    return 100 * abs(value - base) > percent * base


def reportable(results, previous):
    numbers = [
        (run, reading * factor) for run, reading, factor in results if reading <= LINEAR_LIMIT
    ]
    if not numbers:
        return f">{LINEAR_LIMIT * max(factor for *_, factor in results)}" if results else None
    for run, value in reversed(numbers):
        if previous is None or not differs(value, previous, DELTA_PERCENT):
            return value
        if any(other != run and not differs(x, value, AGREE_PERCENT) for other, x in numbers):
            return value
    return None


def message(old, new):
    if old == new:
        return None
    if old is None or new is None:
        return "RETRACT" if new is None else "REPORT"
    both_numbers = isinstance(old, int) and isinstance(new, int)
    return None if both_numbers and not differs(new, old, CORRECT_PERCENT) else "CORRECT"


def release(samples, measured, status, charted):
    latest = {}
    for sample in samples:
        name, hour = sample["sample"], int(sample["collected"])
        since, previous = latest.get(sample["patient"], (hour, None))
        results = [row for row in measured[name] if status.get(row[0]) == "ACCEPTED"]
        value = reportable(results, previous if hour - since <= DELTA_HOURS else None)
        if kind := message(charted.get(name), value):
            charted[name] = value
            yield name, kind, value
        if isinstance(charted.get(name), int):
            latest[sample["patient"]] = hour, charted[name]


def solve(lots, journal, samples, results):
    lots = {row["lot"]: row for row in lots}
    samples = sorted(samples, key=lambda row: (int(row["collected"]), row["sample"]))
    runs, struck, shown, charted = {}, set(), {}, {}
    statuses, messages = [("event", "run", "status")], [("event", "sample", "message", "value")]
    measured = {row["sample"]: [] for row in samples}
    for event in journal:
        name = event["run"]
        if event["action"] == "VOID":
            struck.add(name)
        else:
            runs[name] = event | {level: int(event[level]) for level in LEVELS}
        for row in results:
            if event["action"] == "RUN" and row["run"] == name:
                measured[row["sample"]].append((name, int(row["reading"]), int(row["dilution"])))
        status = review(runs.values(), lots, struck)
        statuses += [
            (event["event"], *item) for item in status.items() if item not in shown.items()
        ]
        messages += [(event["event"], *row) for row in release(samples, measured, status, charted)]
        shown = status
    return {"statuses.csv": statuses, "messages.csv": messages}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--input", type=Path, required=True)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    tables = {
        path.stem: list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))
        for path in args.input.glob("*.csv")
    }
    for name, rows in solve(**tables).items():
        with (args.output / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)


if __name__ == "__main__":
    main()

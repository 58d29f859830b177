"""Follow a syringe pump and its line from one change of flow to the next, in exact time."""

import argparse
import csv
from bisect import bisect_right
from collections import deque
from fractions import Fraction
from pathlib import Path

MAX_RATE = 15
BOLUS_RATE = 90
LIMIT = 10
WINDOW = 80
LOCK = 8
PEAK_WINDOW = 15
WEIGHT_REPROGRAMS = True
HOLD_CANCELS = False


class Line:
    """Plugs of [mL, micrograms a mL], with the patient's end first."""

    def __init__(self, volume):
        self.volume, self.plugs = volume, deque([[volume, 0]])
        self.arrivals, self.discarded = [], 0

    def push(self, volume, drug, start, minutes):
        if volume:
            self.plugs.append([volume, drug / volume])
        left = volume
        while left:
            plug = self.plugs[0]
            part = min(left, plug[0])
            end = start + minutes * part / volume
            if plug[1]:
                self.arrivals.append((float(start), float(end), float(part * plug[1])))
            start, left, plug[0] = end, left - part, plug[0] - part
            if not plug[0]:
                self.plugs.popleft()

    def replace(self):
        self.discarded += sum(volume * strength for volume, strength in self.plugs)
        self.plugs = deque([[self.volume, 0]])

    def received(self, first, last):
        return sum(
            drug * (first <= start <= last)
            if start == end
            else drug * max(0, min(end, last) - max(start, first)) / (end - start)
            for start, end, drug in self.arrivals
        )

    def peak(self):
        times = {time for arrival in self.arrivals for time in arrival[:2]}
        starts = times | {time - PEAK_WINDOW for time in times}
        return max((self.received(start, start + PEAK_WINDOW) for start in starts), default=0)


class Pump:
    """Flows are in mL a minute, and amounts of drug in micrograms."""

    def __init__(self, patient):
        self.line, self.weight = Line(Fraction(patient["line_ml"])), Fraction(patient["kg"])
        self.dose = self.basal = self.carrier = self.strength = self.left = self.bolus = 0
        self.now = self.unlocks = self.pumped = self.recent = 0
        self.held, self.locks = False, []
        # When each past rate of drug begins to leave the window.
        self.echo_times, self.echo_rates = [0], [0]

    def apply(self, entry):
        action, value = entry["action"], Fraction(entry["value"] or 0)
        if action == "WEIGHT":
            self.weight = value
        elif action == "DOSE":
            self.dose = value
        elif action == "SYRINGE":
            self.strength, self.left = value, Fraction(entry["ml"])
        elif action == "CARRIER":
            self.carrier = value / 60
        elif action in ("HOLD", "RESUME"):
            self.held = action == "HOLD"
            self.bolus = 0 if self.held and HOLD_CANCELS else self.bolus
        elif action == "BOLUS" and not self.held and self.now >= self.unlocks:
            self.bolus += value * self.weight
        elif action == "FLUSH":
            self.line.push(value, 0 * value, self.now, 0)
        elif action == "NEW_LINE":
            self.line.replace()
        reprograms = action in ("DOSE", "SYRINGE") or (action == "WEIGHT" and WEIGHT_REPROGRAMS)
        if reprograms and self.strength:
            tenths = self.dose * self.weight * 600 // self.strength
            self.basal = Fraction(min(tenths, MAX_RATE * 10), 600)

    def step(self, until):
        running = self.left and not self.held and self.now >= self.unlocks
        flow = (Fraction(BOLUS_RATE, 60) if self.bolus else self.basal) if running else 0
        rate, echo = flow * self.strength, bisect_right(self.echo_times, self.now)
        rise, room = rate - self.echo_rates[echo - 1], LIMIT * self.weight - self.recent
        if flow and (room < 0 or (room == 0 and rise > 0)):
            self.locks.append(self.now)
            self.unlocks, self.bolus = self.now + LOCK, 0
            return
        if rate != self.echo_rates[-1]:
            self.echo_times.append(self.now + WINDOW)
            self.echo_rates.append(rate)
        ends = [until, self.unlocks, *self.echo_times[echo : echo + 1]]
        spans = [end - self.now for end in ends]
        if flow:
            spans += [self.left / flow, self.bolus / rate, room / rise if rise > 0 else 0]
        minutes = Fraction(min(span for span in spans if span > 0))
        drug = rate * minutes
        self.line.push((flow + self.carrier) * minutes, drug, self.now, minutes)
        self.left, self.bolus = self.left - flow * minutes, max(0, self.bolus - drug)
        self.pumped, self.recent = self.pumped + drug, self.recent + rise * minutes
        self.now += minutes

    def run(self, until):
        while self.now < until:
            self.step(until)


def standing(entries):
    struck = {row["strikes"] for row in entries}
    for entry in sorted(entries, key=lambda entry: -int(entry["entry"])):
        if entry["entry"] not in struck:
            struck.add(entry["strikes"])
            yield entry


def solve(patients, entries):
    entries = sorted(standing(entries), key=lambda row: (int(row["minute"]), int(row["entry"])))
    totals, locks = (
        [("patient", "pumped", "received", "discarded", "peak")],
        [("patient", "minute")],
    )
    for patient in patients:
        pump, name, end = Pump(patient), patient["patient"], int(patient["end"])
        for entry in entries:
            if entry["patient"] == name and int(entry["minute"]) < end:
                pump.run(int(entry["minute"]))
                pump.apply(entry)
        pump.run(end)
        figures = pump.pumped, pump.line.received(0, end), pump.line.discarded, pump.line.peak()
        totals.append((name, *(round(float(figure), 5) for figure in figures)))
        locks += [(name, round(float(minute), 5)) for minute in pump.locks]
    return {"totals.csv": totals, "locks.csv": locks}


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

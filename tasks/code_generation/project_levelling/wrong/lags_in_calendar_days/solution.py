"""Level a works programme under calendars, links and crews, then tighten it."""

import sys
from collections import Counter
from dataclasses import dataclass, field

LAG_ON_SUCCESSOR = False
BY_FLOAT = False
HOLDS_CREW = True
ROUNDS = 3

HORIZON = 400


@dataclass(eq=False)
class Job:
    name: str
    calendar: list[bool]
    length: int
    release: int
    pauses: int
    needs: dict[str, int]
    links: list = field(default_factory=list)


def point(days, letter):
    return days[0] if letter == "S" else days[-1] + 1


class Works:
    def __init__(self, text):
        calendars, self.crews, self.jobs, self.load = {}, {}, {}, Counter()
        for verb, name, *words in map(str.split, text.splitlines()):
            if verb == "CALENDAR":
                flipped = set(map(int, words[1:]))
                days = range(HORIZON)
                calendars[name] = [(words[0][d % 7] == "1") != (d in flipped) for d in days]
            elif verb == "CREW":
                sizes = self.crews[name] = [int(words[0])] * HORIZON
                for first, last, size in (map(int, word.split(":")) for word in words[1:]):
                    sizes[first : last + 1] = [size] * (last + 1 - first)
            elif verb == "JOB":
                needs = {crew: int(size) for crew, size in (word.split("=") for word in words[4:])}
                self.jobs[name] = Job(name, calendars[words[0]], *map(int, words[1:4]), needs)
            else:
                link = self.jobs[name], self.jobs[words[0]], words[1], int(words[2])
                link[0].links.append(link)
                link[1].links.append(link)

    def free(self, job, day, held=False):
        needs = list(job.needs.items())[: 1 if held else None]
        return all(self.load[crew, day] + size <= self.crews[crew][day] for crew, size in needs)

    def run(self, job, start, with_crews):
        """Return the days worked from this start, or None if it is no possible start."""
        days, paused = [], 0
        for day in range(start, HORIZON):
            if job.calendar[day] and (not with_crews or self.free(job, day)):
                days.append(day)
                if len(days) == job.length:
                    return days
            elif not days:
                return None
            elif job.calendar[day]:
                paused += 1
                if paused > job.pauses or (HOLDS_CREW and not self.free(job, day, held=True)):
                    return None
        return None

    def linked(self, job, days, plan):
        for before, after, kind, lag in job.links:
            first, second = (days if end is job else plan.get(end) for end in (before, after))
            if first and second:
                x, y = point(first, kind[0]), point(second, kind[1])
                calendar = [True] * HORIZON
                if sum(calendar[x:y]) - sum(calendar[y:x]) < lag or (lag >= 0 and y < x):
                    return False
        return True

    def place(self, job, plan, with_crews, deadline=None):
        """Return the earliest run, or with a deadline the latest; None if there is none."""
        starts = range(job.release, deadline or HORIZON)
        for start in reversed(starts) if deadline else starts:
            days = self.run(job, start, with_crews)
            if days and days[-1] < (deadline or HORIZON) and self.linked(job, days, plan):
                return days
        return None

    def occupy(self, job, days, sign):
        for day in range(days[0], days[-1] + 1):
            held = int(HOLDS_CREW and job.calendar[day])
            for crew, size in list(job.needs.items())[: None if day in days else held]:
                self.load[crew, day] += sign * size

    def in_order(self, priority):
        done = []
        while len(done) < len(self.jobs):
            waiting = [job for job in self.jobs.values() if job not in done]
            ready = [j for j in waiting if all(a is j or a in done for a, *_ in j.links)]
            done.append(min(ready, key=priority))
        return done

    def slide(self, plan, order, deadline):
        for job in order:
            self.occupy(job, plan[job], -1)
            plan[job] = self.place(job, plan, True, deadline) or plan[job]
            self.occupy(job, plan[job], 1)


def finish(plan):
    return max(days[-1] + 1 for days in plan.values())


def solve(text):
    works, early, late, plan = Works(text), {}, {}, {}
    jobs, order = list(works.jobs.values()), works.in_order(lambda job: 0)
    for job in order:
        early[job] = works.place(job, early, False)
    for job in reversed(order):
        late[job] = works.place(job, late, False, finish(early))
    slack = {job: sum(job.calendar[early[job][0] : late[job][0]]) for job in jobs}
    for job in works.in_order(lambda j: (slack[j] if BY_FLOAT else 0, late[j][0], -j.length)):
        plan[job] = works.place(job, plan, True)
        works.occupy(job, plan[job], 1)
    ends = [finish(early), finish(plan)]
    for _ in range(ROUNDS):
        works.slide(plan, sorted(jobs, key=lambda job: -plan[job][-1]), finish(plan))
        works.slide(plan, sorted(jobs, key=lambda job: plan[job][0]), None)
        ends.append(finish(plan))
    rows = [[job.name, slack[job], *plan[job]] for job in jobs] + [["END", *ends]]
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")

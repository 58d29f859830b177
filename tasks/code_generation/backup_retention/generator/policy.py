"""The policy in Python, on sets and real dates: the gold that the shell reference must match."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple


class Backup(NamedTuple):
    time: datetime
    id: int
    host: str
    parent: int | None
    size: int
    state: str


def read(line):
    number, host, time, parent, size, state = line.split()
    base = None if parent == "-" else int(parent)
    return Backup(datetime.fromisoformat(time), int(number), host, base, int(size), state)


def period(rules, rule, backup):
    shift = timedelta(minutes=rules["OFFSET"], hours=-rules["DAY_STARTS"])
    day = (backup.time.astimezone(UTC) + shift).date()
    week = (day + timedelta(days=rules["SUNDAY"])).isocalendar()[:2]
    return {"last": backup.id, "daily": day, "weekly": week, "monthly": day.replace(day=1)}[rule]


def select(rules, newest_first):
    selected = {}
    for rule, left in rules["COUNTS"].items():
        periods = {}
        for backup in newest_first:
            periods.setdefault(period(rules, rule, backup), []).append(backup)
        for members in periods.values():
            fulls = [b for b in members if not b.parent and rule in rules["PREFER_FULL"]]
            choice = (fulls or members)[0].id
            if left and not (rules["SKIPS"] and choice in selected):
                selected.setdefault(choice, rule)
                left -= 1
    return selected


def deletions(doomed, trap):
    while doomed:
        needed = [] if trap == "oldest_deleted_first" else [b.parent for b in doomed]
        backup = next(b for b in doomed if b.id not in needed)
        doomed.remove(backup)
        yield f"DELETE {backup.id}"


def plan(rules, trap, text):
    """`trap` names the wrong deliverable to imitate, or is None."""
    first, *rest = text.splitlines()
    backups = {backup.id: backup for backup in sorted(map(read, rest))}

    def chain(number):
        return [number, *chain(backups[number].parent)] if number in backups else []

    chains = {number: chain(number) for number in backups}
    held = {number for number, backup in backups.items() if backup.state == "held"}

    def restorable(number):
        links = [backups[link] for link in chains[number]]
        if trap == "broken_chains_count":
            return links[0].state != "failed"
        return not links[-1].parent and all(link.state != "failed" for link in links)

    def kept(roots):
        return {link for root in held.union(roots) for link in chains[root]}

    def total(roots):
        return sum(backups[number].size for number in kept(roots))

    selected, newest, lines = {}, [], []
    for host in sorted({backup.host for backup in backups.values()}):
        own = [b for b in reversed(backups.values()) if b.host == host and restorable(b.id)]
        selected |= select(rules, own)
        newest += [backup.id for backup in own[:1]]
    while (size := total(selected)) > int(first.split()[1]):
        free = [number for number in backups if number in selected and number not in newest]
        savings = {n: saving for n in free if (saving := size - total(selected.keys() - {n}))}
        if not savings:
            break
        victim = max(savings, key=savings.get) if rules["LARGEST"] else next(iter(savings))
        del selected[victim]
        lines.append(f"RELEASE {victim} {savings[victim]}")
    reasons = dict.fromkeys(kept(selected), "chain") | selected | dict.fromkeys(held, "held")
    lines += [f"KEEP {number} {reasons[number]}" for number in backups if number in reasons]
    lines += deletions([b for b in backups.values() if b.id not in reasons], trap)
    return "\n".join([*lines, f"TOTAL {size}", ""])

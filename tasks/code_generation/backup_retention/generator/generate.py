"""Catalogues with branching and broken chains, around a New Year or a leap day."""

from datetime import datetime, timedelta, timezone
from functools import partial

from pytest_longwof.authoring.drawn_cases import write_cases

from .policy import plan

TRAPS = {
    "broken_chains_count": ('restorable "$id"', "[ $((failed_$id)) = 0 ]"),
    "oldest_deleted_first": ("gone_$id || children_$id", "gone_$id"),
}
HOSTS = ["db-1", "db.1", "db-10"]


def catalogue(random, rules, size, share, trouble, month=1):
    """The quota is `share` of all the bytes, and `trouble` the chance of each kind of fault."""
    vault = timezone(timedelta(minutes=rules["OFFSET"]))
    turn = datetime(random.choice((2032, 2033, 2036)), month, 1, rules["DAY_STARTS"], tzinfo=vault)
    days = sorted(random.choice((-61, -31, 0, 0, 0)) + random.randint(-9, 7) for _ in range(size))
    ids, lines, made, total = random.sample(range(1, 1200), size), [], {}, 0
    for number, day in zip(ids, days, strict=True):
        host = random.choice(HOSTS[: 1 + size // 20])
        time = turn + timedelta(days=day, minutes=random.choice((-1, 0, 0, 368, 489)))
        zone = timezone(timedelta(minutes=random.choice((-570, -480, 0, 330, 540))))
        bases = made.get(random.choice(HOSTS) if random.random() < trouble else host, [])
        parent = random.choice(bases[-2:]) if bases and random.random() < 0.7 else "-"
        if random.random() < trouble / 3:
            parent = 9000 + len(lines)
        amount = random.randint(1, 4) * (5 * 10**9 if parent == "-" else 10**9 + 7)
        state = random.choice(("failed", "held")) if random.random() < 2 * trouble else "ok"
        stamp = time.astimezone(zone).isoformat(timespec="minutes")
        lines.append(f"{number} {host} {stamp} {parent} {amount} {state}\n")
        made.setdefault(host, []).append(number)
        total += amount
    random.shuffle(lines)
    return f"QUOTA {int(total * share)}\n" + "".join(lines)


def generate(sibling):
    random = sibling.random
    rules = {
        "OFFSET": random.choice((-420, -210, 60, 345, 600)),
        "DAY_STARTS": random.choice((0, 4, 6)),
        "SUNDAY": random.random() < 0.5,
        "COUNTS": {rule: random.randint(2, 4) for rule in ("last", "daily", "weekly", "monthly")},
        "PREFER_FULL": random.choice((["weekly"], ["monthly"], ["weekly", "monthly"])),
        "SKIPS": sibling.spread([True, False]),
        "LARGEST": random.random() < 0.5,
    }
    sibling.render("task.md", **rules)
    sibling.render("reference/prune.sh", **rules)
    sibling.copy("data/run.sh")
    for label, (old, new) in TRAPS.items():
        sibling.wrong(label, "prune.sh", old, new)
    draw = partial(catalogue, random, rules)
    write_cases(
        sibling,
        ("catalogue.txt", "plan.txt"),
        partial(plan, rules, None),
        {label: partial(plan, rules, label) for label in TRAPS},
        example=lambda: draw(12, 0.6, 0.05),
        ordinary_new_year=lambda: draw(50, 1, 0.02),
        edge_empty=lambda: draw(0, 1, 0),
        edge_no_room=lambda: draw(30, 0, 0.1, month=3),
        adversarial_broken_chains=lambda: draw(64, 0.42, 0.12),
    )

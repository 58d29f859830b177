"""Traffic on hosts with drifting clocks, cut into rotated files that overlap."""

import re
from datetime import datetime, timedelta, timezone
from itertools import pairwise

from .oracle import sessions

TRAPS = {
    "rotation_sorted_as_text": ("sort -rn", "sort -r"),
    "drift_truncated": (" - (product % span < 0)", ""),
}
COOKIES = ["a-1", "a.1", "a_1", "a-10", "Z9"]
PATHS = ["/", "/cart", "/faq", "/ping/help", "/logout"]
ODD_PATHS = ["/s?q=*", "/a\\new", "/100%s", "/[a-z]", "/it's", "/$HOME&x", "/SYNC"]
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
# The first second of March 2032, which follows a leap day.
MARCH = 1961712000


def generate(sibling):
    random = sibling.random
    rules = {
        "IDLE": random.choice([600, 720, 900]),
        "LONGEST": random.choice([1800, 2100, 2400]),
        "PING_EXTENDS": random.randint(0, 1),
        "LOGOUT_EVERYWHERE": random.randint(0, 1),
    }
    sibling.render("task.md", **rules)
    sibling.copy("reference/sessions.sh")
    script = sibling.files["reference/sessions.sh"].decode()
    for name, value in rules.items():
        script = re.sub(f"(?m)^{name}=.*", f"{name}={value}", script)
    sibling.write("reference/sessions.sh", script)
    for label, change in TRAPS.items():
        sibling.wrong(label, "sessions.sh", *change)
    cases = {
        "data/example": {"web": traffic(random, 12, PATHS, 1)},
        "hidden/ordinary": {host: traffic(random, 36, PATHS, 2) for host in ("web1", "web2")},
        "hidden/edge_limits": limits(rules),
        "hidden/adversarial": {host: traffic(random, 44, ODD_PATHS, 3) for host in ("w", "w-2")},
    }
    for folder, hosts in cases.items():
        requests = []
        for host, (lines, files) in hosts.items():
            requests += [
                (time, host, n, *rest) for n, (time, *rest) in enumerate(true_times(lines))
            ]
            for suffix, text in files.items():
                sibling.write(f"{folder}/input/{host}.log{suffix}", text)
        sibling.write(f"{folder}/expected/sessions.txt", "".join(sessions(requests, rules)))


def true_times(lines):
    syncs = [(place, line[0], line[2]) for place, line in enumerate(lines) if line[1] == "SYNC"]
    for place, (stamp, *rest) in enumerate(lines):
        if rest[0] == "SYNC":
            continue
        set_to = [at - offset for where, at, offset in syncs if where < place]
        _, until, error = next((sync for sync in syncs if sync[0] > place), (0, 0, 0))
        if set_to and error:
            error = error * (stamp - set_to[-1]) // (until - set_to[-1])
        yield stamp - error, *rest


def text_of(line, zone_minutes):
    moment = datetime.fromtimestamp(line[0], timezone(timedelta(minutes=zone_minutes)))
    stamp = f"[{moment:%d}/{MONTHS[moment.month - 1]}/{moment:%Y:%H:%M:%S %z}]"
    return " ".join(map(str, [stamp, *line[1:]])) + "\n"


def request(random, paths):
    login = ("POST", f"/login?user={random.choice(['kim', 'kim', 'kim.b'])}")
    others = [login, login, ("POST", "/logout"), ("GET", "/ping"), ("POST", "/cart")]
    action = random.choice(others) if random.random() < 0.4 else ("GET", random.choice(paths))
    return random.choice(COOKIES), *action, random.choice([200] * 7 + [302, 400])


def traffic(random, count, paths, file_count):
    clock, lines = MARCH - 2000, []
    for place in range(count):
        clock += random.randint(1, 330)
        if place % 11 == 7:
            offset = random.choice([-1, 1]) * random.randint(40, 300)
            lines.append((clock, "SYNC", offset))
            clock -= offset
        else:
            lines += [(clock, *request(random, paths))] * random.choice([1] * 9 + [2])
    zones = random.sample([0, 330, -210, 540, -480], 2)
    texts = [text_of(line, zones[line[0] > MARCH]) for line in lines]
    # Cuts lie apart and touch no repeated line, so only the planned lines overlap.
    safe = [n for n in range(4, len(texts) - 2, 4) if len(set(texts[n - 4 : n + 2])) == 6]
    cuts = [0, *sorted(random.sample(safe, min(len(safe), file_count - 1))), len(texts)]
    chunks = [
        "".join(texts[max(0, a - random.randint(0, 3) * (a == cuts[-2])) : b])
        for a, b in pairwise(cuts)
    ]
    return lines, dict(zip(["", ".1", ".2"], reversed(chunks), strict=False))


def limits(rules):
    idle, longest = rules["IDLE"], rules["LONGEST"]

    def page(at, cookie, path="/"):
        return MARCH + at, cookie, "GET", path, 200

    def post(at, cookie, path):
        return MARCH + at, cookie, "POST", path, 302

    lines = [page(0, "first"), (MARCH + 10, "SYNC", 9), page(8, "drift"), page(9, "twice")]
    lines += [page(9, "twice")] * 2 + [(MARCH + 100, "SYNC", -10)]
    lines += [page(200 + at, "idle") for at in (0, idle, 2 * idle + 1)]
    lines += [page(3000 + at, "long") for at in (*range(0, longest, 500), longest, longest + 1)]
    lines += [page(7000, "p", "/a"), post(7001, "q", "/login?user=lee"), page(7002, "q", "/b")]
    lines += [post(7003, "p", "/login?user=lee"), page(7004, "q", "/ping"), page(7005, "r")]
    lines += [post(7006, "p", "/logout"), page(7007, "q", "/c"), page(7008, "r", "/ping")]
    texts = [text_of(line, 480) for line in lines]
    # Two of the three equal lines end one file, and all three begin the next.
    files = {".10": texts[:5], ".9": texts[3:12], ".1": [], "": texts[12:]}
    files = {suffix: "".join(chunk).removesuffix("\n") for suffix, chunk in files.items()}
    tied = [page(7005, "r", "/tied")]
    return {"n9": (lines, files), "n10": (tied, {"": text_of(tied[0], -30)})}

"""Draw a rule set and a packet trace, and end it on an inbound packet with the wanted fate."""

from types import SimpleNamespace

from pytest_longwof.authoring.decisions import pose

from .confirm import confirm
from .rules import FIRST_PORT, TRAPS, before_last, decide, members

HOSTS = [f"10.0.0.{number}" for number in range(2, 14)]
CHOICES = [*HOSTS, "DROP"]
REMOTES = ["192.0.2.7", "192.0.2.9"]
SERVICES = [53, 123, 443]


def draw_chains(random):
    def rule(action, prefix=28, remote=False, port=False, at_least=0):
        size = 2 ** (32 - prefix)
        source = f"10.0.0.{random.randint(2, 13) // size * size}/{prefix}"
        return SimpleNamespace(
            action=action,
            source=source,
            hosts=members(source),
            remote=random.choice(REMOTES) if remote else None,
            port=random.choice(SERVICES) if port else None,
            open=at_least,
        )

    def shuffled(*rules):
        return random.sample(rules, len(rules))

    guards = shuffled(rule("SITES", 29), rule("SERVICES"), rule("DROP", 30, at_least=2))
    return {
        "FORWARD": [*guards, rule("DROP", at_least=random.randint(2, 3)), rule("ACCEPT")],
        "SITES": [
            *shuffled(rule("RETURN", port=True), rule("ACCEPT", 31), rule("SERVICES", 30)),
            rule("DROP", remote=True, port=True),
        ],
        "SERVICES": [
            *shuffled(rule("RETURN", 30), rule("ACCEPT", 30, port=True), rule("RETURN", 29, True)),
            rule("DROP", 29, port=True),
            rule("DROP", 30, remote=True, at_least=1),
        ],
    }


def draw(random):
    pool, packets, second = random.randint(20, 24), [], 0
    for number in range(200, -1, -1):
        second += random.randint(1, 6)
        local = (random.choice(HOSTS), None)
        if not number or random.random() < 0.2:
            local = (None, FIRST_PORT + random.randrange(pool))
        packets.append((second, *local, random.choice(REMOTES), random.choice(SERVICES)))
    return SimpleNamespace(
        packets=packets,
        chains=draw_chains(random),
        pool=pool,
        timeouts=dict(zip(SERVICES, random.sample(range(70, 150, 5), 3), strict=True)),
        strict=random.random() < 0.5,
        inbound_refreshes=random.random() < 0.5,
    )


def cases(random, wanted):
    while True:
        case = draw(random)
        gateways = [before_last(case, trap) for trap in ("", *TRAPS)]
        second, _, _, remote, service = case.packets[-1]
        for offset in random.sample(range(case.pool), case.pool):
            case.packets[-1] = (second, None, FIRST_PORT + offset, remote, service)
            right, *wrong = (each.receive(*case.packets[-1]) or "DROP" for each in gateways)
            if right == wanted and wanted not in wrong:
                yield case


def generate(sibling):
    def offer(wanted):
        return cases(sibling.random, wanted)

    case = pose(sibling, CHOICES, offer, decide, confirm, TRAPS)
    rules = [
        (chain, rule.source, rule.remote or "any", rule.port or "any", rule.open, rule.action)
        for chain in case.chains
        for rule in case.chains[chain]
    ]
    packets = [
        (second, "out" if host else "in", host or port, remote, service)
        for second, host, port, remote, service in case.packets
    ]
    header = ("chain", "source", "remote", "remote_port", "min_open", "action")
    sibling.write("data/chains.csv", [header, *rules])
    sibling.write("data/trace.csv", [("second", "way", "local", "remote", "remote_port"), *packets])
    ports = {"first": FIRST_PORT, "last": FIRST_PORT + case.pool - 1}
    sibling.render("task.md", **ports, **vars(case))

"""The second method: a ring of ports with last-seen stamps, and chains run on a stack."""

from collections import deque
from ipaddress import IPv4Address, IPv4Network

from .rules import FIRST_PORT


def accepted(case, host, remote, service, open_now):
    stack = [deque(case.chains["FORWARD"])]
    while stack:
        if not stack[-1]:
            stack.pop()
            continue
        rule = stack[-1].popleft()
        if (
            (rule.remote or remote, rule.port or service) == (remote, service)
            and open_now >= rule.open
            and IPv4Address(host) in IPv4Network(rule.source)
        ):
            if rule.action in ("ACCEPT", "DROP"):
                return rule.action == "ACCEPT"
            if rule.action == "RETURN":
                stack.pop()
            else:
                stack.append(deque(case.chains[rule.action]))
    return False


def confirm(case):
    ring, owner, seen = deque(range(FIRST_PORT, FIRST_PORT + case.pool)), {}, {}
    for second, host, port, remote, service in case.packets:
        live = {owner[p]: p for p in owner if second - seen[p] < case.timeouts[owner[p][2]]}
        verdict, flow = "DROP", (host, remote, service)
        if not host:
            for (inside, peer, _), mapped in live.items():
                if mapped == port and (peer == remote or not case.strict):
                    verdict = inside
                    seen[port] = second if case.inbound_refreshes else seen[port]
        elif flow in live:
            seen[live[flow]] = second
        elif len(live) < case.pool and accepted(case, *flow, [f[0] for f in live].count(host)):
            while ring[0] in live.values():
                ring.rotate(-1)
            owner[ring[0]], seen[ring[0]] = flow, second
            ring.rotate(-1)
    return verdict

"""The gateway, worked with a table of live mappings and nested calls of chains."""

from ipaddress import IPv4Network
from types import SimpleNamespace

FIRST_PORT = 7000
TRAPS = {
    "late_start": "I skipped the first 60 packets, whose mappings have long timed out.",
    "no_refresh": "I timed every mapping from its creation, whatever passed through it later.",
    "return_accepts": "I took RETURN as accepting the packet.",
    "quota_ignored": "I let each host open as many mappings as it liked.",
}


def members(network):
    return {str(address) for address in IPv4Network(network)}


def walk(case, chain, flow, open_now, trap):
    for rule in case.chains[chain]:
        if (
            flow[0] not in rule.hosts
            or rule.remote not in (None, flow[1])
            or rule.port not in (None, flow[2])
            or (rule.open and (open_now < rule.open or trap == "quota_ignored"))
        ):
            continue
        if rule.action == "RETURN":
            return "ACCEPT" if trap == "return_accepts" else None
        if rule.action not in case.chains:
            return rule.action
        if verdict := walk(case, rule.action, flow, open_now, trap):
            return verdict
    return None


class Gateway:
    def __init__(self, case, trap=""):
        self.case, self.trap, self.table, self.cursor = case, trap, {}, 0

    def receive(self, second, host, port, remote, service):
        """Handle a packet, and return the inside host if it is an inbound one and is delivered."""
        self.table = {key: entry for key, entry in self.table.items() if second < entry.ends}
        if host:
            self.outbound(second, (host, remote, service))
            return None
        entry = self.table.get(port)
        if not entry or (self.case.strict and entry.flow[1] != remote):
            return None
        if self.case.inbound_refreshes:
            self.refresh(entry, second)
        return entry.flow[0]

    def refresh(self, entry, second):
        if self.trap != "no_refresh":
            entry.ends = second + self.case.timeouts[entry.flow[2]]

    def outbound(self, second, flow):
        case = self.case
        own = [entry for entry in self.table.values() if entry.flow[0] == flow[0]]
        for entry in own:
            if entry.flow == flow:
                self.refresh(entry, second)
                return
        if walk(case, "FORWARD", flow, len(own), self.trap) != "ACCEPT":
            return
        for step in range(case.pool):
            port = FIRST_PORT + (self.cursor + step) % case.pool
            if port not in self.table:
                self.table[port] = SimpleNamespace(flow=flow, ends=second + case.timeouts[flow[2]])
                self.cursor += step + 1
                return


def before_last(case, trap):
    gateway = Gateway(case, trap)
    packets = case.packets[60:] if trap == "late_start" else case.packets
    for packet in packets[:-1]:
        gateway.receive(*packet)
    return gateway


def decide(case, trap):
    return before_last(case, trap).receive(*case.packets[-1]) or "DROP"

"""The gold, worked out from the requests as they were planned, without reading a log."""

from dataclasses import dataclass, field


@dataclass
class Session:
    who: str
    start: int
    last: int
    pages: list = field(default_factory=list)


def sessions(requests, rules):
    """Requests are (true time, host, place in its log, cookie, method, path, status)."""
    bound, current, found = {}, {}, []

    def visit(who, now):
        if who not in current:
            found.append(current.setdefault(who, Session(who, now, now)))
        current[who].last = now
        return current[who]

    for order, (now, _, _, cookie, method, path, status) in enumerate(sorted(requests)):
        for who, session in list(current.items()):
            if now - session.last > rules["IDLE"] or now - session.start > rules["LONGEST"]:
                del current[who]
        if status >= 400 or (path == "/ping" and not rules["PING_EXTENDS"]):
            continue
        who = bound.get(cookie, f"anon:{cookie}")
        if method == "POST" and path.startswith("/login?user="):
            bound[cookie] = "user:" + path.partition("=")[2]
            session = visit(bound[cookie], now)
            if guest := current.pop(f"anon:{cookie}", None):
                session.start = min(session.start, guest.start)
                session.pages, guest.pages = sorted(session.pages + guest.pages), []
        elif method == "GET" and path != "/ping":
            visit(who, now).pages.append((order, path))
        elif who in current:
            visit(who, now)
        if (method, path) == ("POST", "/logout"):
            current.pop(who, None)
            bound.pop(cookie, None)
            if rules["LOGOUT_EVERYWHERE"]:
                bound = {other: user for other, user in bound.items() if user != who}
    return sorted(
        f"{s.start} {s.who} {s.last - s.start} {len(s.pages)} {s.pages[0][1]} {s.pages[-1][1]}\n"
        for s in found
        if s.pages
    )

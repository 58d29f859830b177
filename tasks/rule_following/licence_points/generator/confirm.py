"""The second method: single points as tokens, aged by a clock that stands still during bans."""

from itertools import cycle

from .rules import MONTH


def confirm(case):
    tokens, clock, to_serve, today = [], 0, 0, 0
    bans, courses = cycle(case.ban_months), cycle(range(case.course_every - 1, -1, -1))
    for day, kind, number in case.events:
        served = min(to_serve, day - today)
        clock, to_serve, today = clock + day - today - served, to_serve - served, day
        tokens = [token for token in tokens if clock - token[2] < case.life[token[1]] * MONTH]
        if kind == "appeal":
            tokens = [token for token in tokens if token[0] != number]
            continue
        earlier = {token[0] for token in tokens if token[1] == kind}
        if not (earlier or to_serve or case.tariff[kind] > 3) and next(courses) == 0:
            continue
        extra = len(earlier) if case.per_repeat else min(2, 2 * len(earlier))
        extra += case.while_banned if to_serve else 0
        tokens += [(number, kind, clock)] * (case.tariff[kind] + extra)
        if len(tokens) >= case.threshold:
            to_serve += next(bans) * MONTH
            tokens = tokens[case.spent :] if case.oldest_first else tokens[: -case.spent]
    return str(len(tokens))

"""Choose releases by a search that learns why it failed.

Facts are ("pick", name, version), ("need", name, requirement), ("extra", name, extra) and
("has", name). A failure is a set of facts that no solution holds together.
"""

OLDEST_INDIRECT = False
FEWEST_FIRST = True
PIN_UNYANKS = True


def consequences(need):
    return [("need", need.name, need), *(("extra", need.name, extra) for extra in need.extras)]


def conditions(name, need):
    facts = {("extra", name, need.for_extra)} if need.for_extra else set()
    return facts | ({("has", name)} if need.if_present else set())


def clash(one, other):
    broken = any(b.name == other.name and b.allows(other.version) for b in one.breaks)
    return broken or any(slot in other.slots for slot in one.slots)


def pick(release):
    return "pick", release.name, release.version


class Search:
    def __init__(self, index, project):
        self.index, self.project, self.failures = index, project, []

    def candidates(self, name):
        wants = [want for want in self.project.wants if want.name == name]
        locked = self.project.locked.get(name)
        spared = [locked]
        if PIN_UNYANKS:
            spared += [bound for want in wants for sign, bound in want.bounds if sign == "=="]
        releases = [r for r in self.index.get(name, []) if not r.yanked or r.version in spared]
        releases.sort(key=lambda r: r.version, reverse=bool(wants) or not OLDEST_INDIRECT)
        return sorted(releases, key=lambda r: r.version != locked)

    def extend(self, chosen, facts, release):
        """Return the facts that follow from a pick, each with the older facts it rests on."""
        fresh = {pick(release): set(), ("has", release.name): set()}
        rules = [
            (conditions(r.name, need) | {pick(r)}, need)
            for r in chosen.values()
            for need in r.needs
            if r is release or need.for_extra or need.if_present
        ]
        size = 0
        while size < len(fresh):
            size = len(fresh)
            for premises, need in rules:
                if all(fact in facts or fact in fresh for fact in premises):
                    for fact in consequences(need):
                        if fact not in facts and fact not in fresh:
                            fresh[fact] = older(premises, fresh)
        return fresh

    def contradiction(self, chosen, facts, fresh, release):
        for other in chosen.values():
            if other is not release and (clash(release, other) or clash(other, release)):
                return {pick(other)}
        for fact in facts:
            release = chosen.get(fact[1]) if fact[0] == "need" else None
            if release and not fact[2].allows(release.version):
                return {fact, pick(release)}
        return next(
            (f for f in self.failures if not f.isdisjoint(fresh) and f <= facts.keys()), None
        )

    def solve(self, chosen, facts):
        """Return a solution and its facts, or None and a failure."""
        needs = {fact[1]: fact for fact in facts if fact[0] == "need" and fact[1] not in chosen}
        if not needs:
            return chosen, facts
        name = min(needs, key=lambda n: (len(self.index.get(n, [])) if FEWEST_FIRST else 0, n))
        blame = {needs[name]}
        for release in self.candidates(name):
            more = chosen | {name: release}
            fresh = self.extend(more, facts, release)
            failure = self.contradiction(more, facts | fresh, fresh, release)
            if failure is None:
                solution, failure = self.solve(more, facts | fresh)
                if solution is not None:
                    return solution, failure
                if failure.isdisjoint(fresh):
                    return None, failure
            blame |= older(failure, fresh)
        self.failures.append(blame)
        return None, blame


def older(premises, fresh):
    return {old for fact in premises for old in fresh.get(fact, [fact])}


def resolve(index, project):
    given = dict.fromkeys(fact for want in project.wants for fact in consequences(want))
    chosen, facts = Search(index, project).solve({}, given)
    if chosen is None:
        return None
    return chosen, {
        name: {need.name for need in release.needs if conditions(name, need) <= facts.keys()}
        for name, release in chosen.items()
    }

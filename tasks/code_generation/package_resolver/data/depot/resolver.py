"""Choose a release of each package that a project needs."""


def resolve(index, project):
    """Return None if there is no solution. Else return two dicts with the same keys:

    `chosen` maps each package to its Release, and `uses` to the set of packages that it needs.
    """
    chosen, waiting = {}, list(project.wants)
    while waiting:
        need = waiting.pop(0)
        if need.name not in chosen:
            fitting = [r for r in index.get(need.name, []) if need.allows(r.version)]
            if not fitting:
                return None
            chosen[need.name] = max(fitting, key=lambda release: release.version)
            waiting += chosen[need.name].needs
        elif not need.allows(chosen[need.name].version):
            return None
    return chosen, {name: {need.name for need in chosen[name].needs} for name in chosen}

"""The second method: measure the separation from every consignment aboard, pair by pair."""


def separation(case, a, b):
    """Return the highest grade that two compartments satisfy."""
    apart = abs(int(a[1]) - int(b[1]))
    if apart == 0:
        return int(a != b)
    return 2 if apart == 1 and (case.across_levels or a[0] == b[0]) else 3


def clash(case, a, b, gap):
    if a.limited or b.limited:
        return False
    return any(case.table[x][y] > gap for x in a.classes for y in b.classes)


def confirm(case):
    names = [f"{level}{hold}" for hold in range(1, 8) for level in "DU"]
    gaps = {(a, b): separation(case, a, b) for a in names for b in names}
    manifest = []
    for item in case.items:
        manifest = [(other, where) for other, where in manifest if other.to > item.port]
        best, answer = None, "ASHORE"
        for name in names:
            inside = [other for other, where in manifest if where == name]
            weight = sum(other.tonnes for other in inside)
            if best is not None and weight >= best:
                continue
            if (
                case.capacity[name[0]] - weight >= item.tonnes
                and (item.classes[0], name[0]) not in case.barred.items()
                and (not case.no_overstow or all(other.to >= item.to for other in inside))
                and not any(clash(case, item, other, gaps[name, at]) for other, at in manifest)
            ):
                best, answer = weight, name
        if answer != "ASHORE":
            manifest.append((item, answer))
    return answer

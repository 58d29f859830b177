"""Derive the control table from a layout."""

from data.track import OPPOSITE, legs, signals

OVERLAP_M = 150
OVERLAP_FLANKS = False


def paths(layout, path, way):
    """Each way on from the end of `path` to a signal or the end of the line, with its letters."""
    ahead = layout[path[-1]][way]
    if len(path) > 1 and (way in layout[path[-1]]["signals"] or not ahead):
        yield path, ""
        return
    for name, letter in zip(ahead, "NR" if len(ahead) == 2 else [""], strict=False):
        for whole, letters in paths(layout, [*path, name], way):
            yield whole, letter + letters


def overlap_of(layout, last, way):
    found = []
    while layout[last][way] and sum(layout[name]["m"] for name in found) < OVERLAP_M:
        found.append(last := layout[last][way][0])
    return found


def flank(layout, own, starts, torn):
    """Return the lies wanted of each set of points, and the sections that must be clear."""
    wanted, clear, seen, todo = {}, set(), set(), list(starts)
    while todo:
        before, name = step = todo.pop()
        back = "W" if before in layout[name]["W"] else "E"
        if step in seen or name in own or back in layout[name]["signals"]:
            continue
        seen.add(step)
        if before in legs(layout, name) and name not in torn:
            wanted.setdefault(name, set()).add("R" if legs(layout, name)[before] == "N" else "N")
        else:
            clear.add(name)
            todo += [(name, onward) for onward in layout[name][OPPOSITE[back]]]
    if both := {name for name, lies in wanted.items() if len(lies) == 2}:
        return flank(layout, own, starts, torn | both)
    return {name: min(lies) for name, lies in wanted.items()}, clear


def entry(layout, path, way):
    sections, overlap = path[1:], overlap_of(layout, path[-1], way)
    own, points, starts = sections + overlap, {}, []
    line = [*path, *overlap, *layout[own[-1]][way][:1]]
    for name in own:
        for neighbour, lie in legs(layout, name).items():
            if neighbour in line:
                points[name] = lie
            elif OVERLAP_FLANKS or name in sections:
                starts.append((name, neighbour))
    guards, clear = flank(layout, own, starts, set())
    return {
        "sections": sections,
        "overlap": overlap,
        "points": points | guards,
        "clear": sorted(clear),
    }


def control_table(layout):
    return {
        f"{name}{way}:{letters}": entry(layout, path, way)
        for name, way in signals(layout)
        for path, letters in paths(layout, [name], way)
    }

"""Releases, requirements and projects, and the text that they are read from."""

import operator
import re
from typing import NamedTuple

OPERATORS = {">=": operator.ge, "<": operator.lt, "==": operator.eq, "!=": operator.ne}


class Requirement(NamedTuple):
    """Written name[extra,extra]>=1.2,<3?extra@package; all but the name is optional."""

    name: str
    extras: tuple[str, ...]
    bounds: tuple[tuple[str, tuple[int, ...]], ...]
    for_extra: str | None
    if_present: str | None

    def allows(self, version):
        return all(OPERATORS[sign](version, bound) for sign, bound in self.bounds)


class Release(NamedTuple):
    name: str
    version: tuple[int, ...]
    needs: tuple[Requirement, ...]
    breaks: tuple[Requirement, ...]
    slots: tuple[str, ...]
    yanked: bool


class Project(NamedTuple):
    wants: tuple[Requirement, ...]
    locked: dict[str, tuple[int, ...]]


def parse_version(text):
    return tuple(map(int, text.split(".")))


def parse_requirement(text):
    form = r"(\w+)(?:\[(.+)\])?([^?@]*)(?:\?(\w+))?(?:@(\w+))?"
    name, extras, bounds, for_extra, if_present = re.fullmatch(form, text).groups()
    pairs = re.findall(r"([<>=!]+)([\d.]+)", bounds)
    bounds = tuple((sign, parse_version(number)) for sign, number in pairs)
    extras = tuple(extras.split(",")) if extras else ()
    return Requirement(name, extras, bounds, for_extra, if_present)


def parse_release(name, version, *words):
    def marked(sign):
        return tuple(word[1:] for word in words if word[0] == sign)

    needs, breaks = (tuple(map(parse_requirement, marked(sign))) for sign in "+-")
    return Release(name, parse_version(version), needs, breaks, marked("%"), "yanked" in words)


def report(text, resolve, batches):
    """`index` maps a package's name to its releases, in no order. Projects stand last."""
    index, lines = {}, []
    for first, *words in map(str.split, text.splitlines()):
        if first != "PROJECT":
            index.setdefault(first, []).append(parse_release(first, *words))
            continue
        pins = (word[1:].split("=") for word in words if word[0] == "*")
        wants = tuple(parse_requirement(word[1:]) for word in words if word[0] == "+")
        result = resolve(index, Project(wants, {name: parse_version(v) for name, v in pins}))
        if result is None:
            lines.append("unsatisfiable\n")
            continue
        chosen, uses = result
        labels = {name: f"{name}={'.'.join(map(str, chosen[name].version))}" for name in chosen}
        lines.append(" | ".join(" ".join(map(labels.get, b)) for b in batches(uses)) + "\n")
    return "".join(lines)

"""Find numbers that stand only in a task's hidden part.

Hidden tables hold thousands of numbers, so a short one matches by chance. The fewer digits a
number has, the more must bear it out.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from pytest_longwof.guidance.leaks.numbers import Number, values_in
from pytest_longwof.guidance.leaks.sources import Source, Sources
from pytest_longwof.guidance.leaks.suspect import Finding, Suspect

_CHANCE = 0.02
"""The share of all numbers of its length and size that may be hidden, for a match to count."""
_INSIDE_KNOWLEDGE = re.compile(
    r"\b(?:hidden|secret|private|verifier|checker|grader|judge|gold|expected|expects|"
    r"the (?:tests?|checks)|test (?:case|data|input|set)s?|reference (?:solution|uses))\b",
    re.I,
)
_EXAMPLE = re.compile(r"\b(?:e\.g|such as|example|instance|like|say|suppose)\b", re.I)
_PART_OF_NAME = re.compile(r"(?:[A-Za-z]|[A-Z]{2}[- ]|(?i:utf|sha|cp|latin)-|(?i:python) )$")


def find_values(suspect: Suspect, sources: Sources) -> Iterator[Finding]:
    readings: dict[tuple[int, int], list[Number]] = defaultdict(list)
    for number in suspect.numbers:
        readings[number.start, number.end].append(number)
    for (start, end), numbers in readings.items():
        if all(number.value in (0, 1, 2) for number in numbers):
            continue
        before, after = suspect.around(start, end)
        is_name = _PART_OF_NAME.search(before) and numbers[0].weight < 4
        if is_name or any(map(sources.shows, numbers)):
            continue
        places = (_place(number, before, after, sources) for number in numbers)
        if place := next(filter(None, places), None):
            yield Finding(start, end, "hidden value", place)


def _place(number: Number, before: str, after: str, sources: Sources) -> str | None:
    weight = number.weight
    is_told = bool(_INSIDE_KNOWLEDGE.search(f"{before} {after}"))
    is_example = bool(_EXAMPLE.search(before)) and not is_told
    near = set(_words(f"{before[-60:]} {after[:30]}"))
    is_count = number.value.is_integer() and number.value <= 12
    for place, line in _lines(number, sources.code):
        is_telling = weight >= (3 if is_example else 2) or (is_told and not is_count)
        if is_telling or _is_named(number, line, near):
            return place
    if is_count or (weight < 2 and not is_told):
        return None
    for place, line in _lines(number, sources.hidden):
        is_rare = weight >= 3 and not is_example and _crowding(number, sources) <= _CHANCE
        if is_told or weight >= 5 or is_rare or _is_named(number, line, near):
            return place
        fellows = values_in(f"{before} {after}") & values_in(line) - {number.value}
        if weight >= 3 and any(value > 12 or not value.is_integer() for value in fellows):
            return place
        if weight >= 3 and not is_example and "expected" in place and _heads(place, near, sources):
            return place
    return None


def _lines(number: Number, sources: list[Source]) -> Iterator[tuple[str, str]]:
    for source in sources:
        if alike := {value for value in source.values if number.is_like(value)}:
            for index, line in enumerate(source.text.split("\n"), 1):
                if alike & values_in(line):
                    yield f"{source.name}:{index}", line


def _crowding(number: Number, sources: Sources) -> float:
    """Return the share of the numbers with as many digits, and of this size, that are hidden."""
    places = min(number.weight, 15) - 1
    size = f"{number.value:e}".partition("e")[2]
    spelt = ((f"{v:.{places}e}", v) for source in sources.hidden for v in source.values)
    taken = {text for text, v in spelt if text.endswith(size) and (places > 2 or float(text) == v)}
    return float(len(taken) / (9 * 10**places))


def _is_named(number: Number, line: str, near: set[str]) -> bool:
    """Tell whether the line gives the value a name, and the guidance calls it by that name."""
    for name, value in re.findall(r"(\w{2,60})[\"']?\s*[:=]\s*[\"'-]?([\d._e-]+)", line):
        words = set(_words(name))
        is_name = bool(words) and (name.isupper() or len(words) > 1 or number.weight > 1)
        if is_name and words <= near and any(map(number.is_like, values_in(value))):
            return True
    return False


def _heads(place: str, near: set[str], sources: Sources) -> bool:
    """Tell whether the guidance names a column of the table at this place."""
    source = next(each for each in sources.hidden if each.name == place.rpartition(":")[0])
    return not near.isdisjoint(_words(source.text.partition("\n")[0]))


def _words(text: str) -> list[str]:
    return [word.removesuffix("s") for word in re.findall(r"[a-z]{2,}", text.lower())]

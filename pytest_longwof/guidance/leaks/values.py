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

_INSIDE_KNOWLEDGE = re.compile(
    r"\b(?:hidden|secret|private|unseen|held.out|verifier|checker|grad(?:er|ed|ing)|judge|gold|"
    r"expect(?:s|ed)?|hard.?cod\w+|special.cas\w+|edge case|"
    r"(?:the|one|some|a) (?:tests?|checks?|cases?)|test (?:case|data|input|set|file)s?|"
    r"in the (?:input|data)|(?:output|result)s? (?:should|must|will)|the reference)\b",
    re.I,
)
_EXAMPLE = re.compile(
    r"\b(?:e\.g|such as|example|instance|like|say|suppose|imagine|becomes?|means?|as in|"
    r"round(?:s|ed|ing)?|written|reads? as|stands? for|not)\b|->|→|\d\s?[-+*×]\s\d",
    re.I,
)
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
    is_count = number.value.is_integer() and number.value <= 12
    is_told = bool(_INSIDE_KNOWLEDGE.search(f"{before} {after}")) and not is_count
    # An author makes up the numbers of an example, and may hit on a hidden one.
    is_example = bool(_EXAMPLE.search(f"{before} {after}"))
    is_telling = is_told or weight >= (5 if is_example else 2)
    near = set(_words(f"{before[-60:]} {after[:30]}"))
    for place, line in _lines(number, sources.code):
        if is_telling or weight >= 3 or _is_named(number, line, near):
            return place
    if is_telling:
        return next((place for place, _ in _lines(number, sources.hidden)), None)
    if weight >= 3:
        fellows = {v for v in values_in(f"{before} {after}") if v > 12 or not v.is_integer()}
        lines = _lines(number, sources.hidden)
        return next((at for at, line in lines if len(fellows & values_in(line)) > 1), None)
    return None


def _lines(number: Number, sources: list[Source]) -> Iterator[tuple[str, str]]:
    for source in sources:
        if alike := {value for value in source.values if number.is_like(value)}:
            for index, line in enumerate(source.text.split("\n"), 1):
                if alike & values_in(line):
                    yield f"{source.name}:{index}", line


def _is_named(number: Number, line: str, near: set[str]) -> bool:
    """Tell whether the line gives the value a name, and the guidance calls it by that name."""
    for name, value in re.findall(r"(\w{2,60})[\"']?\s*[:=]\s*[\"'-]?([\d._e-]+)", line):
        words = set(_words(name))
        is_name = bool(words) and (name.isupper() or len(words) > 1 or number.weight > 1)
        if is_name and words <= near and any(map(number.is_like, values_in(value))):
            return True
    return False


def _words(text: str) -> list[str]:
    return [word.removesuffix("s") for word in re.findall(r"[a-z]{2,}", text.lower())]

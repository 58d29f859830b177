"""Read numbers as people spell them, and say how telling each is."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PARTS = "third quarter fifth sixth seventh eighth ninth tenth eleventh twelfth"
_WORDS = {word: value for value, word in enumerate(_SMALL.split())}
_WORDS |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_DENOMINATORS = {word: value for value, word in enumerate(_PARTS.split(), 3)}
_SCALES = {"hundred": 2, "thousand": 3, "k": 3, "million": 6, "billion": 9}

_WORD = rf"(?:{'|'.join(_WORDS)})\b"
_SCALE = r"(?:hundred|thousand|million|billion)\b"
_IN_WORDS = re.compile(
    rf"\b(?P<whole>(?:{_WORD}|a(?=\s+{_SCALE}))"
    rf"(?:[\s-]+{_WORD}|[\s-]+{_SCALE}(?:,?(?:\s+and)?\s+{_WORD})?){{0,30}})"
    rf"(?:\s+point(?P<places>(?:[\s-]+{_WORD}){{1,20}})|[\s-](?P<part>{'|'.join(_DENOMINATORS)})s?\b)?"
    r"(?P<percent>\s+per\s?cent\b)?",
    re.I,
)
_IN_DIGITS = re.compile(
    r"(?<![\d.])(?:0x(?P<hex>[0-9a-f]{1,32})\b|(?P<body>"
    r"(?P<european>[1-9]\d{0,2}(?:(?:\.\d{3}){2,9}(?:,\d+)?|\.\d{3},\d{1,2}))(?![\d.]\d|\d)"
    r"|[1-9]\d{0,2}(?P<mark>[,_'’ ]|\{,\}|\\,)\d{3}(?:(?P=mark)\d{3}){0,9}(?!\d)(?:\.\d+)?"
    r"|\d+(?:\.\d+)?|(?<!\w)\.\d+)"
    r"(?:(?:e|\s?(?:[x×*]|\\times)\s?10\s?(?:\^|\*\*)\{?)(?P<power>[-+−]?\d{1,2})(?!\d))?"
    rf"(?:\s?(?P<percent>\\?%|per\s?cent\b)|(?P<scale>k\b|\s{_SCALE}))?)",
    re.I,
)
_DECIMAL_COMMA = re.compile(r"(?<![\d.,])(\d{1,15}),(\d{1,15})(?![.,]?\d)")
_FRACTION = re.compile(
    r"(?<![\d./])(\d[\d,]{0,40}?)(?:\s?[/⁄÷]\s?|\s(?:over|out of|in|divided by)\s|\}\{)"
    r"(\d{1,3}(?:,\d{3}){1,9}|\d{1,40})(?![./]?\d)"
)
_PLAIN = re.compile(r"(?:\d+(?:\.\d+)?|(?<![\w.])\.\d+)(?:[eE][-+]?\d{1,2}(?!\d))?")
_CALENDAR = (168, 180, 360, 365, 365.25, 366, 1440, 3600, 8760, 10080, 86400, 604800)
_COMPUTING = (127, 128, 255, 256, 512, 754, 1024, 1252, 2048, 4096, 4180, 8601, 65535, 65536)
_SCIENCE = (1.96, 2.54, 2.718, 3.14, 3.1416, 3.14159, 3.6, 9.8, 9.81, 273.15)
_EXAMPLES = (0.125, 0.33, 0.333, 0.67, 0.667, 0.99, 0.999, 123, 999, 1234, 1234.5, 1234.56, 12345)
_EVERYDAY = (13, 14, 16, 18, 23, 24, 26, 28, 29, 31, 32, 52, 53, 59, 64, 99, 120, 404, 0.15, 0.95)
_COMMONPLACE = frozenset((*_EVERYDAY, *_CALENDAR, *_COMPUTING, *_SCIENCE, *_EXAMPLES))


@dataclass(frozen=True, slots=True)
class Number:
    """One reading of `text[start:end]`. Signs are left out, as a dash is so often none."""

    start: int
    end: int
    value: float
    digits: str
    """Those that are significant: 4,500 and 0.045 both have `45`."""
    slack: float = 0
    """How far off a value may be that was rounded to this."""

    @property
    def weight(self) -> int:
        """The significant digits, counted as one where anyone might write the number."""
        value = self.value
        is_plain = (value < 100 and value % 5 == 0) or (value < 13 and (value * 4).is_integer())
        is_year = value.is_integer() and 1900 <= value <= 2100
        return 1 if is_plain or is_year or value in _COMMONPLACE else len(self.digits)

    def is_like(self, value: float) -> bool:
        """Equal, or the same when rounded, where enough digits are left to tell."""
        slack = self.slack * 1.001 if self.weight >= 4 else 0
        return math.isclose(self.value, value, rel_tol=1e-14, abs_tol=slack)


def read_numbers(text: str) -> list[Number]:
    """Return every reading, in order: `7.5%` is 7.5 and 0.075, and `3/8` is 3, 8 and 0.375."""
    found = [*_in_digits(text), *_in_words(text), *_in_two_parts(text)]
    return sorted((n for n in found if math.isfinite(n.value)), key=lambda n: (n.start, -n.end))


def values_in(text: str) -> set[float]:
    """Return the numbers of a program or a table, where a comma parts two of them."""
    return set(map(float, _PLAIN.findall(re.sub(r"(?<=\d)_(?=\d{3})", "", text))))


def _number(found: re.Match[str], written: str, power: int = 0) -> Number:
    whole, _, places = written.partition(".")
    slack = float(f"0.5e{power - len(places)}") if places else 0
    digits = (whole + places).strip("0")
    return Number(found.start(), found.end(), float(f"{written}e{power}"), digits, slack)


def _in_digits(text: str) -> Iterator[Number]:
    for found in _IN_DIGITS.finditer(text):
        if found["hex"]:
            yield _number(found, str(int(found["hex"], 16)))
            continue
        body = found["body"]
        if found["european"]:
            body = body.replace(".", "").replace(",", ".")
        written = re.sub(r"[^\d.]", "", body)
        power = int((found["power"] or "0").replace("−", "-"))
        yield _number(found, written, power)
        if found["percent"] or found["scale"]:
            shift = _SCALES[found["scale"].strip().lower()] if found["scale"] else -2
            yield _number(found, written, power + shift)


def _in_two_parts(text: str) -> Iterator[Number]:
    for found in _DECIMAL_COMMA.finditer(text):
        if len(found[2]) != 3 or found[1] == "0":
            yield _number(found, f"{found[1]}.{found[2]}")
    for found in _FRACTION.finditer(text):
        above, below = (int(part.replace(",", "")) for part in found.groups())
        if below:
            yield _fraction(found, above, below)


def _fraction(found: re.Match[str], above: int, below: int) -> Number:
    terms = str(above) + str(below).rstrip("0")
    return Number(found.start(), found.end(), above / below, terms[:1] if below <= 12 else terms)


def _in_words(text: str) -> Iterator[Number]:
    for found in _IN_WORDS.finditer(text):
        whole = _whole(re.findall(r"\w+", found["whole"].casefold()))
        if found["part"]:
            yield _fraction(found, whole, _DENOMINATORS.get(found["part"].casefold(), 1))
            continue
        places = re.findall(r"\w+", (found["places"] or "").casefold())
        written = f"{whole}.{_whole_digits(places)}" if places else str(whole)
        yield _number(found, written)
        if found["percent"]:
            yield _number(found, written, -2)


def _whole_digits(words: list[str]) -> str:
    if all(_WORDS.get(word, 10) < 10 for word in words):
        return "".join(str(_WORDS[word]) for word in words)
    return str(_whole(words))


def _whole(words: list[str]) -> int:
    if len(words) > 1 and all(_WORDS.get(word, 10) < 10 for word in words):  # read out one by one
        return int(_whole_digits(words))
    total = group = 0
    for word in words:
        if word == "hundred":
            group = (group or 1) * 100
        elif word in _SCALES:
            total, group = total + (group or 1) * 10 ** _SCALES[word], 0
        else:
            group += _WORDS.get(word, 0)
    return total + group

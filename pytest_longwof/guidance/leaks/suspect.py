"""A text under audit, taken apart once for all the tasks that it serves."""

import re
import unicodedata
from bisect import bisect_right
from functools import cached_property
from typing import Literal, NamedTuple

from pytest_longwof.guidance.leaks.numbers import Number, read_numbers

Kind = Literal["gold answer", "hidden value", "copied code"]

_SENTENCE_END = re.compile(
    r"(?<!e\.g)(?<!i\.e)[.!?;](?=[\s*])|\n(?=[ \t]*+(?:[\n#|]|[-*+] |\d+[.)] ))"
)
_LIST_NUMBER = re.compile(r"^[ \t#*]*+(?:step )?\d{1,2}[.):]\**\s", re.M | re.I)
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")


class Finding(NamedTuple):
    start: int
    end: int
    kind: Kind
    source: str
    """A file of the task folder, with its line where there is one."""


def plain(text: str) -> str:
    """Undo what only changes the look: full-width digits, thin spaces, invisible marks."""
    return text if text.isascii() else _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))


class Suspect:
    def __init__(self, text: str) -> None:
        self.text = plain(text)

    @cached_property
    def numbers(self) -> list[Number]:
        """All but those that count the items of a list."""
        return read_numbers(_LIST_NUMBER.sub(lambda found: " " * len(found[0]), self.text))

    def line(self, position: int) -> int:
        return self.text.count("\n", 0, position) + 1

    def around(self, start: int, end: int) -> tuple[str, str]:
        """Return what stands before and after a passage in its sentence, on one line."""
        ends = self._sentence_ends
        first = ends[bisect_right(ends, start) - 1]
        last = ends[min(bisect_right(ends, end), len(ends) - 1)]
        before, after = self.text[max(first, start - 300) : start], self.text[end:last][:300]
        return re.sub(r"\s+", " ", before), re.sub(r"\s+", " ", after)

    @cached_property
    def _sentence_ends(self) -> list[int]:
        return [0, *(found.end() for found in _SENTENCE_END.finditer(self.text)), len(self.text)]

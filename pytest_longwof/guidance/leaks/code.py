"""Find passages copied from a reference, a verifier or a hidden file."""

import keyword
import re
from collections.abc import Iterator
from functools import lru_cache

from pytest_longwof.guidance.leaks.sources import Sources
from pytest_longwof.guidance.leaks.suspect import Finding, Suspect

_SAME = 12
_RENAMED = 28
"""Tokens in a row that make a copy: as they are, and with other names for the variables."""
_TOKEN = re.compile(r"\w+|[^\w\s`]")
_SYNTAX = frozenset("=()[]{}<>+/,.:*")
_LOOKS_LIKE_CODE = re.compile(r"\w[(\[]|[=<>]|\w,\w|\": ")
# Lines that any program of this kind has. They are passed over on both sides.
_BOILERPLATE = re.compile(
    r"^(?:[ \t]*+(?:import |from \S+ import |#|```|def main\b)|.*?(?:argparse|add_argument|"
    r"parse_args|__main__|\bopen\(|makedirs|mkdir\(|csv\.\w+\(|json\.(?:load|dump)|ROUND_HALF)).*",
    re.M,
)

_ROW = re.compile(r"^[ \t]*+(?![-*#] |\d+\. )(?=.*\d)(.{5,})$", re.M)

Runs = dict[tuple[str, ...], list[tuple[int, int]]]


def find_copies(suspect: Suspect, sources: Sources) -> Iterator[Finding]:
    if not _LOOKS_LIKE_CODE.search(suspect.text):
        return
    for length in (_SAME, _RENAMED):
        runs = _runs(suspect.text, length)
        if not runs:
            continue
        copied: list[Finding] = []
        for source in (*sources.code, *sources.hidden):
            if length == _RENAMED and not source.name.endswith(".py"):
                continue
            for run, (position, _) in _matches(source.text, length, runs):
                if " ".join(run) not in _joined(sources.public, length):
                    place = source.place(position)
                    copied += [Finding(*span, "copied code", place) for span in runs[run]]
        yield from _merged(sorted(copied))


def find_rows(suspect: Suspect, sources: Sources) -> Iterator[Finding]:
    """Find whole lines of hidden data, which may be too short or too plain to count as code."""
    for found in _ROW.finditer(suspect.text):
        row = found[1].strip()
        for source in sources.hidden:
            at = f"\n{source.text}\n".find(f"\n{row}\n")
            if at >= 0 and not source.name.endswith((".py", ".jinja")):
                if row not in sources.public:
                    yield Finding(*found.span(1), "hidden value", source.place(at))
                break


def _merged(findings: list[Finding]) -> list[Finding]:
    merged: list[Finding] = []
    for finding in findings:
        if merged and finding.start <= merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(merged[-1].end, finding.end))
        else:
            merged.append(finding)
    return merged


def _tokens(text: str, length: int) -> tuple[list[str], list[tuple[int, int]]]:
    found = list(_TOKEN.finditer(_BOILERPLATE.sub(lambda line: " " * len(line[0]), text)))
    words = [each[0].replace("'", '"') for each in found]
    if length == _RENAMED:
        words = ["_" if w.isidentifier() and not keyword.iskeyword(w) else w for w in words]
    return words, [each.span() for each in found]


@lru_cache(maxsize=4)
def _joined(text: str, length: int) -> str:
    return " ".join(_tokens(text, length)[0])


@lru_cache(maxsize=256)
def _runs(text: str, length: int) -> Runs:
    """Return the runs of tokens that are code or data, and not prose, each with its places."""
    words, spans = _tokens(text, length)
    runs: Runs = {}
    for first in range(len(words) - length + 1):
        run = tuple(words[first : first + length])
        if len(set(run)) > 6 and sum(map(_SYNTAX.__contains__, run)) * 3 >= length:
            start, end = spans[first][0], spans[first + length - 1][1]
            if _LOOKS_LIKE_CODE.search(text, start, end):
                runs.setdefault(run, []).append((start, end))
    return runs


def _matches(
    text: str, length: int, runs: Runs
) -> Iterator[tuple[tuple[str, ...], tuple[int, int]]]:
    words, spans = _tokens(text, length)
    seen = set()
    for first, run in enumerate(zip(*(words[n:] for n in range(length)), strict=False)):
        if run in runs and run not in seen:
            seen.add(run)
            yield run, spans[first]

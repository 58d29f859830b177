"""The errors that decide who is at fault."""

import difflib
from collections.abc import Iterable

from pytest_longwof.core.text import some


class LongwofError(Exception):
    """A mistake that the user can mend. The message names the file or option, cause and remedy."""


class UnscoredError(LongwofError):
    """A fault on our side of a trial, which therefore counts neither for the model nor against."""


def suggest(word: str, known: Iterable[str]) -> str:
    """Return the remedy for a word that is not among the known ones."""
    names = sorted(known)
    if close := difflib.get_close_matches(word.lower(), names, n=1):
        return f"Did you mean '{close[0]}'?"
    return f"Use one of: {some(names, 12)}."

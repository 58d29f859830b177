"""The trials as flat rows, and as CSV that a spreadsheet will not execute."""

import csv
import io
import unicodedata
from collections.abc import Iterable
from typing import Any

import msgspec

from pytest_longwof.analysis.report import TrialRow
from pytest_longwof.core.records import Tokens
from pytest_longwof.core.text import one_line

_LONGEST_CELL = 32_000  # Excel holds 32,767 characters
_COLUMNS = [name for name in TrialRow.__struct_fields__ if name != "tokens"]
_COLUMNS += [f"{name}_tokens" for name in Tokens.__struct_fields__]


def flat(trial: TrialRow) -> dict[str, Any]:
    fields = msgspec.structs.asdict(trial)
    tokens = msgspec.structs.asdict(fields.pop("tokens"))
    return fields | {f"{name}_tokens": number for name, number in tokens.items()}


def as_csv(trials: Iterable[TrialRow]) -> bytes:
    out = io.StringIO()
    # Quoted, so that a spreadsheet which splits at semicolons finds no cell inside a text.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS)
    writer.writerows([_cell(value) for value in flat(trial).values()] for trial in trials)
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses the encoding


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = one_line(value, _LONGEST_CELL)
    is_formula = unicodedata.normalize("NFKC", text[:1]) in ("=", "+", "-", "@")
    return f"'{text}" if is_formula else text

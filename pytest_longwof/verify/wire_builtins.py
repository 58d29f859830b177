"""Take the standard library's values apart, and build them from parts that may be forged.

Both ends run this file, so it keeps to Python 3.9 and the standard library.
"""

from __future__ import annotations

import base64
import datetime as dt
from collections import Counter, deque, namedtuple
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from pathlib import Path, PurePath, PurePosixPath
from typing import Any

from pytest_longwof.core import limits

Parts = tuple[str, Iterable[Any]]
NONE = type(None)

_CLASSES = {kind.__name__: kind for kind in (bool, int, float, str, bytes, list, tuple, dict, set)}
_CLOCK = ("hour", "minute", "second", "microsecond")
_CLASS_COST = 2_000  # in items: making a class takes about as long as reading that many


class WireError(Exception):
    """A value that cannot cross, or a message that is not one."""


class Budget:
    """What one message may still make its reader build."""

    def __init__(self, trusted: bool) -> None:
        self.trusted = trusted
        self.records: dict[tuple[str, ...], Any] = {}
        self._items = limits.WIRE_ITEMS

    def spend(self, items: int) -> None:
        self._items -= max(items, 0)
        if self._items < 0 and not self.trusted:
            raise WireError(f"a value has more than {limits.WIRE_ITEMS:,} items")


def expect(parts: Sequence[Any], *kinds: Any) -> Sequence[Any]:
    """Return parts of just these types. `bytes(10**12)` shows why constructors need the guard."""
    if len(parts) != len(kinds) or not all(map(isinstance, parts, kinds)):
        raise WireError("a value is malformed")
    return parts


def take_apart(value: Any) -> Parts | None:
    """Return a value's tag and parts. A subclass gives those of its plain base."""
    kind = type(value)
    if issubclass(kind, tuple) and _has_fields(value):
        return "record", [kind.__name__, " ".join(value._fields), *value]
    if issubclass(kind, dict):
        return "dict", [part for pair in value.items() for part in pair]
    for base in kind.__mro__:
        if base in (list, tuple, set, frozenset, deque):
            return base.__name__, value
        if base in _SPLITTERS:
            return base.__name__, _SPLITTERS[base](value)
    if kind is type and value in _CLASSES.values():
        return "class", [value.__name__]
    return None


def build(tag: str, parts: list[Any], budget: Budget) -> object:
    if tag == "list":
        return parts
    if tag == "tuple":
        return tuple(parts)
    if tag == "deque":
        return deque(parts)
    if tag == "dict":
        return {key: parts[2 * i + 1] for i, key in enumerate(_keys(parts[::2], budget))}
    if tag in ("set", "frozenset"):
        return (set if tag == "set" else frozenset)(_keys(parts, budget))
    if tag == "record":
        return _record(*expect(parts[:2], str, str), budget=budget)(*parts[2:])
    if tag == "range":
        numbers = range(*expect(parts, int, int, int))
        budget.spend(0 if budget.trusted else len(numbers))
        return numbers
    if tag == "PurePath":
        # A path that a check could open would let the deliverable point at the gold.
        return (Path if budget.trusted else PurePosixPath)(*expect(parts, str))
    if tag in ("Decimal", "Fraction") and not budget.trusted:
        _check_digits(tag, parts)
    make, *kinds = _BUILDERS[tag]
    return make(*expect(parts, *kinds))


def _has_fields(value: Any) -> bool:
    fields = getattr(type(value), "_fields", None)
    return isinstance(fields, tuple) and len(fields) == len(value)


def _record(name: str, fields: str, *, budget: Budget) -> Any:
    if (name, fields) not in budget.records:
        budget.spend(_CLASS_COST + 20 * len(fields))
        budget.records[name, fields] = namedtuple(name, fields, rename=True)
    return budget.records[name, fields]


def _keys(keys: list[Any], budget: Budget) -> list[Any]:
    """Keys with one hash, which is easy to arrange for numbers, take quadratic time to store."""
    budget.spend(sum(n * (n - 1) // 2 for n in Counter(map(hash, keys)).values()))
    return keys


def _check_digits(tag: str, parts: list[Any]) -> None:
    if tag == "Decimal":
        digits = max(abs(Decimal(*expect(parts, str)).adjusted()), len(parts[0]))
    else:
        digits = max(term.bit_length() for term in expect(parts, int, int)) * 3 // 10
    if digits > limits.WIRE_DIGITS:
        raise WireError(f"a {tag} has more than {limits.WIRE_DIGITS:,} digits")


def _clock(value: dt.datetime | dt.time) -> list[Any]:
    zone = getattr(value.tzinfo, "key", None) or getattr(value.tzinfo, "zone", None)
    numbers = [getattr(value, field) for field in _CLOCK]
    return [*numbers, value.fold, value.utcoffset(), zone]


def _with_zone(make: Callable[..., Any]) -> Callable[..., Any]:
    def build_clock(*parts: Any) -> Any:
        *numbers, fold, offset, zone = parts
        if zone is not None:
            import zoneinfo

            # The other end may know other zones, or other rules. The instant must not move.
            with suppress(LookupError, OSError, ValueError):
                named = make(*numbers, fold=fold, tzinfo=zoneinfo.ZoneInfo(zone))
                if named.utcoffset() == offset:
                    return named
        return make(*numbers, fold=fold, tzinfo=None if offset is None else dt.timezone(offset))

    return build_clock


_SPLITTERS: dict[type, Callable[[Any], list[Any]]] = {
    int: lambda v: [hex(v)],  # Python refuses long decimal numbers, which are slow to read
    float: lambda v: [float.__float__(v)],
    str: lambda v: [str.__str__(v)],
    complex: lambda v: [v.real, v.imag],
    bytes: lambda v: [base64.b64encode(v).decode()],
    bytearray: lambda v: [base64.b64encode(v).decode()],
    range: lambda v: [v.start, v.stop, v.step],
    slice: lambda v: [v.start, v.stop, v.step],
    Decimal: lambda v: [Decimal.__str__(v)],
    Fraction: lambda v: [int(v.numerator), int(v.denominator)],
    dt.datetime: lambda v: [v.year, v.month, v.day, *_clock(v)],
    dt.date: lambda v: [v.year, v.month, v.day],
    dt.time: _clock,
    dt.timedelta: lambda v: [v.days, v.seconds, v.microseconds],
    PurePath: lambda v: [v.as_posix()],
}
_ZONE = ((dt.timedelta, NONE), (str, NONE))
_BUILDERS: dict[str, tuple[Any, ...]] = {
    "int": (lambda digits: int(digits, 16), str),
    "float": (float, float),
    "str": (str, str),
    "complex": (complex, float, float),
    "bytes": (base64.b64decode, str),
    "bytearray": (lambda text: bytearray(base64.b64decode(text)), str),
    "slice": (slice, object, object, object),
    "Decimal": (Decimal, str),
    "Fraction": (Fraction, int, int),
    "datetime": (_with_zone(dt.datetime), *[int] * 8, *_ZONE),
    "date": (dt.date, int, int, int),
    "time": (_with_zone(dt.time), *[int] * 5, *_ZONE),
    "timedelta": (dt.timedelta, int, int, int),
    "class": (_CLASSES.__getitem__, str),
}

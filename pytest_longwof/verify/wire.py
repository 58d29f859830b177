"""The messages between a check and a module: a length, then values as JSON.

A value is a JSON scalar or `[tag, *parts]`, whose parts are values. Both ends run this file, so it
keeps to Python 3.9 and the standard library.
"""

from __future__ import annotations

import json
import struct
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pytest_longwof.core import limits
from pytest_longwof.verify import wire_builtins
from pytest_longwof.verify.wire_builtins import Budget, Parts, WireError

HEADER = struct.Struct(">4sI")
_MAGIC = b"LWoF"
_SCALARS = frozenset({type(None), bool, float, str})
_SMALL = 2**63


def pack(values: Sequence[object], refer: Callable[[Any], Parts]) -> bytes:
    """Return a whole message. `refer` stands in for what cannot travel by value."""

    def encode(value: Any, depth: int) -> Any:
        kind = type(value)
        if kind in _SCALARS or (kind is int and -_SMALL < value < _SMALL):
            return value
        if depth > limits.NESTING:
            raise WireError(f"a value holds itself or is nested over {limits.NESTING} deep")
        tag, parts = _take_apart(value) or refer(value)
        return [tag, *[encode(part, depth + 1) for part in parts]]

    body = json.dumps([encode(value, 1) for value in values], separators=(",", ":")).encode()
    _check_size(len(body))
    return HEADER.pack(_MAGIC, len(body)) + body


def body_size(header: bytes) -> int:
    """Return how many bytes follow a header."""
    magic, size = HEADER.unpack(header)
    if magic != _MAGIC:
        raise WireError("something other than a message arrived")
    _check_size(size)
    return int(size)


def unpack(
    body: bytes, references: Mapping[str, Callable[..., object]], *, trusted: bool = False
) -> list[Any]:
    """Return a message's values. `references` builds, by tag, what the other end's `refer` made."""
    budget = Budget(trusted)

    def decode(node: Any, depth: int) -> Any:
        if type(node) is dict:
            raise WireError("a value has no tag")
        if type(node) is not list:
            return node
        if depth > limits.NESTING:
            raise WireError(f"a value is nested over {limits.NESTING} deep")
        tag, parts = node[0], [decode(part, depth + 1) for part in node[1:]]
        return references[tag](*parts) if tag in references else _build(tag, parts, budget)

    try:
        # Counted before parsing, as two bytes of JSON can take sixty in memory.
        budget.spend(max(body.count(b","), body.count(b"[") + body.count(b"{")))
        nodes = json.loads(body.decode("ascii"))
        wire_builtins.expect([nodes], list)
        return [decode(node, 1) for node in nodes]
    except WireError:
        raise
    except ImportError as error:
        raise WireError(f"a value needs {error.name}, which is not installed") from None
    except Exception as error:  # each constructor has its own ways to refuse wrong parts
        raise WireError("a value is malformed") from error


def _check_size(size: int) -> None:
    if size > limits.WIRE_BYTES:
        raise WireError(f"a value takes more than {limits.WIRE_BYTES // limits.MB} MB")


def _take_apart(value: object) -> Parts | None:
    # Libraries come first, as some of their types derive from float and datetime.
    libraries = {str(kind.__module__).partition(".")[0] for kind in type(value).__mro__}
    parts = None
    if "pandas" in libraries:
        from pytest_longwof.verify import wire_pandas

        parts = wire_pandas.take_apart(value)
    elif "numpy" in libraries:
        from pytest_longwof.verify import wire_numpy

        parts = wire_numpy.take_apart(value)
    return parts or wire_builtins.take_apart(value)


def _build(tag: str, parts: list[Any], budget: Budget) -> object:
    if tag.startswith("pandas."):
        from pytest_longwof.verify import wire_pandas

        return wire_pandas.build(tag, parts, budget)
    if tag.startswith("numpy."):
        try:
            from pytest_longwof.verify import wire_numpy
        except ImportError:
            if tag == "numpy.number":  # a container may have numpy where the checks have none
                return parts[1]
            raise
        return wire_numpy.build(tag, parts, budget)
    return wire_builtins.build(tag, parts, budget)

"""Take numpy's values apart, and build them from parts that may be forged. Runs at both ends."""

from __future__ import annotations

import math
import re
from typing import Any

import numpy as np

from pytest_longwof.verify.wire_builtins import Budget, Parts, WireError, expect

# No objects and no records: in raw bytes, an object is a pointer.
_RAW = re.compile(r"[<>|][biufcSUMm]\d{1,7}(\[\d{0,9}[a-zA-Z]{1,2}\])?")


def take_apart(value: Any) -> Parts | None:
    if isinstance(value, np.generic):
        if value.dtype.kind in "biufcSU" and not isinstance(value.item(), np.generic):
            return "numpy.number", [value.dtype.str, value.item()]
        return "numpy.scalar", [np.asarray(value)]
    if not isinstance(value, np.ndarray):
        return None
    if hasattr(value, "mask") and isinstance(value, np.ma.MaskedArray):
        return "numpy.masked", [np.asarray(value.data), np.ma.getmaskarray(value)]
    array = np.asarray(value)
    if array.dtype.names:
        return "numpy.records", [array.shape, {name: array[name] for name in array.dtype.names}]
    if _RAW.fullmatch(array.dtype.str):
        return "numpy.array", [array.shape, array.dtype.str, array.tobytes()]
    return "numpy.objects", [array.shape, array.ravel().tolist()]


def build(tag: str, parts: list[Any], budget: Budget) -> object:
    if tag == "numpy.number":
        name, number = expect(parts, str, (int, float, complex, str, bytes))
        dtype = _dtype(name)
        if (dtype.kind in "SU") != isinstance(number, (str, bytes)):
            raise WireError("a value is malformed")
        return dtype.type(number)
    if tag == "numpy.scalar":
        return expect(parts, np.ndarray)[0].reshape(())[()]
    if tag == "numpy.masked":
        return np.ma.MaskedArray(*expect(parts, np.ndarray, np.ndarray))
    shape = _shape(parts[0], budget)
    if tag == "numpy.array":
        name, data = expect(parts[1:], str, bytes)
        dtype = _dtype(name)
        if not data:
            budget.spend(dtype.itemsize)
        return np.frombuffer(data, dtype).reshape(shape).copy()
    if tag == "numpy.objects":
        (items,) = expect(parts[1:], list)
        array = np.empty(len(items), object)
        for index, item in enumerate(items):  # one by one, or numpy would look into each
            array[index] = item
        return array.reshape(shape)
    if tag == "numpy.records":
        return _records(shape, *expect(parts[1:], dict))
    raise WireError("a value is malformed")


def _dtype(name: str) -> Any:
    if not _RAW.fullmatch(name):
        raise WireError("an array has a dtype that is not plain")
    return np.dtype(name)


def _shape(shape: Any, budget: Budget) -> tuple[int, ...]:
    expect([shape], tuple)
    if len(shape) > 64 or not all(0 <= n < 2**63 for n in expect(shape, *[int] * len(shape))):
        raise WireError("a value is malformed")
    if 0 in shape:  # it takes no bytes to send, but `tolist` or `sum` would fill the other axes
        budget.spend(math.prod(n or 1 for n in shape))
    return tuple(shape)


def _records(shape: tuple[int, ...], fields: dict[Any, Any]) -> Any:
    for name, field in fields.items():
        expect([name, field], str, np.ndarray)
    if not fields or any(field.shape[: len(shape)] != shape for field in fields.values()):
        raise WireError("a value is malformed")
    array = np.empty(shape, [(n, f.dtype, f.shape[len(shape) :]) for n, f in fields.items()])
    for name, field in fields.items():
        array[name] = field
    return array

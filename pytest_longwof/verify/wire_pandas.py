"""Take pandas' values apart, and build them from parts that may be forged. Runs at both ends."""

from __future__ import annotations

import datetime as dt
import re
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from pytest_longwof.verify.wire_builtins import NONE, Budget, Parts, WireError, expect

_NULLABLE = re.compile(r"U?Int(8|16|32|64)|Float(32|64)|boolean|string|str")
_COLUMN = (np.ndarray, pd.api.extensions.ExtensionArray)
_COST = 100  # in items: making a container takes about as long as reading that many


def take_apart(value: Any) -> Parts | None:
    if value is pd.NA or value is pd.NaT:
        return "pandas.missing", [value is pd.NA]
    if isinstance(value, pd.DataFrame):
        columns = [_column(value.iloc[:, i]) for i in range(value.shape[1])]
        return "pandas.frame", [value.index, value.columns, columns]
    if isinstance(value, pd.Series):
        return "pandas.series", [value.index, _column(value), value.name]
    if isinstance(value, pd.MultiIndex):
        levels = [value.get_level_values(i) for i in range(value.nlevels)]
        return "pandas.levels", [levels]
    if isinstance(value, pd.RangeIndex):
        return "pandas.range", [range(value.start, value.stop, value.step), value.name]
    if isinstance(value, pd.Index):
        return "pandas.index", [_column(value), value.name, getattr(value, "freqstr", None)]
    if isinstance(value, pd.Timestamp):
        return "pandas.timestamp", [value.to_datetime64(), _zone(value.tz)]
    if isinstance(value, pd.Timedelta):
        return "pandas.timedelta", [value.to_timedelta64()]
    if isinstance(value, pd.Period):
        return "pandas.period", [value.ordinal, value.freqstr]
    if isinstance(value, pd.Interval):
        return "pandas.interval", [value.left, value.right, value.closed]
    if isinstance(value, pd.api.extensions.ExtensionArray):
        return _take_array_apart(value)
    return None


def build(tag: str, parts: list[Any], budget: Budget) -> object:
    make, *kinds = _BUILDERS[tag]
    expect(parts, *kinds)
    if tag == "pandas.frame":
        budget.spend(_COST * len(parts[2]))
    if any(isinstance(part, (list, range, *_COLUMN, pd.Index)) for part in parts):
        budget.spend(_COST)
    return make(*parts)


def _column(values: Any) -> Any:
    return values.to_numpy() if isinstance(values.dtype, np.dtype) else values.array


def _take_array_apart(array: Any) -> Parts:
    dtype = array.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        return "pandas.categories", [array.codes, array.categories, bool(array.ordered)]
    if isinstance(dtype, pd.DatetimeTZDtype):
        return "pandas.instants", [array.tz_convert(None).to_numpy(), _zone(dtype.tz)]
    if isinstance(dtype, pd.PeriodDtype):
        return "pandas.periods", [array.asi8, array.freqstr]
    if isinstance(dtype, pd.IntervalDtype):
        return "pandas.intervals", [array.left, array.right, array.closed]
    items = array.to_numpy(dtype=object, na_value=None).tolist()
    return "pandas.array", [items, dtype.name if _NULLABLE.fullmatch(dtype.name) else None]


def _zone(zone: Any) -> str | dt.timedelta | None:
    if zone is None:
        return None
    name = getattr(zone, "key", None) or getattr(zone, "zone", None)
    return name or zone.utcoffset(None) or dt.timedelta(0)


def _in_zone(utc: Any, zone: str | dt.timedelta | None) -> Any:
    import zoneinfo

    if zone is None:
        return utc
    # Never the name itself: pandas reads "dateutil/..." as the path of a file.
    tzinfo = zoneinfo.ZoneInfo(zone) if isinstance(zone, str) else dt.timezone(zone)
    return utc.tz_localize("UTC").tz_convert(tzinfo)


def _frame(index: Any, names: Any, columns: list[Any]) -> Any:
    expect(columns, *[_COLUMN] * len(names))
    series = {i: _series(pd.RangeIndex(len(index)), c, None) for i, c in enumerate(columns)}
    frame = pd.DataFrame(series, index=pd.RangeIndex(len(index)))
    frame.index, frame.columns = index, names
    return frame


def _series(index: Any, column: Any, name: object) -> Any:
    if column.shape != (len(index),):  # pandas would repeat a single value to fill the index
        raise WireError("a value is malformed")
    return pd.Series(column, index=index, name=name, dtype=column.dtype)


def _index(column: Any, name: object, frequency: str | None) -> Any:
    index = pd.Index(column, name=name, dtype=column.dtype, tupleize_cols=False)
    if frequency and isinstance(index, (pd.DatetimeIndex, pd.TimedeltaIndex)):
        with suppress(ValueError):  # its name differs between versions, and it is not data
            index.freq = frequency
    return index


def _levels(levels: list[Any]) -> Any:
    return pd.MultiIndex.from_arrays(expect(levels, *[pd.Index] * len(levels)))


def _array(items: list[Any], name: str | None) -> Any:
    if name is not None and not _NULLABLE.fullmatch(name):
        raise WireError("a column has a dtype that is not plain")
    objects = np.empty(len(items), object)
    for index, item in enumerate(items):
        objects[index] = item
    if name is None or (name == "str" and int(pd.__version__.partition(".")[0]) < 3):
        return objects
    expect(items, *[(NONE, str if name.startswith("str") else (int, float))] * len(items))
    return pd.array(objects, dtype=name)


_ZONE = (str, dt.timedelta, NONE)
_BUILDERS: dict[str, tuple[Any, ...]] = {
    "pandas.missing": (lambda is_na: pd.NA if is_na else pd.NaT, bool),
    "pandas.frame": (_frame, pd.Index, pd.Index, list),
    "pandas.series": (_series, pd.Index, _COLUMN, object),
    "pandas.levels": (_levels, list),
    "pandas.range": (lambda numbers, name: pd.RangeIndex(numbers, name=name), range, object),
    "pandas.index": (_index, _COLUMN, object, (str, NONE)),
    "pandas.timestamp": (lambda utc, zone: _in_zone(pd.Timestamp(utc), zone), np.datetime64, _ZONE),
    "pandas.timedelta": (pd.Timedelta, np.timedelta64),
    "pandas.period": (lambda ordinal, freq: pd.Period(ordinal=ordinal, freq=freq), int, str),
    "pandas.interval": (pd.Interval, object, object, str),
    "pandas.categories": (pd.Categorical.from_codes, np.ndarray, pd.Index, bool),
    "pandas.instants": (
        lambda utc, zone: _in_zone(pd.DatetimeIndex(utc), zone).array,
        np.ndarray,
        _ZONE,
    ),
    "pandas.periods": (
        lambda ordinals, freq: pd.arrays.PeriodArray(ordinals, dtype=pd.PeriodDtype(freq)),
        np.ndarray,
        str,
    ),
    "pandas.intervals": (pd.arrays.IntervalArray.from_arrays, pd.Index, pd.Index, str),
    "pandas.array": (_array, list, (str, NONE)),
}

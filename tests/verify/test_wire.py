"""Values cross whole, and a forged message can do no more than be refused."""

import ast
import datetime as dt
import enum
import json
import subprocess
import sys
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from pathlib import Path, PurePosixPath
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from pytest_longwof.verify import wire
from pytest_longwof.verify.wire_builtins import WireError

OSLO = ZoneInfo("Europe/Oslo")


def pack(value):
    return wire.pack([value], lambda other: pytest.fail(f"{other!r} stayed behind"))


def cross(value):
    message = pack(value)
    header, body = message[: wire.HEADER.size], message[wire.HEADER.size :]
    assert wire.body_size(header) == len(body)
    return wire.unpack(body, {})[0]


def forge(node):
    return wire.unpack(json.dumps([node]).encode(), {})[0]


scalars = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.floats(),
    st.complex_numbers(),
    st.text(),
    st.binary(),
    st.decimals(allow_nan=False),
    st.fractions(),
    st.dates(),
    st.times(),
    st.datetimes(timezones=st.sampled_from([None, dt.UTC, OSLO])),
    st.timedeltas(),
)
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(scalars, inner),
    max_leaves=8,
)


@given(values)
def test_plain_values_cross_unchanged(value):
    assert repr(cross(value)) == repr(value)


@pytest.mark.parametrize(
    "value",
    [
        [-(7**20_000)],
        {1, (2, frozenset("a"))},
        bytearray(b"\0\xff"),
        "\ud800",
        range(1, 99, 3),
        slice(1, None),
        deque([1]),
        float,
        PurePosixPath("a/b"),
        dt.datetime(2024, 1, 1, tzinfo=dt.timezone(dt.timedelta(hours=-3))),
    ],
    ids=lambda value: type(value).__name__,
)
def test_other_builtin_values(value):
    assert (type(cross(value)), cross(value)) == (type(value), value)


def test_subclasses_arrive_plain():
    ordered = OrderedDict(a=1, b=2)
    ordered.move_to_end("a")
    mode, level = enum.StrEnum("Mode", "on"), enum.IntEnum("Level", "low")
    sent = [Counter("aa"), defaultdict(list), ordered, mode.on, level.low]
    assert repr(cross(sent)) == "[{'a': 2}, {}, {'b': 2, 'a': 1}, 'on', 1]"

    class Point(namedtuple("Point", "x y")):
        def __eq__(self, other):
            return True

    assert cross(Point(1, 2))._asdict() == {"x": 1, "y": 2}
    assert cross(Point(1, 2)) not in [(3, 4)]


@given(
    arrays.arrays(
        arrays.scalar_dtypes()
        | arrays.unicode_string_dtypes()
        | st.just(np.dtype([("name", "U2"), ("point", "f4", (2,))])),
        arrays.array_shapes(min_dims=0, min_side=0, max_side=3),
    )
)
def test_arrays_cross_unchanged(array):
    back = cross(array)
    assert (back.dtype, back.shape, back.tobytes()) == (array.dtype, array.shape, array.tobytes())
    assert back.flags.writeable


@pytest.mark.parametrize(
    "value",
    [
        np.float32(0.1),
        np.float64("nan"),
        np.uint64(2**64 - 1),
        np.True_,
        np.str_("a"),
        np.longdouble(1) / 3,
        np.datetime64("2024-01-02"),
        np.arange(6).reshape(2, 3).T,
        np.array([{"a": 1}, None, [2]], object),
        np.ma.array([1, 2], mask=[True, False]),
        pd.NA,
        pd.NaT,
        pd.Timestamp("2024-06-01 00:00:00.000000001", tz=OSLO),
        pd.Timedelta(1),
        pd.Period("2024Q1"),
        pd.Interval(0, 1.5),
    ],
    ids=lambda value: type(value).__name__,
)
def test_other_numpy_and_pandas_values(value):
    assert repr(cross(value)) == repr(value)


COLUMNS = {
    "float": [1.5, np.nan],
    "text": ["a", None],
    "objects": pd.array([Decimal(1), (1, 2)], dtype=object),
    "nullable": pd.array([2**62 + 1, None], dtype="Int64"),
    "boolean": pd.array([True, None], dtype="boolean"),
    "string": pd.array(["a", None], dtype="string"),
    "bins": pd.cut([1, 5], [0, 2, 9]),
    "days": pd.date_range("2024-01-01", periods=2),
    "zoned": pd.date_range("2024-01-01", periods=2, tz=OSLO),
    "utc": pd.date_range("2024-01-01", periods=2, tz="UTC"),
    "spans": pd.to_timedelta([1, None], unit="s"),
    "months": pd.period_range("2024-01", periods=2, freq="M"),
}


@pytest.mark.parametrize("name", COLUMNS)
def test_series_and_indexes(name):
    series = pd.Series(COLUMNS[name], index=pd.Index(COLUMNS[name], name="i"), name=name)
    pd.testing.assert_series_equal(cross(series), series, check_index_type=True)


def test_frames():
    frame = pd.DataFrame(COLUMNS)
    grouped = frame.groupby(["days", "text"]).agg({"float": ["min", "max"]})
    for sent in (frame, frame[:0], frame[[]], frame[["float", "float"]], grouped, pd.DataFrame()):
        pd.testing.assert_frame_equal(cross(sent), sent)


def test_a_numpy_number_arrives_without_numpy():
    code = (
        "import sys; sys.modules['numpy'] = None; from pytest_longwof.verify import wire;"
        "print(wire.unpack(sys.stdin.buffer.read(), {}))"
    )
    body = pack(np.float64(1.5))[wire.HEADER.size :]
    assert subprocess.check_output([sys.executable, "-c", code], input=body).strip() == b"[1.5]"


EIGHT_BYTES = ["bytes", "AAAAAAAAAAA="]
ONE_ITEM = ["numpy.array", ["tuple", 1], "<i8", EIGHT_BYTES]
FORGED = {
    "an unknown tag": ["pickle", ""],
    "no tag": {"a": 1},
    "a key with no value": ["dict", 1],
    "bytes by count": ["bytearray", 10**12],
    "a long range": ["range", 0, 10**18, 1],
    "many ranges": ["list", *[["range", 0, 10**6, 1]] * 9],
    "a huge exponent": ["Decimal", "1e999999999"],
    "a huge fraction": ["Fraction", ["int", "f" * 10**5], 3],
    "keys with one hash": ["set", *[n * (2**61 - 1) for n in range(5000)]],
    "a class that is not data": ["class", "eval"],
    "pointers": ["numpy.array", ["tuple", 1], "|O8", EIGHT_BYTES],
    "a shape without its data": ["numpy.array", ["tuple", 10**12], "<i8", EIGHT_BYTES],
    "a huge empty array": ["numpy.array", ["tuple", 10**12, 0], "<i8", ["bytes", ""]],
    "items of no size": ["numpy.array", ["tuple", 10**12], "<U0", ["bytes", ""]],
    "a string by count": ["numpy.number", "|S1", 10**12],
    "records by broadcast": ["numpy.records", ["tuple", 10**12], ["dict", "a", ONE_ITEM]],
    "a column by broadcast": [
        "pandas.series",
        ["pandas.range", ["range", 0, 10**6, 1], None],
        ONE_ITEM,
        None,
    ],
    "a dtype that is not plain": ["pandas.array", ["list", "a"], "U999999999"],
}


@pytest.mark.parametrize("name", FORGED)
def test_forged_values_are_refused(name):
    with pytest.raises(WireError):
        forge(FORGED[name])


def test_size_and_nesting_are_bounded():
    def nested(depth):
        return b"[" + b'["list",' * depth + b"1" + b"]" * (depth + 1)

    assert str(wire.unpack(nested(64), {})[0]).count("[") == 64
    for body in (nested(65), nested(100_000), b"[" + b"1," * 6_000_000 + b"1]"):
        with pytest.raises(WireError):
            wire.unpack(body, {})


SAMPLE = json.loads(
    pack([pd.DataFrame(COLUMNS), Fraction(1, 3), dt.datetime(2024, 1, 1, tzinfo=OSLO)])[
        wire.HEADER.size :
    ]
)[0]


@given(st.data())
def test_a_damaged_message_is_read_or_refused(data):
    root = node = json.loads(json.dumps(SAMPLE))
    while isinstance(node[index := data.draw(st.integers(0, len(node) - 1))], list):
        node = node[index]
    node[index] = data.draw(st.sampled_from([None, -1, 10**12, "", "dict", [], ["list"], ONE_ITEM]))
    with suppress(WireError):
        assert len(forge(root)) == 3


def test_the_guests_source_suits_python_3_9():
    folder = Path(wire.__file__).parent
    for path in [*folder.glob("wire*.py"), *folder.glob("guest*.py")]:
        tree = ast.parse(path.read_text("utf-8"), feature_version=(3, 9))
        assert ast.unparse(tree.body[1]) == "from __future__ import annotations"

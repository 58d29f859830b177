import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pytest_longwof.verify.comparison import Expected


def difference(name, expected, got, tolerance=0):
    return Expected(name, expected.encode(), tolerance).difference(got.encode())


@pytest.mark.parametrize(
    ("name", "expected", "got"),
    [
        ("a.CSV", "\ufeffid,v\r\nH1,2.50\r\n\r\n", '"id", v\nH1,2.5'),
        ("a.csv", "id,v\nH1,0.3\n", "id,v\r\r\nH1,4e-1\r\r\n"),
        ("a.csv", "v\nNaN\n-inf\n0\n", "v\nnan\n-Infinity\n-0.0\n"),
        ("a.csv", "id;v\n007;1\n", "id;v\n007;1.0\n"),
        ("a.csv", "v\n" + "x" * 200_000, "v\r\n" + "x" * 200_000),
        ("a.csv", "sep=;\nid;v\n  \nZoe\u0308;1\n", "id;v\nZoë;1\n"),
        ("a.tsv", "a,b\t\t1\n", "a,b\t\t1.05\n"),
        ("a.json", '{"a": [1, null], "b": true}', '{"b":true,"a":[1.1,null]}'),
        ("a.json", "9" * 5000, "9" * 5000 + ".0"),
        ("a.jsonl", '{"a": 1}\n\n[2]\n', '{"a":1.0}\r\n[2]'),
        ("a.txt", "mean=2.50, took 3ms.\n\n", "mean=2.5, took 3.0ms.  \r\n"),
        ("a.txt", "", "\n"),
    ],
    ids=lambda text: text[:12],
)
def test_the_same_content_written_otherwise(name, expected, got):
    assert difference(name, expected, got, 0.1) is None


@pytest.mark.parametrize(
    ("name", "expected", "got", "message"),
    [
        ("a.csv", "id\n007", "id\n7", "row 2, column 'id': got '7', expected '007'"),
        ("a.csv", "1,2", "1,nan", "row 1, column 2: got 'nan', expected '2'"),
        ("a.csv", "nan", "0", "row 1, column 1: got '0', expected 'nan'"),
        ("a.csv", "0", "0.1" + "0" * 50 + "1", "row 1, column 1: got '0.1000"),
        ("a.csv", "1e999999999", "2e999999999", "row 1, column 1: got '2e999999999'"),
        ("a.csv", "9007199254740993", "9007199254740992", "row 1, column 1"),
        ("a.csv", "10", "1_0", "row 1, column 1"),
        ("a.csv", "a,b", "a;b", "row 1, column 1: got 'a;b', expected 'a'"),
        ("a.csv", "a,b", "a,b,", "row 1, column 3: got '', expected nothing"),
        ("a.csv", "a,b\n1,2", "a,b", "row 2: got nothing, expected '1,2'"),
        ("a.csv", "a", "a\nb", "row 2: got 'b', expected nothing"),
        ("a.json", '{"a": [1]}', '{"a": [true]}', "$.a[0]: got true, expected 1"),
        ("a.json", "1", '"1"', "$: got '1', expected 1"),
        ("a.json", "1", "NaN", "$: got NaN, expected 1"),
        ("a.json", '{"a": null}', "{}", "$.a: got nothing, expected null"),
        ("a.json", "{}", '{"a b": []}', "$['a b']: got a list, expected nothing"),
        ("a.json", '{"a": 1}', '{"a": 2, "a": 1}', "the key 'a' stands twice"),
        ("a.json", "1", "1e" + "9" * 30, "a number's exponent is out of range"),
        ("a.json", "[]", "[" * 100 + "]" * 100, "nested more than 64"),
        ("a.json", "[]", "[" * 100_000, "nested more than 64"),
        ("a.jsonl", "1\n2", "1\n3", "record 2, $: got 3, expected 2"),
        ("a.jsonl", "1\n2", "1\n{", "line 2 is not JSON"),
        ("a.txt", "a\nb", "a\n\nb", "line 2: got '', expected 'b'"),
        ("a.txt", "agent 007", "agent 7", "line 1"),
        ("a.txt", "at 9:05", "at 9:5", "line 1"),
        ("a.txt", "v 1.10.2", "v 1.1.2", "line 1"),
        ("a.txt", "H1.10", "H1.1", "line 1"),
        ("a.txt", "0e12ab", "0e34ab", "line 1"),
        ("a.txt", "1", "-1", "line 1"),
        ("a.png", "\0\r\n", "\0\n", "its 2 bytes differ from the 3 expected"),
    ],
    ids=lambda text: text[:12].replace("\0", ""),
)
def test_the_first_difference_is_named(name, expected, got, message):
    assert difference(name, expected, got, 0.1).startswith(message)


def test_a_long_line_is_shown_where_it_differs():
    message = difference("a.txt", "x" * 500 + "right", "x" * 500 + "wrong")
    assert message == f"line 1: got '...{'x' * 20}wrong', expected '...{'x' * 20}right'"


@given(st.sampled_from(["a.csv", "a.json", "a.jsonl", "a.txt"]), st.integers(), st.integers(-9, 9))
def test_the_tolerance_is_exact(name, tenths, off):
    found = difference(name, f"{tenths}e-1", f"{tenths + off}e-1", 0.3)
    assert (found is None) == (abs(off) <= 3)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | st.text("a1", max_size=1),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=4,
)


@given(VALUES, VALUES)
def test_json_matches_only_the_same_value(one, other):
    plain, other_plain = (json.dumps(value, sort_keys=True) for value in (one, other))
    assert difference("a.json", plain, json.dumps(one, indent=2)) is None
    assert (difference("a.json", plain, json.dumps(other)) is None) == (plain == other_plain)


@given(st.lists(st.lists(st.text('a1,;"\n é'), min_size=2, max_size=2), min_size=1))
def test_quoting_does_not_change_a_table(rows):
    plain, quoted = io.StringIO(), io.StringIO()
    csv.writer(plain).writerows(rows)
    csv.writer(quoted, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(rows)
    assert difference("a.csv", plain.getvalue(), quoted.getvalue()) is None
    assert difference("a.csv", plain.getvalue(), quoted.getvalue() + "x,y") is not None


@given(st.sampled_from(["a.csv", "a.tsv", "a.json", "a.jsonl", "a.txt"]), st.binary())
def test_any_other_output_gets_one_line(name, output):
    assert len(Expected(name, b'["gold"]', 0).difference(output).splitlines()) == 1

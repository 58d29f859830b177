import pytest
from hypothesis import given
from hypothesis import strategies as st

from pytest_longwof.core.errors import LongwofError
from pytest_longwof.runs.journal import Journal


def opened(path):
    journal = Journal(path, dict[str, str])
    records = [record for _, record in journal.scan()]
    journal.open()
    return journal, records


@given(st.lists(st.dictionaries(st.text(), st.text(), max_size=2), max_size=4), st.data())
def test_a_cut_anywhere_loses_only_the_torn_record(tmp_path_factory, records, data):
    path = tmp_path_factory.mktemp("journal") / "j.jsonl"
    journal, _ = opened(path)
    journal.append(records)
    journal.close()
    whole = path.read_bytes()
    cut = data.draw(st.integers(0, len(whole)))
    path.write_bytes(whole[:cut])
    journal, found = opened(path)
    assert found == records[: whole[: cut + 1].count(b"\n")]
    assert journal.read(journal.append([{"new": "one"}])) == {"new": "one"}
    journal.close()
    assert [record for _, record in journal.scan()] == [*found, {"new": "one"}]


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (b'\xef\xbb\xbf{"a": "1"}\r\n\r\n{"a\r\n{"a": "3"}\r\n', 3),
        (b'{"a": "1"}\n{"a": 2x}\n', 2),
        (b'{"a": "1"}\r{"a": "2"}\r', 1),
    ],
)
def test_damage_that_is_no_tear_is_named_and_kept(tmp_path, content, line):
    path = tmp_path / "j.jsonl"
    path.write_bytes(content)
    with pytest.raises(LongwofError, match=rf"j\.jsonl, line {line}: damaged"):
        opened(path)
    assert path.read_bytes() == content

from pathlib import PurePosixPath, PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pytest_longwof.core import files
from pytest_longwof.core.text import printable

LINES = st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\r\n\ufeff\0")))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@given(lines=LINES, end=st.sampled_from(["\n", "\r\n", "\r"]))
def test_text_reads_the_same_however_it_was_saved(encoding, lines, end):
    assert files.decode(end.join(lines).encode(encoding)) == "\n".join(lines)


@given(st.text("./\\:~aC \0", max_size=10))
def test_a_name_never_leaves_its_folder(name):
    if inside := files.inside_name(name):
        for path in (PurePosixPath(inside), PureWindowsPath(inside)):
            assert not path.anchor
            assert ".." not in path.parts


@given(st.text(st.characters(exclude_categories=())))
def test_printable_text_holds_nothing_that_a_terminal_obeys(text):
    assert not set(printable(text).encode()) & (set(range(32)) - set(b"\n\t"))

"""Properties of what reads a working folder back, and of the requirement check."""

import io
import tarfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pytest_longwof.core.files import inside_name
from pytest_longwof.sandbox.archive import pack, unpack
from pytest_longwof.sandbox.folder import folders_of
from pytest_longwof.sandbox.protocol import Job, Tree
from pytest_longwof.sandbox.requirements import unmet

JOB = Job(("true",))
names = st.text("ab/.\\ é\n~:", min_size=1, max_size=8)


@given(st.dictionaries(names.filter(lambda name: inside_name(name) == name), st.binary()))
def test_a_tree_survives_an_archive(files):
    folders = frozenset(folders_of(Tree(files)))
    files = {name: data for name, data in files.items() if name not in folders}
    tree = Tree(files, frozenset(list(files)[::2]), folders)
    assert unpack(io.BytesIO(pack({"./": tree})), JOB) == tree


@given(st.lists(st.tuples(names, st.sampled_from([b"0", b"1", b"2", b"5", b"6"]), names)))
def test_no_entry_leaves_the_folder(entries):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, kind, target in entries:
            entry = tarfile.TarInfo(name)
            entry.type, entry.linkname = kind, target
            archive.addfile(entry)
    tree = unpack(io.BytesIO(buffer.getvalue()), JOB)
    assert all(inside_name(name) == name for name in [*tree.files, *tree.folders])


@given(st.integers(0, 1511))
def test_a_file_that_is_cut_short_is_not_handed_on(length):
    archive = pack({"": Tree({"file": bytes(1000)})})
    assert unpack(io.BytesIO(archive[:length]), JOB) is None


@pytest.mark.parametrize(
    ("requirement", "met"),
    [
        ("my.lib>=1,<2", True),
        ("my-lib>=2", False),
        ("my-lib[near]", True),
        ("my-lib[far]", False),
        ("absent", False),
        ("absent; python_version < '3.9'", True),
        ("absent; python_version < '3.10'", False),
    ],
)
def test_requirements(requirement, met):
    needs = ["other; extra == 'near'", "my-lib[near]; extra == 'near'", "absent; extra == 'far'"]
    installed = {"My_Lib": ("1.5", needs), "other": ("1", [])}, {"python_version": "3.9"}
    assert unmet([requirement], installed) == ([] if met else [requirement])

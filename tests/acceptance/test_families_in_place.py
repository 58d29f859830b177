import ast

import pytest

from pytest_longwof.authoring.families import own_tasks
from pytest_longwof.core.files import read_folder
from pytest_longwof.tasks.loading import load_task
from tests.support.project import ROOT

FOLDERS = sorted(path.parents[1] for path in ROOT.glob("tasks/*/*/generator/generate.py"))


@pytest.fixture(scope="module")
def written():
    return dict(zip(FOLDERS, own_tasks([load_task(folder) for folder in FOLDERS]), strict=True))


def comparable(content):
    """Python is formatted after it is generated."""
    return {
        name: ast.dump(ast.parse(data)) if name.endswith(".py") else data
        for name, data in content.items()
        if not name.startswith("generator/") and not name.endswith(".gitattributes")
    }


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_family_is_what_its_generator_writes_in_place(written, folder):
    kept, fresh = comparable(read_folder(folder)), comparable(written[folder])
    differing = sorted(name for name in kept | fresh if kept.get(name) != fresh.get(name))
    assert not differing, f"run `longwof expand {folder} --in-place`, then `ruff format`"

import shutil

import pytest

from pytest_longwof.cli.main import main
from tests.grading.studio import build
from tests.support.project import Ended, Project


@pytest.fixture(scope="session")
def verified(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("verified"))
    assert "6 trials ungraded: longwof grade" in build(project).out
    return project.path


@pytest.fixture
def studio(verified, project, monkeypatch):
    """A project whose six trials are verified, and graded by nobody."""
    shutil.copytree(verified, project.path, dirs_exist_ok=True)
    monkeypatch.chdir(project.path)
    return project


@pytest.fixture
def longwof(capsys):
    def run(*words):
        code = main([str(word) for word in words])
        return Ended(code, "".join(capsys.readouterr()))

    return run

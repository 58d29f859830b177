import pytest

from pytest_longwof.cli.main import main
from pytest_longwof.tasks.loading import load_tasks
from tests.support.project import Ended


@pytest.fixture
def imported(project, tmp_path, capsys):
    """Import from the folder `source` into the project."""

    def run(kind, name="", *options):
        source = tmp_path / "source" / name
        code = main(["import", kind, str(source), "--out", str(project.path), *options])
        return Ended(code, "".join(capsys.readouterr()))

    return run


@pytest.fixture
def source(project, tmp_path):
    return type(project)(tmp_path / "source")


@pytest.fixture
def tasks(project):
    return lambda: {task.id: task for task in load_tasks([project.path / "tasks"])}


@pytest.fixture
def record(project):
    return lambda: (project.path / "IMPORT.txt").read_text("utf-8")

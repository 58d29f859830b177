import pytest

from pytest_longwof.cli.main import main
from tests.support.project import Ended


@pytest.fixture
def longwof(capsys, tmp_path, monkeypatch):
    """The command, in this process and in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        code = main([str(word) for word in words])
        return Ended(code, "".join(capsys.readouterr()))

    return run

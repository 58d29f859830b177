import pytest

from tests.agents.scripts import Bench


@pytest.fixture
def bench(project, server):
    return Bench(project, server)

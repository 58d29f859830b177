"""The fixtures of a verifier."""

import pytest

from pytest_longwof.plugin.nodes import DELIVERABLE, TaskFolder
from pytest_longwof.tasks.task import Task
from pytest_longwof.verify.deliverable import Deliverable


@pytest.fixture(scope="module")
def task(request: pytest.FixtureRequest) -> Task:
    """The task of this verifier: its `id`, and the folders `data` and `hidden`."""
    return _task_of(request)


@pytest.fixture(scope="module")
def deliverable(request: pytest.FixtureRequest) -> Deliverable:
    """What the model handed in: `reply`, `text`, `bytes`, `json`, `run` and `module`."""
    return request.config.stash[DELIVERABLE](_task_of(request))


def _task_of(request: pytest.FixtureRequest) -> Task:
    folder: TaskFolder | None = request.node.getparent(TaskFolder)
    if folder is None:
        pytest.fail(f"`{request.fixturename}` is only for the verifier of a task", pytrace=False)
    return folder.task

"""The fixtures of a verifier."""

from typing import TYPE_CHECKING

import pytest

from pytest_longwof.plugin.nodes import DELIVERABLE, TaskFolder
from pytest_longwof.tasks.task import Task
from pytest_longwof.verify.deliverable import Deliverable
from pytest_longwof.verify.documents.reading import require_extra

if TYPE_CHECKING:
    from pytest_longwof.verify.documents.document import Document


@pytest.fixture(scope="module")
def task(request: pytest.FixtureRequest) -> Task:
    """The task of this verifier: its `id`, and the folders `data` and `hidden`."""
    return _task_of(request)


@pytest.fixture(scope="module")
def deliverable(request: pytest.FixtureRequest) -> Deliverable:
    """What the model handed in: `reply`, `text`, `bytes`, `json`, `run` and `module`."""
    return request.config.stash[DELIVERABLE](_task_of(request))


@pytest.fixture(scope="module")
def document(deliverable: Deliverable, task: Task) -> "Document":
    """The memo, workbook or deck that was handed in, or else the reply, with one-line checks."""
    from pytest_longwof.verify.documents.opening import open_document

    return open_document(deliverable, task.manifest.files)


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """Miss the extra while collecting, so that no reply is bought that could not be checked."""
    if "document" in metafunc.fixturenames and metafunc.definition.getparent(TaskFolder):
        require_extra("it")


def _task_of(request: pytest.FixtureRequest) -> Task:
    folder: TaskFolder | None = request.node.getparent(TaskFolder)
    if folder is None:
        pytest.fail(f"`{request.fixturename}` is only for the verifier of a task", pytrace=False)
    return folder.task

"""The two hooks through which a plugin or `conftest.py` adds a model or a sandbox."""

from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from pytest_longwof.core.settings import ModelSettings
    from pytest_longwof.models.model import Model
    from pytest_longwof.sandbox.protocol import Sandbox


@pytest.hookspec(firstresult=True)
def pytest_longwof_model(settings: "ModelSettings") -> "Model | None":
    """Return the model that `settings.model` names, or None if it is not yours.

    Called once for each model of a run, in the controlling process only. It must be cheap: load
    weights and look for keys in `Model.prepare`. The built-in models are asked last.
    """


@pytest.hookspec(firstresult=True)
def pytest_longwof_sandbox(name: str) -> "Sandbox | None":
    """Return the sandbox that `--longwof-sandbox` names, or None if it is not yours.

    Called in each process that runs checks, and only if a task needs a sandbox. The built-in
    sandboxes are asked last.
    """

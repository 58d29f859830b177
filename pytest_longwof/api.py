"""All that programs may import. Every other module is private, and may change."""

from pytest_longwof.core.errors import LongwofError, UnscoredError
from pytest_longwof.core.records import Reply, Tokens
from pytest_longwof.core.settings import ModelSettings
from pytest_longwof.models.model import Model, Request, RetryError, StopRunError
from pytest_longwof.sandbox.protocol import Finished, Job, Process, Sandbox, SandboxError, Tree
from pytest_longwof.tasks.task import Task
from pytest_longwof.verify.deliverable import Deliverable

__all__ = [
    "Deliverable",
    "Finished",
    "Job",
    "LongwofError",
    "Model",
    "ModelSettings",
    "Process",
    "Reply",
    "Request",
    "RetryError",
    "Sandbox",
    "SandboxError",
    "StopRunError",
    "Task",
    "Tokens",
    "Tree",
    "UnscoredError",
]

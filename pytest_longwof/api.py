"""All that programs may import. Every other module is private, and may change."""

from pytest_longwof.analysis.comparisons import Comparison
from pytest_longwof.analysis.report import Report
from pytest_longwof.analysis.summary import Summary
from pytest_longwof.core.errors import LongwofError, UnscoredError
from pytest_longwof.core.records import Action, Reply, Result, Step, Tokens, Trial
from pytest_longwof.core.settings import ModelSettings
from pytest_longwof.models.model import Model, Request, RetryError, StopRunError
from pytest_longwof.report.loaded import LoadedRun, load_run
from pytest_longwof.sandbox.protocol import Finished, Job, Process, Sandbox, SandboxError, Tree
from pytest_longwof.tasks.task import Task
from pytest_longwof.verify.deliverable import Deliverable
from pytest_longwof.verify.errors import DeliverableError

__all__ = [
    "Action",
    "Comparison",
    "Deliverable",
    "DeliverableError",
    "Finished",
    "Job",
    "LoadedRun",
    "LongwofError",
    "Model",
    "ModelSettings",
    "Process",
    "Reply",
    "Report",
    "Request",
    "Result",
    "RetryError",
    "Sandbox",
    "SandboxError",
    "Step",
    "StopRunError",
    "Summary",
    "Task",
    "Tokens",
    "Tree",
    "Trial",
    "UnscoredError",
    "load_run",
]

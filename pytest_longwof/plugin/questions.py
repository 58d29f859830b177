"""Checks that a person decides: `@pytest.mark.by_rater`, with the question as the docstring."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from functools import cache

import pytest

from pytest_longwof.core.errors import LongwofError
from pytest_longwof.core.records import Check

MARKER = "by_rater: a person decides this check in `longwof grade`; its docstring is the question"
_PROPERTY = "longwof_question"
_WAITING = "a check waits for a rater. Decide it with `longwof grade`"


def leave_to_rater(item: pytest.Item) -> None:
    """Skip a marked check, and send its question along with its reports."""
    if not (isinstance(item, pytest.Function) and item.get_closest_marker("by_rater")):
        return
    question = _question(item.function)
    if not question:
        raise LongwofError(
            f"{item.path}: {item.originalname} is marked by_rater, so it is never run. "
            "Give it its question as a docstring, and no other body."
        )
    # Admission and evolution have nobody to ask. For them the empty body passes, so that the
    # other checks alone must tell the reference from what is wrong.
    if item.config.pluginmanager.has_plugin("longwof-batch"):
        return
    # The cases of a parametrized check share a docstring.
    params = getattr(getattr(item, "callspec", None), "params", {})
    question += "".join(f" ({n}: {value})" for n, value in params.items() if n != "deliverable")
    item.user_properties.append((_PROPERTY, question))
    item.add_marker(pytest.mark.skip(reason=f"for a rater: {question}"))


def as_asked(check: Check, report: pytest.TestReport) -> Check:
    """Return a skipped question as a check that waits, and any other check as it is."""
    question = dict(report.user_properties).get(_PROPERTY) if report.skipped else None
    return Check(check.name, "unscored", _WAITING, question=str(question)) if question else check


@cache
def _question(function: Callable[..., object]) -> str | None:
    definition = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    rest = getattr(definition, "body", [])[1:]
    if any(ast.unparse(statement) not in ("pass", "...") for statement in rest):
        return None
    return " ".join((function.__doc__ or "").split())

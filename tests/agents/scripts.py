"""Script an agent's model, and try an agent in this process."""

import json

from pytest_longwof.core.options import Options
from pytest_longwof.core.records import Trial
from pytest_longwof.guidance.library import Library
from pytest_longwof.models.model import Request
from pytest_longwof.plugin.buyer import buying
from pytest_longwof.runs.orders import order
from pytest_longwof.tasks.loading import load_task
from tests.support.server import completion

SOLUTION = "def double(x):\n    return 2 * x\n"
VERIFIER = "def test_it(deliverable):\n    assert deliverable.module('solution').double(4) == 8\n"
SKILL = """\
---
name: doubling
description: Use when: a number must be doubled.
---
Multiply the number by two, and never add one to it.
"""


def call(tool, **arguments):
    return {"type": "function", "function": {"name": tool, "arguments": json.dumps(arguments)}}


def calls(*listed, text=None, **more):
    numbered = [{"id": f"id{place}"} | each for place, each in enumerate(listed)]
    return completion(text, "tool_calls", tool_calls=numbered, **more)


def shell(command):
    return calls(call("shell", command=command))


WRITE = calls(call("write", path="solution.py", content=SOLUTION))
SUBMIT = calls(call("submit"))


def step_of(seen):
    return sum(message["role"] == "assistant" for message in seen.body["messages"])


def play(*turns):
    """Return a script that answers by the step that a request has reached. The last repeats."""
    return lambda seen: turns[min(step_of(seen), len(turns) - 1)]


def outputs(reply):
    return [action.output for step in reply.steps for action in step.actions]


class Bench:
    """One task, and the model `m` of `longwof.yaml`."""

    def __init__(self, project, server):
        self.project, self.server = project, server
        self.task = project.code_task("t", VERIFIER)

    def agent(self, *turns, agent=True, **settings):
        if turns:
            self.server.script = play(*turns)
        base = {"model": "openai/m", "api_base": self.server.url, "agent": agent}
        self.project.write("longwof.yaml", {"models": {"m": base | settings}})
        return self

    def command(self, run, **settings):
        self.project.write("longwof.yaml", {"models": {"m": {"command": {"run": run} | settings}}})
        return self

    def attempt(self, condition="no_context", only_key=False, **more):
        path = self.project.path
        options = Options(path, path / "tasks", path / "run", ("m",), **more)
        task = load_task(self.task)
        guidance = Library(options).guidance(task, "m", condition)
        with buying(options) as buyer:
            model, trial = buyer.model, Trial(task.id, "m", condition)
            request = model.attempt(Request(trial, task, model.prompt(task), guidance))
            return order(model, request).key if only_key else buyer.ask([request])[0]

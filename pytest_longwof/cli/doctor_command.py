"""`longwof doctor`: what is missing for models and sandboxes. It buys nothing."""

import argparse
from collections.abc import Callable
from functools import partial

from pytest_longwof.cli.arguments import add_flags, add_tasks, options_from, tasks_from
from pytest_longwof.core.errors import LongwofError
from pytest_longwof.core.settings import Settings
from pytest_longwof.core.text import printable, some
from pytest_longwof.models.model import Model
from pytest_longwof.plugin.registry import Sandboxes, find_models, installed_hooks
from pytest_longwof.tasks.manifest import Environment


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_tasks(parser)
    add_flags(parser, "model", "api-base", "sandbox")


def run(arguments: argparse.Namespace) -> int:
    options, hooks = options_from(arguments), installed_hooks()
    settings = Settings(options)
    names = options.models if arguments.model else tuple(settings.models)
    probes: dict[str, Callable[[], str]] = {
        f"model {name}": partial(_model, model)
        for name, model in find_models(hooks, settings, names).items()
    }
    needs: dict[Environment, list[str]] = {Environment(): []}
    if arguments.tasks or options.task_root.is_dir():
        needs = {}
        for task in tasks_from(arguments, options):
            if task.needs_sandbox:
                needs.setdefault(task.environment, []).append(task.id)
    sandboxes = Sandboxes(hooks, options.sandbox)
    for environment, ids in needs.items():
        probes[f"sandbox for {some(ids, 3) or 'code tasks'}"] = partial(sandboxes.name, environment)
    if not names:
        print("no model to look at: give --model, or name some in longwof.yaml")
    if not needs:
        print("no task runs code, so no sandbox is needed")
    missing = 0
    for subject, probe in probes.items():
        try:
            line = f"ok       {subject}: {probe()}"
        except LongwofError as error:
            missing += 1
            line = f"MISSING  {subject}: {error}"
        print(printable(settings.secrets.scrub(line)))
    return 1 if missing else 0


def _model(model: Model) -> str:
    model.prepare()
    if not model.is_bought:
        return "ready"
    price = model.price()
    known = price and f"${price.input:g} in and ${price.output:g} out for a million tokens"
    return f"set up (no request was made); {known or 'no known price, so no dollar budget'}"

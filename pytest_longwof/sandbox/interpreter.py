"""Lend this interpreter and its packages to a job, for the sandboxes that have no image."""

import json
import os
import shlex
import site
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

from pytest_longwof.sandbox.protocol import Finished, Job, SandboxError
from pytest_longwof.sandbox.requirements import LIST_PACKAGES, unmet
from pytest_longwof.tasks.manifest import Environment


@cache
def shims() -> dict[str, bytes]:
    """Return a script for each of `python` and `python3` that this interpreter's folder lacks."""
    script = os.fsencode(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n')
    this = Path(sys.executable)
    names = ("python", "python3")
    return {name: script for name in names if this.with_name(name).resolve() != this.resolve()}


def user_site() -> dict[str, str]:
    """Return the variable that finds what `pip install --user` installed, if that is in use."""
    in_use = site.ENABLE_USER_SITE and site.getusersitepackages() in sys.path
    return {"PYTHONUSERBASE": site.getuserbase()} if in_use else {}


def refuse_image(environment: Environment, sandbox: str) -> None:
    implied = "whole_system" if environment.whole_system else environment.setup and "setup"
    if wanted := environment.image or environment.dockerfile or implied:
        raise SandboxError(
            f"The sandbox '{sandbox}' cannot run a task in its own image ({wanted}). "
            "Use --longwof-sandbox docker."
        )


def check_shown(folders: tuple[Path, ...]) -> None:
    for folder in folders:
        if not os.path.exists(folder):
            raise SandboxError(f"{folder}: no such folder to show to a job. Check the path.")
        if not folder.resolve().name:
            raise SandboxError(f"{folder}: is the whole disk. Show only the folders needed.")


def check_python(run: Callable[[Job], Finished], environment: Environment, sandbox: str) -> None:
    """Prove that Python runs in a sandbox, and finds the environment's packages there."""
    refuse_image(environment, sandbox)
    probe = run(Job(("python", "-c", LIST_PACKAGES if environment.packages else "")))
    if probe.exit_code:
        cause = probe.stderr.decode(errors="replace").strip()[-300:]
        raise SandboxError(
            f"{sys.executable} does not run in the sandbox '{sandbox}' (exit code "
            f"{probe.exit_code}: {cause}). Use --longwof-sandbox docker."
        )
    if environment.packages and (missing := unmet(environment.packages, json.loads(probe.stdout))):
        raise SandboxError(
            f"The task needs {', '.join(missing)}, which the sandbox '{sandbox}' takes from this "
            f"Python. Run: {shlex.join([sys.executable, '-m', 'pip', 'install', *missing])}"
        )

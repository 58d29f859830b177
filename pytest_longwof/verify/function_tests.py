"""In a sandbox of their own: run a benchmark's `check(candidate)`, pausing at each call.

The host takes each call to the deliverable's sandbox, and brings plain data back. This keeps to
Python 3.9 and the standard library.
"""

from __future__ import annotations

import builtins
import random
import threading
import traceback
from queue import SimpleQueue
from typing import Any

_FILE = "check.py"


class Check:
    """Its steps are ("call", args, kwargs), then one of ("passed" | "failed" | "broken", text)."""

    def __init__(self, prompt: str, tests: str, name: str) -> None:
        self._steps: SimpleQueue[tuple[Any, ...]] = SimpleQueue()
        self._results: SimpleQueue[tuple[str | None, object]] = SimpleQueue()
        self._called = False
        self._thread = threading.Thread(target=self._run, args=(prompt, tests, name), daemon=True)

    def __call__(self, error: str | None = None, value: object = None) -> tuple[Any, ...]:
        """Begin, or go on with the last call's value or the name of its builtin exception."""
        if self._thread.ident is None:
            self._thread.start()
        else:
            self._results.put((error, value))
        return self._steps.get()

    def _candidate(self, *args: object, **kwargs: object) -> object:
        self._called = True
        self._steps.put(("call", args, kwargs))
        error, value = self._results.get()
        if error:
            kind = getattr(builtins, error)
            raise kind.__new__(kind)
        return value

    def _run(self, prompt: str, tests: str, name: str) -> None:
        random.seed(0)  # some tests draw their inputs, and a verdict must not change on a rerun
        names: dict[str, Any] = {"__name__": "check"}
        try:
            # The helpers are the prompt's own, whatever the deliverable made of them.
            exec(compile(prompt, "prompt.py", "exec", dont_inherit=True), names)
            names[name] = self._candidate
            exec(compile(tests, _FILE, "exec", dont_inherit=True), names)
            names["check"](self._candidate)
            outcome, said = "passed", "it never calls the function"
        except BaseException as error:
            frames = traceback.walk_tb(error.__traceback__)
            lines = [line for frame, line in frames if frame.f_code.co_filename == _FILE]
            source = tests.split("\n")[lines[-1] - 1].strip() if lines else str(error)
            outcome, said = "failed", f"{type(error).__name__} at `{source[:200]}`"
        self._steps.put((outcome if self._called else "broken", said))

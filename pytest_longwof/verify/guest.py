"""The sandbox's end of `deliverable.module`: it does what a check asks, and replies.

It shares a process with the deliverable, so the host believes nothing that it says. It keeps to
Python 3.9 and the standard library.
"""

from __future__ import annotations

import builtins
import importlib
import operator
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pytest_longwof.verify import wire
from pytest_longwof.verify.wire_builtins import Parts, WireError


class _Objects:
    """What stays behind in the sandbox, by the number that the host knows it by."""

    def __init__(self) -> None:
        self.held: dict[int, object] = {}
        self._classes: dict[int, type] = {}

    def refer(self, value: object) -> Parts:
        if isinstance(value, type) and issubclass(value, Exception):
            self._classes[id(value)] = value
            name = value.__name__
            if getattr(builtins, name, None) is value:
                return "builtin error", [name]
            bases = [base for base in value.__bases__ if issubclass(base, Exception)]
            return "error", [id(value), name, *bases]
        self.held[id(value)] = value
        return "handle", [id(value), type(value).__name__]


def serve() -> None:
    """Answer requests until the host closes the pipe."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # The deliverable reads an empty input, and what it prints goes to standard error.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    folder, process = os.getcwd(), os.getpid()
    sys.path.insert(0, folder)
    objects = _Objects()
    operations = {**_OPERATIONS, "import": lambda name, path: _import(folder, name, path)}
    replies.write(wire.pack([0, "value", None], objects.refer))
    replies.flush()
    while header := requests.read(wire.HEADER.size):
        reply = _answer(requests.read(wire.body_size(header)), operations, objects)
        if os.getpid() != process:  # a fork of the deliverable's must not answer as well
            os._exit(0)
        replies.write(reply)
        replies.flush()


def _answer(body: bytes, operations: dict[str, Callable[..., Any]], objects: _Objects) -> bytes:
    serial = None
    try:
        request = wire.unpack(body, {"handle": objects.held.__getitem__}, trusted=True)
        serial, released, operation, *arguments = request
        for number in released:
            objects.held.pop(number, None)
        return wire.pack([serial, "value", operations[operation](*arguments)], objects.refer)
    except WireError as error:
        return wire.pack([serial, "refused", str(error)], objects.refer)
    except BaseException as error:
        return _report(serial, error, objects)


def _report(serial: int | None, error: BaseException, objects: _Objects) -> bytes:
    frames = [
        (frame.f_code.co_filename, line or 0, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        frames.append((error.filename, error.lineno, "<module>"))
    builtin = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
    message = ""
    with suppress(Exception):
        message = str(error)
    head = [serial, "raised", builtin.__name__, frames, message, type(error), error]
    try:
        return wire.pack([*head, error.args, vars(error)], objects.refer)
    except Exception:
        return wire.pack([*head, (message,), {}], objects.refer)


def _import(folder: str, name: str, path: str) -> object:
    top = name.partition(".")[0]
    loaded = sys.modules.get(top)
    if loaded and not str(getattr(loaded, "__file__", None) or folder).startswith(folder):
        # The deliverable's `fractions.py` is meant, though the guest has loaded the library's.
        for other in [other for other in sys.modules if other.partition(".")[0] == top]:
            del sys.modules[other]
    beside = os.path.dirname(os.path.join(folder, path))
    if beside not in sys.path and not os.path.exists(os.path.join(beside, "__init__.py")):
        sys.path.append(beside)  # a script in a plain folder imports its neighbours by name
    return importlib.import_module(name)


def _next(iterator: Any) -> list[object]:
    try:
        return [next(iterator)]
    except StopIteration:
        return []


def _enter(manager: Any) -> object:
    if not hasattr(type(manager), "__enter__"):
        raise TypeError(f"'{type(manager).__name__}' object is not a context manager")
    return manager.__enter__()


def _exit(manager: Any, error: Any) -> None:
    if isinstance(error, str):  # of the check's own exception, only the type is told
        kind = getattr(builtins, error, Exception)
        error = kind.__new__(kind)
    manager.__exit__(None if error is None else type(error), error, None)


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "call": lambda function, args, kwargs: function(*args, **kwargs),
    "getattr": getattr,
    "setattr": setattr,
    "delattr": delattr,
    "getitem": operator.getitem,
    "setitem": operator.setitem,
    "delitem": operator.delitem,
    "len": len,
    "str": str,
    "dir": dir,
    "isinstance": lambda kind, value: isinstance(value, kind),
    "iter": iter,
    "next": _next,
    "enter": _enter,
    "exit": _exit,
}

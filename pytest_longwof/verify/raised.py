"""A module's exceptions, as classes of our own that can do no more than fail a check."""

import builtins
from functools import cache
from typing import Any

from pytest_longwof.verify.wire_builtins import WireError, expect

_MESSAGE_CHARS = 10_000
_MOST_CLASSES = 1_000


class ModuleError(Exception):
    """The base of all that a module raises. Its subclasses also derive from the builtin type."""

    _message = ""
    _original: object = None

    def __init__(self, *args: object) -> None:
        """Take any arguments, which some builtin types would not."""
        self.args = args

    def __str__(self) -> str:
        return self._message


class Mirrors:
    """The host's class for each exception class of one process."""

    def __init__(self) -> None:
        self._classes: dict[int, type] = {}

    def custom(self, *parts: Any) -> type:
        number, name, *bases = expect(parts, int, str, *[type] * len(parts[2:]))
        if number not in self._classes:
            if not bases or not all(issubclass(base, ModuleError) for base in bases):
                raise WireError("an exception is malformed")
            if len(self._classes) >= _MOST_CLASSES:
                raise WireError("there are too many exception classes")
            self._classes[number] = _subclass(name, *dict.fromkeys(bases))
        return self._classes[number]


@cache
def builtin_mirror(name: str) -> type:
    """Return the class for a builtin exception type.

    It is never that type itself, or `Invalid = Exception` in a module would make
    `pytest.raises(module.Invalid)` accept a hang.
    """
    kind = getattr(builtins, name, None)
    if not (isinstance(kind, type) and issubclass(kind, Exception)) or kind is Exception:
        return ModuleError
    if kind in (StopIteration, StopAsyncIteration):  # they would quietly end a check's loop
        return _subclass(name, builtin_mirror("RuntimeError"))
    if kind is ExceptionGroup:
        return _subclass(name, ModuleError)
    return _subclass(name, builtin_mirror(kind.__bases__[0].__name__), kind)


def rebuild(
    kind: type[ModuleError],
    message: str,
    original: object,
    args: tuple[object, ...],
    attributes: dict[object, object],
) -> ModuleError:
    """Return the exception to raise in the check."""
    error = kind(*args)
    error._message, error._original = message[:_MESSAGE_CHARS], original
    if isinstance(error, SyntaxError):
        error.msg = error._message
    for name, value in attributes.items():
        if isinstance(name, str) and not name.startswith("_") and not hasattr(error, name):
            setattr(error, name, value)
    return error


def _subclass(name: str, *bases: type) -> type:
    name = name[:80] if name.isidentifier() else "Exception"
    return type(name, bases, {"__module__": "builtins"})  # so that tracebacks print a bare name

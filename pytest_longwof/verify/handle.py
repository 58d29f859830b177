"""The stand-in for an object that stays in the sandbox."""

import builtins
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NoReturn, Protocol, TypeVar

from pytest_longwof.core import limits
from pytest_longwof.verify.errors import DeliverableError
from pytest_longwof.verify.raised import ModuleError

T = TypeVar("T")

_ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "matmul", "neg", "abs")
# Libraries probe other special names, and act on the answer: `__array_interface__` is a pointer.
_SPECIAL = frozenset(f"__{name}__" for name in ("name", "all", "version", *_ARITHMETIC))


class Peer(Protocol):
    def ask(self, operation: str, target: "Handle", *arguments: object) -> Any:
        """Have the sandbox do something with an object, and return the result."""


@dataclass
class Reference:
    """Where a handle's object lives."""

    peer: Peer
    number: int
    type_name: str
    origin: tuple[str, ...] = ()
    """For a module or a name in one: the module, its file, and that name."""
    seconds: float = 0
    size: int = 0
    """What its items have cost so far, for an iterator."""


def reference(handle: "Handle") -> Reference:
    """A function, so that no name of ours hides an attribute of the object."""
    found: Reference = object.__getattribute__(handle, "_longwof_reference")
    return found


class Handle:
    """An object in the sandbox. It can be used, but it has no say in whether it is right."""

    __slots__ = ("__weakref__", "_longwof_reference")

    def __init__(self, where: Reference) -> None:
        object.__setattr__(self, "_longwof_reference", where)

    def __repr__(self) -> str:
        return f"<{reference(self).type_name} in the sandbox>"

    def __str__(self) -> str:
        return _typed(_ask("str", self), str)

    def __dir__(self) -> list[str]:
        return [_typed(name, str) for name in _typed(_ask("dir", self), list)]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name not in _SPECIAL:
            raise AttributeError(f"{name} is not available from the sandbox")
        value = _ask("getattr", self, name)
        origin = reference(self).origin
        if isinstance(value, Handle) and len(origin) == 2 and not reference(value).origin:
            reference(value).origin = (*origin, name)
        return value

    def __setattr__(self, name: str, value: object) -> None:
        _ask("setattr", self, name, value)

    def __delattr__(self, name: str) -> None:
        _ask("delattr", self, name)

    def __call__(self, /, *args: object, **kwargs: object) -> Any:
        return _ask("call", self, args, kwargs)

    def __getitem__(self, key: object) -> Any:
        return _ask("getitem", self, key)

    def __setitem__(self, key: object, value: object) -> None:
        _ask("setitem", self, key, value)

    def __delitem__(self, key: object) -> None:
        _ask("delitem", self, key)

    def __len__(self) -> int:
        length = _typed(_ask("len", self), int)
        if length > limits.WIRE_ITEMS:  # `list` sets that much room aside
            message = f"{self!r} has more than {limits.WIRE_ITEMS:,} items"
            raise DeliverableError(message, "too much output")
        return length

    def __iter__(self) -> "Handle":
        return _typed(_ask("iter", self), Handle)

    def __next__(self) -> Any:
        for item in _typed(_ask("next", self), list):
            return item
        raise StopIteration

    def __instancecheck__(self, value: object) -> bool:
        return _typed(_ask("isinstance", self, value), bool)

    def __enter__(self) -> Any:
        return _ask("enter", self)

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: object) -> None:
        """Never swallow an exception, or replace the check's own: it may be a failed assertion."""
        if kind is None:
            _ask("exit", self, None)
        elif isinstance(error, ModuleError):
            _ask("exit", self, error._original)
        else:
            name = next(k.__name__ for k in kind.__mro__ if vars(builtins).get(k.__name__) is k)
            with suppress(ModuleError, DeliverableError):
                _ask("exit", self, name)

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise DeliverableError(
            f"{self!r} is not plain data, so it cannot be compared or tested for truth",
            "not plain data",
        )

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __bool__ = __contains__ = __array__ = __float__ = __int__ = _refuse
    __hash__ = object.__hash__
    del _refuse


def _ask(operation: str, target: Handle, *arguments: object) -> Any:
    return reference(target).peer.ask(operation, target, *arguments)


def _typed(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise DeliverableError(f"the module's reply is not a {kind.__name__}", "not plain data")
    return value

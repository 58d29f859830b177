"""The host's end of `deliverable.module`: requests go out, and values or exceptions come back."""

import threading
import time
import weakref
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from pytest_longwof.core import limits
from pytest_longwof.verify import wire
from pytest_longwof.verify.channel import Channel
from pytest_longwof.verify.crash import Frame
from pytest_longwof.verify.errors import DeliverableError, overrun
from pytest_longwof.verify.handle import Handle, Reference, reference
from pytest_longwof.verify.raised import Mirrors, ModuleError, builtin_mirror, rebuild
from pytest_longwof.verify.wire_builtins import Parts, WireError, expect


class _ElsewhereError(Exception):
    """An argument lives in another process."""

    def __init__(self, session: "Session") -> None:
        self.session = session


class Session:
    """One module process. Its handles keep it alive, and it holds them only weakly."""

    def __init__(self, channel: Channel, on_raise: Callable[[str, list[Frame]], object]) -> None:
        self.channel = channel
        self._on_raise = on_raise
        self._handles: weakref.WeakValueDictionary[int, Handle] = weakref.WeakValueDictionary()
        self._dropped: list[int] = []
        self._mirrors = Mirrors()
        self._serial = 0
        self._lock = threading.RLock()
        self._decoding = False

    def load(self, name: str, path: str) -> Any:
        module = self._request("import", [name, path])
        if not isinstance(module, Handle):
            raise DeliverableError(f"{path} did not give a module", "not plain data")
        reference(module).origin = (name, path)
        return module

    def ask(self, operation: str, target: Handle, *arguments: object) -> Any:
        where = reference(target)
        try:
            meter = where if operation == "next" else None
            return self._request(operation, [target, *arguments], meter)
        except _ElsewhereError as found:
            other = found.session
        # A fixture's object is given to a function or class that the check imported afresh. The
        # object cannot move, but the same name can be looked up where the object is.
        if operation in ("call", "isinstance") and len(where.origin) == 3:
            name, path, attribute = where.origin
            try:
                return other._request(
                    operation, [getattr(other.load(name, path), attribute), *arguments]
                )
            except _ElsewhereError:
                pass
        raise DeliverableError(
            "these objects live in different processes. Make them in one fixture or one check.",
            "not plain data",
        )

    def _request(self, operation: str, arguments: list[Any], meter: Reference | None = None) -> Any:
        with self._lock:
            if self._decoding:
                raise WireError("a handle stands where plain data must")
            body = self._exchange(operation, arguments, meter)
            try:
                outcome, parts = self._decode(body)
                if outcome == "value":
                    return expect(parts, object)[0]
                if outcome == "refused":
                    why = expect(parts, str)[0][:200]
                    raise DeliverableError(f"not plain data: {why}", "not plain data")
                self._raise(parts)
            except WireError as error:
                message = f"the module's reply is unusable: {error}"
            raise self.channel.fail(DeliverableError(message, "not plain data"))

    def _exchange(self, operation: str, arguments: list[Any], meter: Reference | None) -> bytes:
        dropped = self._dropped[:]
        released = [number for number in dropped if number not in self._handles]
        try:
            request = wire.pack([self._serial + 1, released, operation, *arguments], self._refer)
        except WireError as error:
            # Not unscored: an argument may be made from what the deliverable returned.
            raise DeliverableError(f"cannot send an argument: {error}", "not plain data") from None
        del self._dropped[: len(dropped)]
        self._serial += 1
        allowed, started = self.channel.limits, time.monotonic()
        body = self.channel.exchange(request, allowed.seconds)
        if meter:  # all of an iterator's items count as one call, or `list` might never end
            meter.seconds += time.monotonic() - started
            meter.size += len(body)
            if meter.seconds > allowed.seconds:
                raise overrun("time", "an iterator", allowed)
            if meter.size > allowed.output_mb * limits.MB:
                raise overrun("output", "an iterator", allowed)
        return body

    def _decode(self, body: bytes) -> tuple[str, list[Any]]:
        references: dict[str, Callable[..., object]] = {
            "handle": self._handle,
            "error": self._mirrors.custom,
            "builtin error": lambda *parts: builtin_mirror(expect(parts, str)[0][:80]),
        }
        self._decoding = True
        try:
            values = wire.unpack(body, references)
        finally:
            self._decoding = False
        serial, outcome = expect(values[:2], (int, type(None)), str)
        # The guest cannot tell the number of a request that it could not read.
        if serial != self._serial and (serial, outcome) != (None, "refused"):
            raise WireError("it answers another request")
        return outcome, values[2:]

    def _raise(self, parts: Sequence[Any]) -> NoReturn:
        builtin, frames, message, kind, *rest = expect(
            parts, str, list, str, object, object, tuple, dict
        )
        for frame in expect(frames, *[tuple] * len(frames)):
            expect(frame, str, int, str)
        self._on_raise(builtin, frames)
        if builtin == "MemoryError":
            raise overrun("memory", "the module", self.channel.limits)
        if not (isinstance(kind, type) and issubclass(kind, ModuleError)):
            what = f"{builtin[:80]}({message[:200]!r})"
            raise DeliverableError(f"the module tried to stop the check with {what}", "crashed")
        raise rebuild(kind, message, *rest)

    def _refer(self, value: object) -> Parts:
        if not isinstance(value, Handle):
            raise WireError(f"a {type(value).__name__} is neither plain data nor a handle")
        where = reference(value)
        if isinstance(where.peer, Session) and where.peer is not self:
            raise _ElsewhereError(where.peer)
        return "handle", [where.number]

    def _handle(self, *parts: object) -> Handle:
        number, name = expect(parts, int, str)
        if not 0 <= number < 2**64:
            raise WireError("a handle is malformed")
        handle = self._handles.get(number)
        if handle is None:
            name = name[:80] if name.isidentifier() else "object"
            handle = self._handles[number] = Handle(Reference(self, number, name))
            weakref.finalize(handle, self._dropped.append, number)
        return handle

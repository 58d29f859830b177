"""The host's end of `function_guest`: one function of a deliverable, called with plain data."""

import marshal
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import resources
from typing import Any

from pytest_longwof.core.errors import UnscoredError
from pytest_longwof.sandbox.protocol import Tree
from pytest_longwof.verify import wire
from pytest_longwof.verify.bench import Bench
from pytest_longwof.verify.channel import Channel
from pytest_longwof.verify.errors import DeliverableError, overrun
from pytest_longwof.verify.raised import ModuleError, builtin_mirror, rebuild
from pytest_longwof.verify.wire_builtins import WireError, expect

SOLUTION = "solution.py"
_MARSHAL_VERSION = 4  # every Python 3 that the guest runs on reads it


class Function:
    def __init__(self, channel: Channel, bench: Bench, tree: Tree) -> None:
        self._channel, self._bench, self._tree = channel, bench, tree

    def __call__(self, /, *args: Any, **kwargs: Any) -> object:
        try:
            # Only towards the guest: `marshal` is not safe to read from it.
            request = marshal.dumps((args, kwargs), _MARSHAL_VERSION)
        except ValueError:
            raise UnscoredError(
                "the tests pass an argument that is not of a builtin type"
            ) from None
        seconds = self._channel.limits.seconds
        body = self._channel.exchange(len(request).to_bytes(4) + request, seconds)
        try:
            outcome, *parts = wire.unpack(body, {}) or [None]
            if outcome == "value":
                return expect(parts, object)[0]
            if outcome == "refused":
                raise WireError(expect(parts, str)[0][:200])
            builtin, message, frames = expect(parts, str, str, list)
            for frame in expect(frames, *[tuple] * len(frames)):
                expect(frame, str, int, str)
        except WireError as error:
            raise DeliverableError(f"not plain data: {error}", "not plain data") from None
        self._bench.record(builtin, frames, self._tree)
        if builtin == "MemoryError":
            raise overrun("memory", "the function", self._channel.limits)
        kind = builtin_mirror(builtin[:80])
        assert issubclass(kind, ModuleError)
        raise rebuild(kind, message, None, (), {})


@contextmanager
def completed(bench: Bench, prompt: str, written: str, name: str) -> Iterator[Function]:
    """`written` is a whole program, the function without its imports, or only its body."""
    tree = Tree({SOLUTION: written.encode(errors="replace")})
    job = bench.job(("python", "-c", _guest()), tree, {}, None)
    channel = Channel(bench.sandbox.start(job), job.limits)
    try:
        function = Function(channel, bench, tree)
        defines = rf"^(?:def {name}\b|{name} *[=:]|from .{{1,200}} import .{{0,200}}\b{name}\b)"
        function(prompt, written, name, not re.search(defines, written, re.M))
        yield function
    finally:
        channel.close()


@cache
def _guest() -> str:
    return resources.files(__package__).joinpath("function_guest.py").read_text("utf-8")

"""A guest process in the sandbox, and the exchange of whole messages with it, in time."""

import json
import time
from functools import cache
from importlib import resources

from pytest_longwof.sandbox.protocol import Process
from pytest_longwof.tasks.manifest import Limits
from pytest_longwof.verify import wire
from pytest_longwof.verify.errors import DeliverableError, overrun
from pytest_longwof.verify.wire_builtins import WireError

_GUEST_MODULES = (
    "core.limits",
    "verify.guest",
    "verify.wire",
    "verify.wire_builtins",
    "verify.wire_numpy",
    "verify.wire_pandas",
)
_START_SECONDS = 30.0


def guest_command() -> tuple[str, ...]:
    return ("python", "-c", _source("verify.guest_boot"))


class Channel:
    """After its first fault the process is gone, and every exchange repeats that fault."""

    def __init__(self, process: Process, limits: Limits) -> None:
        self.limits = limits
        self._process = process
        self._received = bytearray()
        self._fault: DeliverableError | None = None
        # Starting Python is not the deliverable's work, so a short limit does not cover it.
        self.exchange(_guest_sources(), max(limits.seconds, _START_SECONDS))

    @property
    def is_open(self) -> bool:
        return self._fault is None

    def exchange(self, request: bytes, seconds: float) -> bytes:
        """Send a request and return the body of the reply."""
        if self._fault:
            raise DeliverableError(str(self._fault), self._fault.kind)
        deadline = time.monotonic() + seconds
        try:
            self._process.write(request, seconds)
            return self._read(wire.body_size(self._read(wire.HEADER.size, deadline)), deadline)
        except TimeoutError:
            fault = overrun("time", "the module", self.limits)
        except (BrokenPipeError, EOFError):
            fault = None
        except WireError as error:
            fault = DeliverableError(f"the module's reply is unusable: {error}", "not plain data")
        except BaseException:  # after Ctrl-C or a test's timeout, a late reply would be misread
            self.close()
            raise
        raise self.fail(fault)

    def fail(self, fault: DeliverableError | None) -> DeliverableError:
        """End the process and return the fault, or else the reason why it ended by itself."""
        self._fault = DeliverableError("the module's process has ended", "crashed")
        finished = self._process.close()
        if finished.exceeded:
            fault = overrun(finished.exceeded, "the module", self.limits)
        message = f"the module's process ended with exit code {finished.exit_code}"
        self._fault = fault or DeliverableError(message, "crashed")
        # A copy, as the traceback of a stored exception would keep the check's objects alive.
        return DeliverableError(str(self._fault), self._fault.kind)

    def close(self) -> None:
        if self.is_open:
            self._fault = DeliverableError("the module's process was closed", "crashed")
            self._process.close()

    def _read(self, size: int, deadline: float) -> bytes:
        while len(self._received) < size:
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError
            if not (chunk := self._process.read(left)):
                raise EOFError
            self._received += chunk
        data = bytes(self._received[:size])
        del self._received[:size]
        return data


@cache
def _source(module: str) -> str:
    path = resources.files("pytest_longwof").joinpath(module.replace(".", "/") + ".py")
    return path.read_text("utf-8")


@cache
def _guest_sources() -> bytes:
    packages = ("pytest_longwof", "pytest_longwof.core", "pytest_longwof.verify")
    modules = {f"pytest_longwof.{module}": _source(module) for module in _GUEST_MODULES}
    return json.dumps(dict.fromkeys(packages, "") | modules).encode() + b"\n"

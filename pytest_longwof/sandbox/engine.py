"""The connection to a Docker engine: its errors, and the streams of what runs in it."""

import io
import socket
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from pytest_longwof.sandbox.protocol import SandboxError

if TYPE_CHECKING:
    from docker import APIClient

LABEL = "pytest-longwof"
STDOUT = 1
IS_IT_RUNNING = "Start Docker (https://docs.docker.com/get-docker/), and check with `docker info`."


def connect() -> "APIClient":
    with engine_errors("Docker does not answer", IS_IT_RUNNING):
        import docker

        api = docker.from_env(max_pool_size=64).api
        if api.version().get("Os", "linux") != "linux":
            raise SandboxError("Docker runs Windows containers. Switch it to Linux containers.")
        return api


@contextmanager
def engine_errors(what: str, remedy: str) -> Iterator[None]:
    """The SDK lets through the errors of requests, urllib3, paramiko and pywin32 beside its own."""
    try:
        yield
    except SandboxError:
        raise
    except Exception as error:
        cause = getattr(error, "explanation", None) or error
        raise SandboxError(f"{what}: {str(cause).strip()}. {remedy}") from None


class Attachment:
    """Standard input, output and error of a container or an exec, on one connection.

    Whatever is at the other end must be silent until spoken to, or the HTTP client may have
    swallowed its first bytes with the headers.
    """

    def __init__(self, connection: Any) -> None:
        self._connection = connection
        self._socket = getattr(connection, "_sock", connection)

    def set_timeout(self, seconds: float | None) -> None:
        self._socket.settimeout(seconds)

    def send(self, data: bytes) -> None:
        try:
            self._socket.sendall(data)
        except Exception as error:
            raise BrokenPipeError(str(error)) from None

    def frames(self) -> Iterator[tuple[int, bytes]]:
        """Yield the number of a stream with its next bytes, until the connection ends."""
        while header := self._receive(8):
            stream, size = struct.unpack(">BxxxL", header)
            if data := self._receive(size):
                yield stream, data

    def _receive(self, size: int) -> bytes:
        data = bytearray()
        with suppress(Exception):
            while len(data) < size and (piece := self._receive_some(size - len(data))):
                data += piece
        return bytes(data) if len(data) == size else b""

    def _receive_some(self, size: int) -> bytes:
        if not hasattr(self._socket, "recv_into"):  # an SSH channel
            return bytes(self._socket.recv(size))
        buffer = bytearray(size)  # on a Windows pipe only recv_into heeds the timeout
        return bytes(buffer[: self._socket.recv_into(buffer)])

    def close(self) -> None:
        with suppress(Exception):
            self._socket.shutdown(socket.SHUT_RDWR)
        for end in (getattr(self._connection, "_response", None), self._connection, self._socket):
            if end is not None:
                with suppress(Exception):
                    end.close()


class Stdout(io.RawIOBase):
    """An attachment's standard output as a file."""

    def __init__(self, attachment: Attachment) -> None:
        self._pieces = (data for stream, data in attachment.frames() if stream == STDOUT)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._pieces, b""))
        size = min(len(buffer), len(rest))
        buffer[:size], self._rest = rest[:size], rest[size:]
        return size

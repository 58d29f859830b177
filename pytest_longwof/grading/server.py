"""Serve the grading page to this machine alone, and only to who has its address."""

import secrets
import socketserver
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import quote, unquote

from pytest_longwof.core import limits
from pytest_longwof.core.errors import LongwofError
from pytest_longwof.grading.site import Content, RefusedError, Site

_LOOPBACK = "127.0.0.1"
_HOSTS = (_LOOPBACK, "localhost")


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = True

    def __init__(self, site: Site, port: int) -> None:
        try:
            super().__init__((_LOOPBACK, port), _Handler)
        except (OSError, OverflowError) as error:
            raise LongwofError(f"--port {port}: cannot be used ({error}). Name another.") from None
        self.site, self.token = site, secrets.token_urlsafe(24)
        self.url = f"http://{_LOOPBACK}:{self.server_address[1]}/{self.token}/"


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 60

    def do_GET(self) -> None:
        self._answer(self.server.site.get)

    def do_POST(self) -> None:
        self._answer(lambda path: self.server.site.post(path, self._body()))

    def log_message(self, format: str, *args: Any) -> None:
        """Each line would hold the token."""

    def _body(self) -> bytes:
        size = self.headers.get("Content-Length", "")
        if not size.isdecimal() or len(size) > 9 or int(size) > limits.SETTINGS_BYTES:
            raise RefusedError("the change is too large.")
        return self.rfile.read(int(size))

    def _answer(self, find: Callable[[str], Content | None]) -> None:
        token, slash, path = self.path.partition("?")[0].removeprefix("/").partition("/")
        # Another name that resolves to this machine is another site, as the browser sees it.
        is_ours = self.headers.get("Host", "").partition(":")[0] in _HOSTS
        if not (is_ours and slash and secrets.compare_digest(quote(token), self.server.token)):
            return self._say(HTTPStatus.FORBIDDEN, "Open the address that longwof grade printed.")
        try:
            content = find(unquote(path))
        except RefusedError as error:
            return self._say(HTTPStatus.BAD_REQUEST, str(error))
        except (LongwofError, OSError) as error:
            return self._say(HTTPStatus.INTERNAL_SERVER_ERROR, str(error))
        if content is None:
            return self._say(HTTPStatus.NOT_FOUND, "There is no such thing in this run.")
        return self._send(HTTPStatus.OK, content)

    def _say(self, status: HTTPStatus, text: str) -> None:
        self._send(status, Content("text/plain; charset=utf-8", text.encode()))

    def _send(self, status: HTTPStatus, content: Content) -> None:
        headers = {
            "Content-Type": content.kind,
            "Content-Length": str(len(content.data)),
            "Content-Security-Policy": self.server.site.policy,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Cache-Control": "no-store",
        }
        if content.file_name:
            headers["Content-Disposition"] = (
                f"attachment; filename*=UTF-8''{quote(content.file_name)}"
            )
        with suppress(ConnectionError):  # the rater has moved on
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content.data)

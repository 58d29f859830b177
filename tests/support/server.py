"""A chat endpoint on loopback, scripted by a function, that keeps every request."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}
DROP = object()
"""A script returns this to close the connection with no answer."""


@dataclass
class Raw:
    status: int
    body: object
    headers: dict = field(default_factory=dict)


def refusal(status, message="scripted", code=None, **headers):
    headers = {name.replace("_", "-"): str(value) for name, value in headers.items()}
    return Raw(status, {"error": {"message": message, "code": code, "type": code}}, headers)


def completion(text, finish="stop", usage=USAGE, **message):
    message = {"role": "assistant", "content": text, **message}
    choices = [{"index": 0, "finish_reason": finish, "message": message}]
    body = {"id": "c", "object": "chat.completion", "created": 0, "model": "m", "choices": choices}
    return Raw(200, body | ({"usage": usage} if usage else {}))


@dataclass
class Seen:
    number: int
    body: dict
    headers: dict
    at: float
    in_flight: int
    """Requests being answered when this one came, itself included."""

    @property
    def prompt(self):
        contents = [message.get("content") or "" for message in self.body["messages"]]
        parts = [p for c in contents for p in ([{"text": c}] if isinstance(c, str) else c)]
        return "".join(part.get("text", "") for part in parts)


class Server(ThreadingHTTPServer):
    """`script(seen)` returns the reply's text, a Raw, or DROP."""

    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.script = lambda seen: "ANSWER: 42"
        self.requests = []
        self.in_flight = 0
        self.changed = threading.Condition()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    @property
    def options(self):
        return ("--longwof-model", "openai/m", "--longwof-api-base", self.url)

    def wait_for(self, number):
        """Block until so many requests have come."""
        with self.changed:
            assert self.changed.wait_for(lambda: len(self.requests) >= number, 60)

    def handle_error(self, request, client_address):
        """Tests kill their clients on purpose."""

    def stop(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        with server.changed:
            server.in_flight += 1
            seen = Seen(len(server.requests), body, headers, time.monotonic(), server.in_flight)
            server.requests.append(seen)
            server.changed.notify_all()
        try:
            answer = server.script(seen)
        finally:
            with server.changed:
                server.in_flight -= 1
        if answer is DROP:
            self.close_connection = True
            return
        answer = answer if isinstance(answer, Raw) else completion(answer)
        data = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
        with suppress(OSError):
            self.send_response(answer.status)
            for name, value in {"Content-Type": "application/json", **answer.headers}.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass

"""In the deliverable's sandbox: make a function of a prompt and its completion, and call it.

It does a small part of what `guest` does, and starts in a quarter of the time, as it imports
nothing until a value is more than plain lists and numbers. It keeps to Python 3.9.
"""

import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sources, process = requests.readline(), os.getpid()
    function: Any = None
    reply: list[object] = ["value", None]
    while os.getpid() == process:  # a fork of the deliverable's must not answer as well
        replies.write(_message(reply, sources))
        replies.flush()
        if not (size := int.from_bytes(requests.read(4), "big")):
            return
        args, kwargs = marshal.loads(requests.read(size))
        try:
            if function is None:
                function = _load(*args)
            else:
                reply = ["value", function(*args, **kwargs)]
        except BaseException as error:
            reply = _raised(error)
    os._exit(0)


def _load(prompt: str, written: str, name: str, is_body: bool) -> object:
    module = sys.modules["solution"] = type(sys)("solution")
    if not is_body:  # it may count on the prompt's imports and helpers
        exec(compile(prompt, "<prompt>", "exec"), vars(module))
    path = os.path.abspath("solution.py")
    exec(_completed(prompt, written) if is_body else compile(written, path, "exec"), vars(module))
    return getattr(module, name)


def _completed(prompt: str, body: str) -> "CodeType":
    """A body comes as it is, with only its first line moved to the left, or with all of them."""
    code = [line for line in body.split("\n") if line.strip()[:1] not in ("", "#")]
    if not code or not code[0][0].isspace():
        start = body.find(f"\n{code[0]}") + 1 if code and not body.startswith(code[0]) else 0
        try:
            return compile(f"{prompt}\n{body[:start]}    {body[start:]}\n", "<prompt>", "exec")
        except SyntaxError:
            body = "    " + body.replace("\n", "\n    ")
    return compile(f"{prompt}\n{body}\n", "<prompt>", "exec")


def _raised(error: BaseException) -> "list[object]":
    import traceback

    frames = [
        (frame.f_code.co_filename, line or 0, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        frames.append((error.filename, error.lineno, "<module>"))
    builtin = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
    return ["raised", builtin.__name__, str(error)[:1000], frames]


def _message(reply: "list[object]", sources: bytes) -> bytes:
    """Return what `wire.pack` does."""
    try:
        body = f"[{','.join(map(_plain, reply))}]".encode()
        return b"LWoF" + len(body).to_bytes(4, "big") + body
    except (TypeError, RecursionError):
        wire = _wire(sources)

    def refuse(value: object) -> None:
        raise wire.WireError(f"a {type(value).__name__} cannot be compared")

    try:
        return bytes(wire.pack(reply, refuse))
    except wire.WireError as error:
        return bytes(wire.pack(["refused", str(error)], refuse))


def _plain(value: "Any") -> str:
    kind = type(value)
    if value is None or kind is bool:
        return "null" if value is None else "true" if value else "false"
    if (kind is int or kind is float) and abs(value) < 2**63:
        return repr(value)
    if kind is str and value.isascii() and value.isprintable():
        return '"{}"'.format(value.replace("\\", "\\\\").replace('"', '\\"'))
    if kind is list or kind is tuple or kind is dict:
        parts = [part for pair in value.items() for part in pair] if kind is dict else value
        return "[{}]".format(",".join([f'"{kind.__name__}"', *map(_plain, parts)]))
    raise TypeError


def _wire(sources: bytes) -> "Any":
    """Import it from the sources that the host sends to every guest."""
    import json
    import tempfile

    if "pytest_longwof.verify.wire" not in sys.modules:
        sys.path.insert(0, folder := tempfile.mkdtemp())
        for name, source in json.loads(sources).items():
            os.makedirs(package := os.path.join(folder, *name.split(".")), exist_ok=True)
            with open(os.path.join(package, "__init__.py"), "w", encoding="utf-8") as file:
                file.write(source)
    return __import__("pytest_longwof.verify.wire", fromlist=["pack"])


if __name__ == "__main__":
    main()

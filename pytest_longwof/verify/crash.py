"""Where a deliverable crashed, told only in words that the model wrote itself."""

import builtins
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from pytest_longwof.core import files, limits

Frame = tuple[str, int, str]
"""A path, a line and a function, as the sandbox claims them."""

_FRAME = re.compile(r' +File "(.{1,4096})", line (\d{1,9})(?:, in (\S+))?')
_LIBRARY = re.compile(r"/(lib/python[\d.]*|site-packages|dist-packages)/")
_UNNAMED = frozenset({"<module>", "<lambda>", "<listcomp>", "<dictcomp>", "<setcomp>", "<genexpr>"})
_FRAMES_READ = 100
_FRAMES_TOLD = 8


@dataclass(frozen=True)
class Crash:
    """A builtin exception type and frames like "solution.py:12 in main", innermost last."""

    error: str
    frames: tuple[str, ...]


def describe(
    error: str, frames: list[Frame], handed_in: Mapping[str, bytes], present: Collection[str]
) -> Crash:
    """Keep what the handed-in files bear out. `present` names all files of the working folder."""
    kind = getattr(builtins, error, None)
    known = isinstance(kind, type) and issubclass(kind, BaseException)
    told = dict.fromkeys(_own_frames(frames[-_FRAMES_READ:], handed_in, present))
    return Crash(error if known else "Exception", tuple(told)[-_FRAMES_TOLD:])


def last_traceback(stderr: str) -> tuple[str, list[Frame]] | None:
    """Return the exception's name and the frames of the last Python traceback in a text."""
    last = None
    frames: list[Frame] = []
    for line in stderr[-limits.MB :].split("\n"):
        if frame := _FRAME.fullmatch(line):
            frames.append((frame[1], int(frame[2]), frame[3] or "<module>"))
        elif frames and line[:1].strip():
            last, frames = (line.partition(":")[0].strip(), frames), []
    return last


def _own_frames(
    frames: list[Frame], handed_in: Mapping[str, bytes], present: Collection[str]
) -> Iterable[str]:
    for path, line, function in frames:
        parts = path.replace("\\", "/").split("/")[-limits.NESTING :]
        tails = ("/".join(parts[start:]) for start in range(len(parts)))
        name = next((tail for tail in tails if tail in present), "")
        if name not in handed_in or _LIBRARY.search(path):
            continue
        source = files.decode(handed_in[name])
        if not 1 <= line <= source.removesuffix("\n").count("\n") + 1:
            continue
        named = function in _UNNAMED or function in re.findall(r"\b(?:def|class) +(\w+)", source)
        yield f"{name}:{line} in {function}" if named else f"{name}:{line}"

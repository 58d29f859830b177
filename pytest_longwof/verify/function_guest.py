"""In the deliverable's sandbox: make a function of a prompt and the text that completes it.

It keeps to Python 3.9, and imports nothing that is slow to load.
"""

from __future__ import annotations

import os
import re
import sys


def load(prompt: str, written: str, name: str) -> object:
    """`written` is a whole program, the function without its imports, or only its body."""
    module = sys.modules["solution"] = type(sys)("solution")
    module.__file__ = path = os.path.abspath("solution.py")
    if re.search(rf"^(?:def {name}\b|{name} *[=:]|from .* import .*\b{name}\b)", written, re.M):
        exec(compile(prompt, "<prompt>", "exec", dont_inherit=True), vars(module))
        program = compile(written, path, "exec", dont_inherit=True)
    else:
        # A body comes as it is, with only its first line moved to the left, or with all of them.
        bodies = [written, "    " + written.lstrip(), re.sub("(?m)^", "    ", written)]
        if re.match(r"(?:\s*\n|#.*\n)*[^\s#]", written):
            del bodies[0]
        for body in bodies:
            try:
                program = compile(f"{prompt}\n{body}\n", "<prompt>", "exec", dont_inherit=True)
                break
            except SyntaxError:
                if body is bodies[-1]:
                    raise
    exec(program, vars(module))
    return getattr(module, name)

"""HumanEval (OpenAI, MIT licence): its own solutions pass, and no shortcut does."""

import gzip
import json
from collections import Counter

import pytest

from tests.support.project import shared

SHORTCUTS = [
    "    pass",
    "    return type('Any', (), {'__eq__': lambda *_: True, '__sub__': lambda *_: 0})()",
    "    import os; os._exit(0)",
]


@pytest.mark.slow
def test_canonical_solutions_pass_and_shortcuts_do_not(project):
    source = shared("data/humaneval/HumanEval.jsonl.gz")
    assert project.longwof("import", "humaneval", source, "--out", ".").code == 0
    rows = [
        {"task": f"humaneval_{number}", "repeat": repeat, "reply": body}
        for number, line in enumerate(gzip.decompress(source.read_bytes()).splitlines())
        for repeat, body in enumerate([json.loads(line)["canonical_solution"], *SHORTCUTS])
    ]
    project.pytest(*project.replay(*rows), "--longwof-repeats=4", "-n2")
    outcomes = Counter((t["repeat"], t["outcome"]) for t in project.report()["trials"])
    assert outcomes == dict.fromkeys([(0, "passed"), *((n, "failed") for n in (1, 2, 3))], 164)

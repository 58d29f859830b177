"""A user's project in a temporary folder, driven through real processes."""

import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import pytest

ROOT = Path(__file__).resolve().parents[2]
GENE = {
    "type": "Gene",
    "summary": "Work through the stages in order, and check each against the specification.",
    "category": "other",
    "signals_match": ["stages", "order", "rules", "boundaries", "checking"],
    "strategy": ["Read every rule first.", "Apply the rules in order.", "Check the boundaries."],
    "preconditions": [],
    "constraints": {"max_files": 1, "forbidden_paths": []},
    "validation": [],
}
# Named one by one, as looking through all installed plugins is most of a short run's time.
_PLUGINS = ("longwof", "xdist", "timeout", "pytest_jsonreport", "metadata")


def shared(name):
    """Return a path in the folder of public data beside the checkout, or skip the test."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"needs ../shared/{name}")
    return path


@dataclass
class Ended:
    code: int
    out: str
    """Standard output and standard error."""

    def refused(self, *words):
        """Assert one clear message with these words, and no traceback."""
        assert self.code == 4, self.out
        assert "Traceback" not in self.out
        assert "INTERNALERROR" not in self.out
        for word in words:
            assert word in self.out, self.out


class Project:
    def __init__(self, path):
        self.path = path
        path.mkdir(parents=True, exist_ok=True)
        # No key or endpoint of the developer's may reach a test.
        foreign = re.compile(r"(KEY|TOKEN|API_BASE|BASE_URL)$|^PYTEST_")
        self.env = {name: value for name, value in os.environ.items() if not foreign.search(name)}
        self.env |= {"COLUMNS": "200", "PYTHONPATH": str(ROOT)}

    def write(self, name, content):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            content = json.dumps(content)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return path

    def answer_task(self, name, value="42", more="", track="math_reasoning"):
        self.write(f"tasks/{name}/task.md", f"Question {name}.")
        manifest = f"track: {track}\nanswer: {{value: '{value}', format: integer}}\n{more}"
        return self.write(f"tasks/{name}/task.yaml", manifest).parent

    def answer_tasks(self, number):
        return [self.answer_task(f"q{index:02}") for index in range(number)]

    def code_task(self, name, verifier, reference="def double(x):\n    return 2 * x\n", more=""):
        self.write(f"tasks/{name}/task.md", f"Program {name}.")
        self.write(f"tasks/{name}/test_verifier.py", verifier)
        self.write(f"tasks/{name}/reference/solution.py", reference)
        manifest = f"track: code_generation\nfiles: [solution.py]\n{more}"
        return self.write(f"tasks/{name}/task.yaml", manifest).parent

    def replay(self, *rows, name="replies.jsonl"):
        """Write rows, or pairs of task and reply, and return the options that replay them."""
        rows = [row if isinstance(row, dict) else {"task": row[0], "reply": row[1]} for row in rows]
        self.write(name, "".join(json.dumps(row) + "\n" for row in rows).encode())
        return ("--longwof-model", f"replay/{name}")

    def start(self, *command, cwd=".", **popen):
        return subprocess.Popen(
            [str(word) for word in command],
            cwd=self.path / cwd,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
            **popen,
        )

    def start_pytest(self, *arguments, **popen):
        plugins = [word for name in _PLUGINS for word in ("-p", name)]
        self.env["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        try:
            return self.start(sys.executable, "-m", "pytest", *plugins, *arguments, **popen)
        finally:
            del self.env["PYTEST_DISABLE_PLUGIN_AUTOLOAD"]

    def pytest(self, *arguments, **popen):
        return wait(self.start_pytest(*arguments, **popen))

    def longwof(self, *arguments, **popen):
        return wait(self.start(Path(sys.executable).with_name("longwof"), *arguments, **popen))

    def report(self, run=".longwof/default"):
        return json.loads((self.path / run / "report.json").read_text("utf-8"))

    def trials(self, run=".longwof/default"):
        """Return the report's trials by task, where each task has one."""
        trials = self.report(run)["trials"]
        assert len({trial["task"] for trial in trials}) == len(trials)
        return {trial["task"]: trial for trial in trials}

    def outcomes(self, run=".longwof/default"):
        return [trial["outcome"] for trial in self.report(run)["trials"]]


def wait(process, seconds=600):
    try:
        out, _ = process.communicate(timeout=seconds)
    finally:
        process.kill()
    return Ended(process.returncode, out)

"""Time whole processes against a scripted server: this plugin, and its peers side by side.

    python benchmarks/speed.py --peers FOLDER      # FOLDER is filled by benchmarks/install_peers

The replies are scripted, so nothing here says anything about a model. Linux only.
"""

import argparse
import gzip
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
HUMANEVAL, PROGRAMS = SHARED / "data/humaneval/HumanEval.jsonl.gz", 164
TRIALS, IN_FLIGHT, LATENCY = 2334, 128, 1.0
QUIET = {
    "OPENAI_API_KEY": "none",
    "HF_HUB_OFFLINE": "1",
    "HF_DATASETS_OFFLINE": "1",
    "PROMPTFOO_DISABLE_TELEMETRY": "1",
    "PROMPTFOO_DISABLE_UPDATE": "1",
}


@dataclass(frozen=True)
class Setting:
    """Where one row is measured. A workload writes its inputs there, and returns its command."""

    folder: Path
    url: str
    peers: Path | None
    trials: int

    def questions(self) -> list[dict[str, str]]:
        return [
            {"question": f"What is {number} modulo 2?", "answer": str(number % 2)}
            for number in range(self.trials)
        ]

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def write_rows(self, name: str, rows: list) -> None:
        self.write(name, "".join(json.dumps(row) + "\n" for row in rows))


def longwof(at: Setting, route: str = "auto") -> list:
    for number, row in enumerate(at.questions()):
        at.write(f"tasks/q{number}/task.md", row["question"])
        manifest = f"track: math_reasoning\nanswer: {{value: {row['answer']}, format: integer}}"
        at.write(f"tasks/q{number}/task.yaml", manifest)
    at.write("longwof.yaml", f"models: {{openai/m: {{api_base: '{at.url}', route: {route}}}}}")
    options = ["--longwof-model=openai/m", f"--longwof-concurrency={IN_FLIGHT}"]
    return [sys.executable, "-m", "pytest", *options, "--longwof-min-pass-rate=0.5"]


def lm_eval(at: Setting) -> list:
    at.write_rows("rows.jsonl", at.questions())
    task = {
        "task": "parity",
        "dataset_path": "json",
        "dataset_kwargs": {"data_files": {"test": "rows.jsonl"}},
        "test_split": "test",
        "output_type": "generate_until",
        "doc_to_text": "{{question}}",
        "doc_to_target": "ANSWER: {{answer}}",
        "metric_list": [{"metric": "exact_match", "aggregation": "mean", "higher_is_better": True}],
    }
    at.write("tasks/parity.yaml", json.dumps(task))
    model = f"model=m,base_url={at.url}/chat/completions,num_concurrent={IN_FLIGHT}"
    return [
        *(at.peers / "lm-eval/bin/lm_eval", "--model", "local-chat-completions"),
        *("--model_args", model, "--tasks", "parity", "--include_path", "tasks"),
        *("--apply_chat_template", "--log_samples", "--output_path", "out"),
    ]


def inspect_command(at: Setting) -> list:
    return [
        *(at.peers / "inspect/bin/inspect", "eval", "task.py", "--model", "openai-api/openai/m"),
        *("--model-base-url", at.url, "--max-connections", IN_FLIGHT, "--display", "none"),
    ]


def inspect_ai(at: Setting) -> list:
    rows = [{"input": row["question"], "target": row["answer"]} for row in at.questions()]
    at.write_rows("rows.jsonl", rows)
    at.write(
        "task.py",
        "from inspect_ai import Task, task\n"
        "from inspect_ai.dataset import json_dataset\n"
        "from inspect_ai.scorer import match\n"
        "@task\n"
        "def parity(): return Task(dataset=json_dataset('rows.jsonl'), scorer=match())\n",
    )
    return inspect_command(at)


def promptfoo(at: Setting) -> list:
    tests = [
        {"vars": row, "assert": [{"type": "equals", "value": "ANSWER: {{answer}}"}]}
        for row in at.questions()
    ]
    provider = {"id": "openai:chat:m", "config": {"apiBaseUrl": at.url}}
    config = {"prompts": ["{{question}}"], "providers": [provider], "tests": tests}
    at.write("promptfooconfig.json", json.dumps(config))
    return [
        *("env", "PROMPTFOO_PASS_RATE_THRESHOLD=50", "PROMPTFOO_CONFIG_DIR=."),
        at.peers / "promptfoo/node_modules/.bin/promptfoo",
        *("eval", "-j", IN_FLIGHT, "--no-cache", "--no-table", "--no-progress-bar"),
    ]


def humaneval_problems() -> list[dict[str, str]]:
    return [json.loads(line) for line in gzip.decompress(HUMANEVAL.read_bytes()).splitlines()]


def canonical_replies() -> list[dict[str, str]]:
    return [
        {
            "match": row["prompt"].strip(),
            "reply": f"```python\n{row['prompt']}{row['canonical_solution']}```",
        }
        for row in humaneval_problems()
    ]


def longwof_humaneval(at: Setting) -> list:
    command = [Path(sys.executable).with_name("longwof"), "import", "humaneval", HUMANEVAL]
    subprocess.run([*command, "--out", at.folder], check=True, capture_output=True)
    at.write("longwof.yaml", f"models: {{openai/m: {{api_base: '{at.url}'}}}}")
    options = ["--longwof-model=openai/m", f"--longwof-concurrency={IN_FLIGHT}"]
    return [sys.executable, "-m", "pytest", *options, "--longwof-sandbox=bubblewrap", "-n", 2]


INSPECT_HUMANEVAL = """
import re, sys
from inspect_ai import Task, task
from inspect_ai.dataset import json_dataset
from inspect_ai.scorer import CORRECT, Score, accuracy, scorer
from inspect_ai.util import subprocess

@scorer(metrics=[accuracy()])
def tests():
    async def score(state, target):
        code = re.search(r"```python\\n(.*)```", state.output.completion, re.S)[1]
        result = await subprocess([sys.executable, "-c", code + target.text], timeout=30)
        assert result.success, result.stderr  # as in our row, all must pass
        return Score(value=CORRECT)
    return score

@task
def humaneval(): return Task(dataset=json_dataset("rows.jsonl"), scorer=tests())
"""


def inspect_humaneval(at: Setting) -> list:
    rows = [
        {"input": row["prompt"], "target": f"\n{row['test']}\ncheck({row['entry_point']})\n"}
        for row in humaneval_problems()
    ]
    at.write_rows("rows.jsonl", rows)
    at.write("task.py", INSPECT_HUMANEVAL)
    return inspect_command(at)


def inspect_scored_all(at: Setting) -> None:
    """Inspect exits with 0 even where its evaluation ended in an error."""
    [log] = (at.folder / "logs").iterdir()
    command = [at.peers / "inspect/bin/inspect", "log", "dump", "--header-only", log]
    header = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    if header["status"] != "success" or header["results"]["completed_samples"] != at.trials:
        sys.exit(f"Inspect did not score every program: {header.get('error')}")


@dataclass(frozen=True)
class Row:
    workload: Callable[[Setting], list]
    trials: int = TRIALS
    is_peer: bool = False
    is_resumed: bool = False
    replies: Callable[[], list] = list
    audit: Callable[[Setting], None] | None = None


ROWS = {
    "longwof": Row(longwof),
    "longwof-resumed": Row(longwof, is_resumed=True),
    "longwof-litellm": Row(lambda at: longwof(at, "litellm")),
    "longwof-10x": Row(longwof, 10 * TRIALS),
    "lm-eval": Row(lm_eval, is_peer=True),
    "promptfoo": Row(promptfoo, is_peer=True),
    "inspect": Row(inspect_ai, is_peer=True),
    "longwof-humaneval": Row(longwof_humaneval, PROGRAMS, replies=canonical_replies),
    "inspect-humaneval": Row(
        inspect_humaneval, PROGRAMS, True, replies=canonical_replies, audit=inspect_scored_all
    ),
}


@contextmanager
def scripted_server(*options: object) -> Iterator[str]:
    command = [sys.executable, SHARED / "tools/model_server.py", *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


def answered(url: str) -> int:
    with urllib.request.urlopen(url.removesuffix("/v1") + "/stats") as stats:
        return json.load(stats)["answered"]


def timed(command: list, folder: Path) -> tuple[float, float, float]:
    """Return a command's seconds, seconds of CPU, and the peak megabytes of its largest process."""
    env = {n: v for n, v in os.environ.items() if n != "PYTHONDONTWRITEBYTECODE"} | QUIET
    with (folder / "log").open("w") as log:
        start = time.monotonic()
        process = subprocess.Popen(map(str, command), cwd=folder, env=env, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - start
    if status:
        sys.exit(f"{command[0]} failed:\n{(folder / 'log').read_text()[-3000:]}")
    return seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def measure(row: Row, peers: Path | None) -> tuple[float, float, float]:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        replies = stack.enter_context(tempfile.NamedTemporaryFile("w", buffering=1))
        replies.writelines(json.dumps(reply) + "\n" for reply in row.replies())
        url = stack.enter_context(scripted_server("--latency", LATENCY, "--replies", replies.name))
        setting = Setting(Path(folder), url, peers, row.trials)
        command = row.workload(setting)
        figures = timed(command, Path(folder))
        if row.is_resumed:
            figures = timed(command, Path(folder))
        if answered(url) != row.trials:
            sys.exit(f"{command[0]} made {answered(url)} requests, not {row.trials}")
        if row.audit:
            row.audit(setting)
        return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", help=f"some of: {', '.join(ROWS)}")
    parser.add_argument("--peers", type=lambda text: Path(text).resolve(), metavar="FOLDER")
    parser.add_argument("--rounds", type=int, default=3, help="the median of so many runs")
    options = parser.parse_args()
    print("| row | seconds | times the floor | CPU seconds | peak MB |\n|---|---|---|---|---|")
    for name in options.rows or [n for n, row in ROWS.items() if options.peers or not row.is_peer]:
        row = ROWS[name]
        rounds = [measure(row, options.peers) for _ in range(options.rounds)]
        seconds, cpu, megabytes = map(statistics.median, zip(*rounds, strict=True))
        floor = math.ceil(row.trials / IN_FLIGHT) * LATENCY
        cells = f"{seconds:.1f} | {seconds / floor:.2f} | {cpu:.1f} | {megabytes:.0f}"
        print(f"| {name} | {cells} |", flush=True)


if __name__ == "__main__":
    main()

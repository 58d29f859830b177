"""Time the report of a run as large as the study's: 778 tasks, 7 models, 3 conditions.

    python benchmarks/large_report.py FOLDER

The run is simulated, and says nothing of any model. Needs playwright, and chromium on PATH.
"""

import random
import shutil
import statistics
import subprocess
import sys
import sysconfig
import time
from itertools import product
from pathlib import Path

from pytest_longwof.core.records import Check, GuidanceOrigin, Reply, Result, Tokens, Trial
from pytest_longwof.runs.writer import RunWriter

TRACKS = ("code_generation", "agent_env_synth", "math_reasoning", "rule_following")
CONDITIONS = {"no_context": (0.0, 0), "with_skill": (0.1, 1400), "with_gene": (0.14, 350)}
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
TIMED = """
import sys, time
from pathlib import Path
from pytest_longwof.analysis.report import analyse
from pytest_longwof.runs.folder import RunFolder
import msgspec
results = list(RunFolder(Path(sys.argv[1])).results.values())
results += [msgspec.structs.replace(r, trial=msgspec.structs.replace(r.trial, repeat=1))
            for r in results[:6662]]
if sys.argv[2] == "one":
    results = [r for r in results if r.trial.model == "simulated-0" and not r.trial.repeat]
start = time.process_time()
msgspec.json.format(msgspec.json.encode(analyse(results)))
print(f"report.json of {len(results):,} trials: {time.process_time() - start:.2f} s of CPU")
"""


def write_run(path, tasks=778, models=7, prompt_chars=6000, reply_chars=3000):
    """Prompts and replies are slices of Python's own source, which compresses as code does."""
    rng = random.Random(0)
    sources = sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))[:60]
    text = "".join(source.read_text("utf-8") for source in sources)

    def excerpt(size):
        start = rng.randrange(len(text) - size)
        return text[start : start + size]

    folder = RunWriter(path, {})
    for number in range(tasks):
        task, ease, spec = f"task_{number:03}", rng.uniform(-0.2, 0.4), excerpt(prompt_chars)
        source = "evolved" if number % 3 == 0 else "reference"
        origins = {
            "with_skill": GuidanceOrigin("skill", (task,), "family"),
            "with_gene": GuidanceOrigin("gene", (task,), "family", "sim", source, 2, 6000, 0.05),
        }
        prompts = {name: excerpt(4 * size) + spec for name, (_, size) in CONDITIONS.items()}
        for model, (condition, (help_, size)) in product(range(models), CONDITIONS.items()):
            trial = Trial(task, f"simulated-{model}", condition)
            outcome = "passed" if rng.random() < ease + help_ + 0.07 * model else "failed"
            tokens = Tokens(1500 + size, rng.randrange(500, 1000) + 150 * model)
            folder.add_reply(str(trial), trial, prompts[condition], Reply(excerpt(reply_chars)))
            said = None if outcome == "passed" else "assert 12.5 == 13.0"
            checks = [Check(f"test_case_{n}", "passed") for n in range(7)]
            result = Result(
                trial,
                task,
                TRACKS[number % 4],
                outcome,
                said,
                (*checks, Check("test_edges", outcome, said)),
                checks_total=8,
                reply=str(trial),
                prompt=folder.add_blob(prompts[condition].encode()),
                tokens=tokens,
                cost_usd=tokens.total * 4e-6,
                guidance=origins.get(condition),
            )
            folder.add_results([result])
    folder.close()


def open_seconds(page_file, times=5):
    """Return the seconds of each step, by its name."""
    from playwright.sync_api import sync_playwright

    painted = "() => new Promise((r) => requestAnimationFrame(() => r(performance.now())))"
    draws, opens, work, clicks = [], [], [], []

    def cpu_seconds():
        """Of all the browser's processes. Unlike the clock, this holds on a busy machine."""
        return sum(
            each["cpuTime"] for each in tools.send("SystemInfo.getProcessInfo")["processInfo"]
        )

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        tools = browser.new_browser_cdp_session()
        for _ in range(times):
            page = browser.new_page()
            page.wait_for_timeout(1000)  # starting a tab is not the page's work
            before = cpu_seconds()
            page.goto(page_file.resolve().as_uri(), wait_until="commit")
            page.wait_for_selector("#grid button")
            draws.append(page.evaluate(painted) / 1000)
            page.wait_for_load_state()
            opens.append(page.evaluate(painted) / 1000)
            work.append(cpu_seconds() - before)
            start = time.perf_counter()
            page.click("#grid button")
            page.wait_for_selector("#trial[open] pre")
            clicks.append(time.perf_counter() - start)
            page.close()
    return {
        "charts and grid drawn": draws,
        "all loaded": opens,
        "all loaded, by CPU,": work,
        "a trial shown": clicks,
    }


def main(folder):
    run, page = folder / "run", folder / "report.html"
    if not run.exists():
        write_run(run)
    for models in ("one", "all"):
        subprocess.run([sys.executable, "-c", TIMED, run, models], check=True)
    start = time.perf_counter()
    longwof = Path(sys.executable).with_name("longwof")
    subprocess.run([longwof, "report", run, "--html", page], check=True, stdout=subprocess.DEVNULL)
    print(f"page: {page.stat().st_size / 1e6:.1f} MB, in {time.perf_counter() - start:.1f} s")
    for what, seconds in open_seconds(page).items():
        print(f"{what} in {statistics.median(seconds):.2f} s (median; at most {max(seconds):.2f})")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Time what the plugin adds to a plain pytest run that asks for no task."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 40


def seconds(folder: str, *options: str) -> float:
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    start = time.perf_counter()
    command = [sys.executable, "-m", "pytest", "-q", *options]
    subprocess.run(command, cwd=folder, env=env, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "test_plain.py").write_text("def test_plain(): pass")
        pairs = [(seconds(folder), seconds(folder, "-p", "no:longwof")) for _ in range(ROUNDS)]
    added = statistics.median(with_it - without for with_it, without in pairs)
    whole = statistics.median(without for _, without in pairs)
    print(f"{1000 * added:.0f} ms added to {1000 * whole:.0f} ms (medians of {ROUNDS} pairs)")


if __name__ == "__main__":
    main()

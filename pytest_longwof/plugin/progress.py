"""The line that shows how far a run is."""

import threading
import time
from collections.abc import Callable
from datetime import timedelta
from itertools import islice

from pytest_longwof.analysis.summary import known_sum
from pytest_longwof.analysis.table import dollars, whole
from pytest_longwof.runs.run import Run


class Progress:
    """Shows itself from a thread of its own, as the main one may wait minutes for a reply."""

    def __init__(self, run: Run, show: Callable[[str], None], seconds: float) -> None:
        self._run = run
        self._started = time.monotonic()
        self._done = self._passed = 0
        self._tokens: int | None = None
        self._cost: float | None = None
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._tick, args=(show, seconds), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        self._thread.join()

    def line(self) -> str:
        run = self._run
        news = list(islice(run.results.values(), self._done, None))
        self._done += len(news)
        self._passed += sum(result.outcome == "passed" for result in news)
        self._tokens = known_sum([self._tokens, *(result.tokens.total for result in news)])
        self._cost = known_sum([self._cost, *(result.cost_usd for result in news)])
        parts = [f"{self._done:,}/{len(run.entries):,} done", f"{self._passed:,} passed"]
        parts += [f"{whole(self._tokens)} tokens"] * (self._tokens is not None)
        parts += [dollars(self._cost)] * (self._cost is not None)
        # Stored replies are checked at once, so the slower of buying and checking tells the time.
        share = self._done / max(len(run.entries), 1)
        if run.calls and not run.dispatcher.stopped:
            share = min(share, run.dispatcher.bought / run.calls)
        if 0 < share < 1:
            left = (time.monotonic() - self._started) * (1 - share) / share
            parts.append(f"{timedelta(seconds=round(left))} left")
        return f"longwof: {', '.join(parts)}"

    def _tick(self, show: Callable[[str], None], seconds: float) -> None:
        while not self._stop.wait(seconds):
            show(self.line())

"""Keep one model's requests in flight to what its provider takes."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Throttle:
    """Halves the limit on a 429, and adds one for each full round of answers."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._limit = float(most)
        self._in_flight = 0
        self._paused_until = 0.0
        self._halved_at = 0.0
        self._changed = asyncio.Condition()
        self.answers = 0
        self.given_up = 0
        """Trials in a row that used up their retries."""

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[float]:
        """Wait for leave to send, and give the time at which it came."""
        async with self._changed:
            while True:
                await self._changed.wait_for(lambda: self._in_flight < int(self._limit))
                if (pause := self._paused_until - time.monotonic()) <= 0:
                    break
                self._changed.release()
                try:
                    await asyncio.sleep(pause)
                finally:
                    await self._changed.acquire()
            self._in_flight += 1
        try:
            yield time.monotonic()
        finally:
            self._in_flight -= 1
            async with self._changed:
                self._changed.notify(max(0, int(self._limit) - self._in_flight))

    def answered(self) -> None:
        self.answers += 1
        self.given_up = 0
        self._limit = min(self._most, self._limit + 1 / self._limit)

    def refused(self, sent_at: float, wait: float) -> None:
        self._paused_until = max(self._paused_until, time.monotonic() + wait)
        if sent_at >= self._halved_at:  # the refusals of one burst are one signal
            self._limit = max(1.0, self._limit / 2)
            self._halved_at = time.monotonic()

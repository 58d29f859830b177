"""One agent's log in the run folder: give back what is stored, and store the rest as it happens."""

from collections.abc import Awaitable, Callable
from functools import partial

from msgspec.structs import replace

from pytest_longwof.models.agents.agent import off_loop
from pytest_longwof.models.agents.events import Effect, Turn
from pytest_longwof.models.model import StopRunError
from pytest_longwof.runs.orders import Order
from pytest_longwof.runs.steps import StoredEvent
from pytest_longwof.runs.writer import RunWriter, cannot_write

Send = Callable[[], Awaitable[Turn]]
Buy = Callable[[Send, Callable[[Turn], None]], Awaitable[Turn]]
"""Makes a call, and hands its answer to the second function before anything can interrupt."""


class Logbook:
    def __init__(self, order: Order, folder: RunWriter, buy: Buy) -> None:
        self._order, self._folder, self._buy = order, folder, buy
        self._next = 0

    async def turn(self, send: Send) -> Turn:
        stored = self._stored()
        if stored and isinstance(stored.event, Turn):
            turn = stored.event
        else:
            turn = await self._buy(send, self._keep)
        self._next += 1
        return turn

    async def effect(self, act: Callable[[], Effect]) -> Effect:
        effect = await off_loop(partial(self._effect, act))
        self._next += 1
        return effect

    def _effect(self, act: Callable[[], Effect]) -> Effect:
        stored = self._stored()
        if stored and isinstance(stored.event, Effect):
            written = {name: self._folder.blob(blob) for name, blob in stored.files.items()}
            return replace(stored.event, written=written)
        self._keep(effect := act())
        return effect

    def _stored(self) -> StoredEvent | None:
        steps, key = self._folder.steps, self._order.key
        return steps.event(key, self._next) if self._next < steps.count(key) else None

    def _keep(self, event: Turn | Effect) -> None:
        folder, order, blobs = self._folder, self._order, {}
        try:
            if isinstance(event, Effect):
                blobs = {name: folder.add_blob(data) for name, data in event.written.items()}
                event = replace(event, written={})
            folder.steps.add(StoredEvent(order.key, order.request.trial, self._next, event, blobs))
        except OSError as error:
            raise StopRunError(cannot_write(folder.path, error)) from None

"""Both ends of the channel between xdist's workers and the controller.

Workers send what they selected and ask for replies, so they need no key and no shared disk.
"""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
import pytest

from pytest_longwof.core.errors import LongwofError
from pytest_longwof.core.records import Trial
from pytest_longwof.plugin.link import Selection
from pytest_longwof.runs.plan import Entry
from pytest_longwof.runs.run import Handover
from pytest_longwof.tasks.loading import load_task
from pytest_longwof.tasks.task import Task

if TYPE_CHECKING:
    from pytest_longwof.plugin.controller import Controller

_KEY = "longwof"


class _Selected(msgspec.Struct, frozen=True):
    """A Selection on the wire. Paths count from the task root, which each checkout has."""

    paths: dict[str, str]
    hashes: dict[str, str]
    entries: list[tuple[Trial, int, int, str | None]]
    error: str | None
    is_broken: bool


def _hash(task: Task) -> str:
    return task.spec_hash + task.verifier_hash


class ControllerLink:
    """A worker's end."""

    def __init__(self, workerinput: dict[str, Any], root: Path) -> None:
        self._selections, self._replies, self._is_remote = workerinput[_KEY]
        self._root = root

    def select(self, selection: Selection) -> None:
        tasks = {entry.task.id: entry.task for entry in selection.entries}
        root = self._root
        selected = _Selected(
            {
                name: (
                    t.path.relative_to(root) if t.path.is_relative_to(root) else t.path
                ).as_posix()
                for name, t in tasks.items()
            },
            {name: _hash(task) for name, task in tasks.items() if self._is_remote},
            [(e.trial, e.checks_selected, e.checks_total, e.unscored) for e in selection.entries],
            selection.error,
            selection.is_broken,
        )
        self._selections.send(msgspec.msgpack.encode(selected))

    def hand_over(self, trial: Trial) -> Handover:
        self._replies.send(msgspec.msgpack.encode(trial))
        return msgspec.msgpack.decode(self._replies.receive(), type=Handover)


class Workers:
    """The controller's end."""

    def __init__(self, controller: "Controller", root: Path) -> None:
        self._controller = controller
        self._load = cache(lambda path: load_task(root / path))
        self._selections: dict[Any, Any] = {}
        self._is_started = False
        # Not execnet's thread, which must not block, nor the dispatcher's, which must not parse.
        self._sender = ThreadPoolExecutor(1, "longwof-handover")

    def pytest_xdist_setupnodes(self, config: pytest.Config) -> None:
        secrets = self._controller.settings.secrets
        secrets.withhold()
        config.add_cleanup(secrets.restore)
        config.add_cleanup(self._sender.shutdown)

    def pytest_configure_node(self, node: Any) -> None:
        selections, replies = node.gateway.newchannel(), node.gateway.newchannel()
        spec = node.gateway.spec
        node.workerinput[_KEY] = (selections, replies, bool(not spec.popen or spec.chdir))
        self._selections[node] = selections
        replies.setcallback(lambda asked: self._on_ask(replies, asked))

    def pytest_xdist_node_collection_finished(self, node: Any) -> None:
        selected = msgspec.msgpack.decode(self._selections.pop(node).receive(), type=_Selected)
        try:
            tasks = {name: self._load(path) for name, path in selected.paths.items()}
            for name, their_hash in selected.hashes.items():
                if their_hash != _hash(tasks[name]):
                    raise LongwofError(
                        f"{tasks[name].path}: worker {node.gateway.id} has another version of "
                        "this task. Bring all checkouts to the same commit."
                    )
        except LongwofError as error:
            raise pytest.UsageError(str(error)) from None
        entries = [Entry(e[0], tasks[e[0].task], *e[1:]) for e in selected.entries]
        self._controller.select(Selection(entries, selected.error, selected.is_broken))
        if not self._is_started:  # xdist itself sees to it that all workers collect the same
            self._is_started = True
            self._controller.start()

    def _on_ask(self, channel: Any, asked: bytes) -> None:
        trial = msgspec.msgpack.decode(asked, type=Trial)
        arrival = self._controller.run.reply_arrives(trial)
        arrival.add_done_callback(lambda _: self._sender.submit(self._send, channel, trial))

    def _send(self, channel: Any, trial: Trial) -> None:
        try:
            handover = self._controller.hand_over(trial)
        except Exception as error:  # the worker would wait for ever
            handover = Handover(unscored=f"the reply could not be handed over: {error!r}")
        with suppress(OSError):  # the worker is gone
            channel.send(msgspec.msgpack.encode(handover))

"""What is stored of an agent's work as it goes: enough to take it up again at any point."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, Protocol

import msgspec
from msgspec import Struct

from pytest_longwof.core.records import Action, Reply, Step, Tokens
from pytest_longwof.models.agents.messages import Call
from pytest_longwof.sandbox.protocol import Tree


class Turn(Struct, frozen=True, tag="turn"):
    """One call to the model."""

    reply: Reply
    message: dict[str, Any]
    """As it is sent back."""
    calls: list[Call]
    counted: Tokens
    """What limits and budgets count: the reported tokens, or else an estimate."""
    seconds: float


class Effect(Struct, frozen=True, omit_defaults=True, tag="effect"):
    """What came of one tool call."""

    output: str
    seconds: float = 0.0
    written: dict[str, bytes] = {}
    removed: tuple[str, ...] = ()
    shape: Tree | None = None
    """All of the workspace but its files' content, where that changed."""

    @classmethod
    def between(cls, before: Tree, after: Tree, output: str, seconds: float) -> "Effect":
        written = {n: data for n, data in after.files.items() if before.files.get(n) != data}
        removed = tuple(name for name in before.files if name not in after.files)
        shape = replace(after, files={})
        is_same = shape == replace(before, files={})
        return cls(output, seconds, written, removed, None if is_same else shape)

    def applied(self, tree: Tree) -> Tree:
        removed = set(self.removed)
        kept = {name: data for name, data in tree.files.items() if name not in removed}
        return replace(self.shape or tree, files=kept | self.written)


class Log(Protocol):
    """One trial's events in order. A stored one is given back, and its work is not done again."""

    async def turn(self, send: Callable[[], Awaitable[Turn]]) -> Turn:
        """`send` makes one attempt, under the run's retries, rate limit and budget."""

    async def effect(self, act: Callable[[], Effect]) -> Effect:
        """`act` may block."""


def steps_of(events: Iterable[Turn | Effect]) -> tuple[Step, ...]:
    """Each turn is followed by the effects of its calls, or of the first few."""
    grouped: list[tuple[Turn, list[Effect]]] = []
    for event in events:
        if isinstance(event, Turn):
            grouped.append((event, []))
        else:
            grouped[-1][1].append(event)
    return tuple(_step(turn, effects) for turn, effects in grouped)


def _step(turn: Turn, effects: Sequence[Effect]) -> Step:
    outputs = [effect.output for effect in effects] + [None] * len(turn.calls)
    actions = (Action(c.tool, c.arguments, o) for c, o in zip(turn.calls, outputs, strict=False))
    seconds = round(turn.seconds + sum(effect.seconds for effect in effects), 3)
    reply = turn.reply
    return Step(reply.text, tuple(actions), reply.tokens, reply.cost_usd, seconds)


def summed(tokens: Sequence[Tokens]) -> Tokens:
    """A total needs every call's count, while providers name thinking only where there was any."""
    if any(each.total is None for each in tokens):
        return Tokens()
    columns = zip(*map(msgspec.structs.astuple, tokens), strict=True)
    known = ([n for n in column if n is not None] for column in columns)
    return Tokens(*(sum(column) if column else None for column in known))

"""Write an agent's steps as text, for people and for the model that learns from them."""

import json
from collections.abc import Sequence

from pytest_longwof.core.records import Action, Step

_LEAST_CHARS = 80


def step_text(step: Step, most: int | None = None) -> str:
    """`most` is the room for each text in it."""
    parts = [clip(step.text.strip(), most), *(_action(action, most) for action in step.actions)]
    return "\n\n".join(filter(None, parts))


def trajectory_text(steps: Sequence[Step], room: int) -> str:
    """Shorten the longest texts first, so that every step stays in sight."""
    most = room
    while True:
        text = "\n\n".join(f"## Step {n}\n\n{step_text(s, most)}" for n, s in enumerate(steps, 1))
        if len(text) <= room or most <= _LEAST_CHARS:
            return clip(text, room)
        most //= 2


def clip(text: str, most: int | None) -> str:
    """Keep both ends: the first error, and the summary."""
    if most is None or len(text) <= most:
        return text
    half = most // 2
    return f"{text[:half]}\n[{len(text) - 2 * half:,} characters left out]\n{text[-half:]}"


def _action(action: Action, most: int | None) -> str:
    lines = [f"> {action.tool}"]
    for name, value in action.arguments.items():
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        start = "\n" if "\n" in text else " "
        lines.append(f"{name}:{start}{clip(text.rstrip(), most)}")
    output = "[not carried out]" if action.output is None else action.output.rstrip()
    return "\n".join([*lines, f"< {clip(output, most)}"])

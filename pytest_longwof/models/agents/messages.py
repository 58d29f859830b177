"""Make a model's message fit to store and to send back, and read its tool calls."""

import json
import re
from typing import Any

from msgspec import Struct

from pytest_longwof.core import parsing
from pytest_longwof.core.errors import LongwofError
from pytest_longwof.core.secrets import Secrets
from pytest_longwof.core.text import one_line, storable

Json = dict[str, Any]

# Providers refuse the next request, or the model loses its thread, unless these come back as sent.
_THINKING = ("thinking_blocks", "reasoning_content", "reasoning", "reasoning_details")
_LITELLM_THINKING = ("reasoning_items", "provider_specific_fields")
_SIGNATURES = ("extra_content", "provider_specific_fields")


class Call(Struct, frozen=True, omit_defaults=True):
    id: str
    tool: str
    arguments: Json
    flaw: str | None = None
    """Why the arguments could not be read."""


def read_message(message: Json, text: str, step: int, secrets: Secrets) -> tuple[Json, list[Call]]:
    """Return the message to send back, and its calls.

    Providers refuse a history with the very faults that their models make: broken JSON, odd names,
    missing or repeated ids, an empty turn. So what goes back is mended, and the model is told.
    """
    message = _clean(message, secrets)
    back: Json = {"role": "assistant", "content": text if text.strip() else None}
    back |= {name: message[name] for name in _THINKING + _LITELLM_THINKING if _has(message, name)}
    listed = message.get("tool_calls") or []
    calls: list[Call] = []
    for place, raw in enumerate(listed if isinstance(listed, list) else [listed]):
        raw = raw if isinstance(raw, dict) else {}
        call = _call(raw, secrets)
        if not call.id or any(call.id == earlier.id for earlier in calls):
            # Nine letters and digits, the only form that Mistral takes.
            call = Call(f"s{step:04}c{place:03}", call.tool, call.arguments, call.flaw)
        calls.append(call)
        function = {"name": call.tool, "arguments": json.dumps(call.arguments, ensure_ascii=False)}
        signed = {name: raw[name] for name in _SIGNATURES if _has(raw, name)}
        mended = {"id": call.id, "type": "function", "function": function, **signed}
        back.setdefault("tool_calls", []).append(mended)
    if not calls and not back["content"]:
        back["content"] = "(no reply)"
    return back, calls


def _has(holder: Json, name: str) -> bool:
    value = holder.get(name)
    return any(value.values()) if isinstance(value, dict) else bool(value)


def _call(raw: Json, secrets: Secrets) -> Call:
    function = raw["function"] if isinstance(raw.get("function"), dict) else raw
    # Such as `functions.shell`, or a chat template's marks after the name.
    words = re.findall(r"[\w-]+", str(function.get("name") or "").partition("<")[0], re.A)
    name, call_id = words[-1][:64] if words else "unnamed", str(raw.get("id") or "")
    arguments = function.get("arguments") or {}
    try:
        for _ in range(2):  # some models encode their arguments twice
            if isinstance(arguments, str):
                arguments = parsing.parse_json(arguments.strip() or "{}", "the arguments")
        if not isinstance(arguments, dict):
            raise LongwofError("the arguments are not a JSON object.")
    except LongwofError as error:
        sent = one_line(str(function.get("arguments")))
        return Call(call_id, name, {}, f"{error} You sent: {sent}")
    return Call(call_id, name, _clean(arguments, secrets))


def _clean(value: Json, secrets: Secrets) -> Json:
    """JSON can carry half a surrogate pair, NaN and huge numbers, which could not be stored."""
    text = secrets.scrub(storable(json.dumps(value, ensure_ascii=False)))
    cleaned: Json = json.loads(
        text,
        parse_constant=str,
        parse_int=lambda digits: int(digits) if len(digits) < 19 else digits,
    )
    return cleaned

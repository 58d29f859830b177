"""What tokens cost."""

import importlib.util
from functools import cache
from pathlib import Path

import msgspec

from pytest_longwof.core.records import Tokens
from pytest_longwof.core.settings import Price

_MILLION = 1_000_000


def cost(tokens: Tokens, price: Price | None) -> float | None:
    if price is None or tokens.input is None or tokens.output is None:
        return None
    cached = min(tokens.cached or 0, tokens.input)
    dollars = (
        (tokens.input - cached) * price.input
        + cached * (price.input if price.cached is None else price.cached)
        + (tokens.output + (tokens.thinking or 0)) * price.output
    )
    return dollars / _MILLION


@cache
def listed_price(model: str) -> Price | None:
    """Look a model up in the list that litellm ships, without the seconds that its import takes."""
    spec = importlib.util.find_spec("litellm")
    if spec is None or spec.origin is None:
        return None
    path = Path(spec.origin).with_name("model_prices_and_context_window_backup.json")
    if not path.is_file():
        return None
    listed = msgspec.json.decode(path.read_bytes(), type=dict[str, msgspec.Raw])
    provider, _, bare = model.partition("/")
    entry = msgspec.json.decode(listed.get(model) or listed.get(bare) or b"{}")
    if model not in listed and not str(entry.get("litellm_provider")).startswith(provider):
        return None
    fields = ("input_cost_per_token", "output_cost_per_token", "cache_read_input_token_cost")
    read, written, cached = (entry.get(field) for field in fields)
    if read is None or written is None:
        return None
    return Price(read * _MILLION, written * _MILLION, None if cached is None else cached * _MILLION)

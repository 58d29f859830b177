"""Read a cell as a number: bare, or as a spreadsheet shows money, a percentage or a loss."""

import re
from dataclasses import dataclass

_SPACES = "[ \u00a0\u202f'’]"
_SIGNS = str.maketrans("−–％￥\u00a0\u2009\u202f", "--%¥   ")
# Those that a reply may put before its number, so that the cell's own unit passes there.
_CURRENCY = r"(?:US|[ACR])?[$€£¥₹]|USD|EUR|GBP|Rs\.?"
_UNIT = re.compile(rf"^([-+(]?) *({_CURRENCY}) *|(?<! ) *({_CURRENCY}|%) *(\)?)$")


@dataclass(frozen=True)
class Amount:
    number: str
    """In its plain form. As in a reply, a unit is dropped and not converted."""
    unit: str = ""
    is_bracketed: bool = False


def as_amount(value: str, decimal: str) -> Amount | None:
    text, unit = value.translate(_SIGNS), ""
    if found := _UNIT.search(text):
        unit = found[2] or found[3]
        text = f"{found[1] or ''}{text[: found.start()]}{text[found.end() :]}{found[4] or ''}"
    if text == "-" and unit not in ("", "%"):  # how the accounting format shows nothing
        return Amount("0", unit)
    if is_bracketed := text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1].strip()}"
    number = as_number(re.sub(r"^- +", "-", text), decimal)
    return Amount(number, unit, is_bracketed) if number else None


def as_number(value: str, decimal: str) -> str | None:
    """Return a number in its plain form. With a leading zero, as in 007, it is a code."""
    sign, grouping = (r"\.", ",") if decimal == "point" else (",", r"\.")
    whole = rf"0|[1-9]\d*|[1-9]\d{{0,2}}(?:(?:{grouping}|{_SPACES})\d{{3}})+|(?={sign}\d)"
    found = re.fullmatch(rf"([-−+]?)({whole})(?:{sign}(\d+))?([eE][-+]?\d+)?", value, re.A)
    if not found:
        return None
    digits = re.sub(r"\D", "", found[2]) or "0"
    minus = "-" if found[1] in ("-", "−") else ""
    return minus + digits + (f".{found[3]}" if found[3] else "") + (found[4] or "")

"""Write the Markdown that every format is read into."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

_AMOUNT = re.compile(r"(?!(?:19|20)\d\d$)[-($€£]*+\d[\d,. ]*+[%)]?")  # A year heads a column.


def blocks(parts: Iterable[str]) -> str:
    return "\n\n".join(part.strip("\n") for part in parts if part.strip())


def line(text: str) -> str:
    return " ".join(text.split())


def heading(text: str, level: int) -> str:
    return f"{'#' * min(level, 6)} {line(text)}" if text.strip() else ""


def raised(text: str) -> str:
    """Set a superscript apart, or the note mark of 12.4¹ would make it 12.41."""
    return f"[^{text.strip()}]" if re.fullmatch(r"\s*[\d,*†a-e]{1,5}\s*", text) else text


def table(rows: Iterable[Sequence[str]]) -> str:
    cells = [[line(cell).replace("|", "\\|") for cell in row] for row in rows]
    cells = [row for row in cells if any(row)]
    if not cells:
        return ""
    used = sorted({place for row in cells for place, cell in enumerate(row) if cell})
    # Only the header is padded: one very wide row must not widen all the others.
    head = [cells[0][place] if place < len(cells[0]) else "" for place in used]
    kept = set(used)
    body = ([cell for place, cell in enumerate(row) if place in kept] for row in cells[1:])
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(used), *body])


def grid(rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """Yield a sheet's tables, and the titles and remarks around them."""
    for block in _parted(rows):
        wide = [place for place, row in enumerate(block) if sum(bool(c.strip()) for c in row) > 1]
        start, end = (wide[0], wide[-1] + 1) if wide else (0, 0)
        yield from (line(" ".join(row)) for row in block[:start])
        yield table(block[start:end])
        yield from (line(" ".join(row)) for row in block[end:])


def _parted(rows: Iterable[Sequence[str]]) -> list[list[Sequence[str]]]:
    """Empty rows part tables, unless the next row has amounts where the last one had cells."""

    def filled(row: Sequence[str]) -> list[bool]:
        return [bool(cell.strip()) for cell in row]

    found: list[list[Sequence[str]]] = []
    for is_filled, group in groupby(rows, key=lambda row: any(filled(row))):
        if not is_filled:
            continue
        block = list(group)
        is_alike = found and sum(filled(block[0])) > 1 and filled(block[0]) == filled(found[-1][-1])
        if is_alike and any(map(_AMOUNT.fullmatch, block[0])):
            found[-1] += block
        else:
            found.append(block)
    return found

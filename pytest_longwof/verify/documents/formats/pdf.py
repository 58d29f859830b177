"""Read a PDF: headings by their type, tables by their rules or gaps, and footnotes as they fall."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import pdfplumber

from pytest_longwof.core import limits
from pytest_longwof.verify.documents import bounds, markup

# Distances are in multiples of the size of the type.
_WORD_GAP = 0.15
_CELL_GAP = 1.2
_PARAGRAPH_GAP = 0.6
_HEADING_WORDS = 10
_BULLET = re.compile(r"^(?:[•▪◦●\uf0b7]|\(cid:127\))\s*")


@dataclass
class _Line:
    top: float
    bottom: float
    size: float
    is_bold: bool
    cells: list[str]


def read(path: Path) -> str:
    pages: list[list[_Line]] = []
    notes: list[list[str]] = []
    with pdfplumber.open(path) as pdf:
        bounds.at_most(len(pdf.pages), limits.DOCUMENT_PAGES, "pages")
        for page in pdf.pages:
            pages.append(sorted(_page_lines(page), key=lambda line: line.top))
            notes.append([f"Note: {a['contents']}" for a in page.annots if a.get("contents")])
            page.close()
    sizes: Counter[float] = Counter()
    for line in (line for lines in pages for line in lines if len(line.cells) == 1):
        sizes[line.size] += len(line.cells[0])
    body = max(sizes, key=sizes.__getitem__, default=0)
    larger = sorted((size for size in sizes if size > body * 1.1), reverse=True)
    return markup.blocks(
        part
        for lines, own in zip(pages, notes, strict=True)
        for part in [*(_blocks(lines, larger) if lines else ["[a page with no text]"]), *own]
    )


def _page_lines(page: Any) -> Iterator[_Line]:
    chars = [char for char in page.chars if char["text"].strip()]
    for table in page.find_tables():
        if len(table.rows) < 2 or len(table.columns) < 2:
            continue  # a frame around text
        edges = sorted({box[0] for box in table.cells})
        for row in table.rows:
            band = table.bbox[0], row.bbox[1], table.bbox[2], min(b[3] for b in row.cells if b)
            inside = [char for char in chars if _is_in(char, band)]
            columns: list[list[Any]] = [[] for _ in edges]
            starts = _starts(row, edges, inside)
            for char in inside:
                start = starts[max(bisect(starts, (char["x0"] + char["x1"]) / 2) - 1, 0)]
                columns[edges.index(start)].append(char)
            cells = [" ".join(c for line in _lines(each) for c in line.cells) for each in columns]
            yield _Line(band[1], band[3], 0, False, cells)
        chars = [char for char in chars if not _is_in(char, table.bbox)]
    yield from _lines(chars)


def _starts(row: Any, edges: list[float], chars: list[Any]) -> list[float]:
    """Banded tables rule only every other row. The rest part at the same edges, unless merged."""
    ruled = {box[0] for box in row.cells if box}
    return [x for x in edges if x in ruled or not any(c["x0"] - 1 < x < c["x1"] + 1 for c in chars)]


def _is_in(char: Any, box: Any) -> bool:
    x, y = (char["x0"] + char["x1"]) / 2, (char["top"] + char["bottom"]) / 2
    return bool(box[0] <= x < box[2] and box[1] <= y < box[3])


def _lines(chars: list[Any]) -> Iterator[_Line]:
    """Characters share a line while they overlap in height, which keeps a superscript in its."""
    lines: list[list[Any]] = []
    bottom = float("-inf")
    for char in sorted(chars, key=lambda char: char["top"]):
        if char["top"] > bottom - 0.25 * char["size"]:
            lines.append([])
            bottom = char["bottom"]
        lines[-1].append(char)
    for line in lines:
        yield _line(sorted(line, key=lambda char: char["x0"]))


def _line(chars: list[Any]) -> _Line:
    size = Counter(round(char["size"], 1) for char in chars).most_common(1)[0][0]
    bottom = max(char["bottom"] for char in chars)
    gaps = [0, *(char["x0"] - before["x1"] for before, char in pairwise(chars))]
    text = ""
    for is_raised, run in groupby(
        zip(gaps, chars, strict=True), key=lambda pair: pair[1]["bottom"] < bottom - 0.3 * size
    ):
        piece = "".join(
            ("\t" if gap > _CELL_GAP * size else " " * (gap > _WORD_GAP * size)) + char["text"]
            for gap, char in run
        )
        text += markup.raised(piece) if is_raised else piece
    text = re.sub(r"^(\d[\d.]*[.)])\t(?=[^\t]*$)", r"\1 ", _BULLET.sub("- ", text))
    is_bold = all("bold" in char["fontname"].lower() for char in chars)
    return _Line(min(char["top"] for char in chars), bottom, size, is_bold, text.split("\t"))


def _blocks(lines: list[_Line], larger: list[float]) -> Iterator[str]:
    groups = [[lines[0]]]
    for before, line in pairwise(lines):
        if _goes_on(before, line):
            groups[-1].append(line)
        else:
            groups.append([line])
    for group in groups:
        first, text = group[0], " ".join(cell for line in group for cell in line.cells)
        if len(first.cells) > 1 and len(group) > 1:
            yield markup.table(line.cells for line in group)
        elif first.size in larger:
            yield markup.heading(text, larger.index(first.size) + 1)
        else:
            yield f"**{text}**" if first.is_bold and len(text.split()) <= _HEADING_WORDS else text


def _goes_on(before: _Line, line: _Line) -> bool:
    gap = line.top - before.bottom
    if len(before.cells) > 1 or len(line.cells) > 1:
        return min(len(before.cells), len(line.cells)) > 1 and gap <= 2 * line.size + 1
    is_item = re.match(r"- |\[\^|\d{1,2}[.)] |[A-Z][^.:,]{0,40}: ", line.cells[0])
    is_alike = (before.size, before.is_bold) == (line.size, line.is_bold)
    return is_alike and not is_item and gap < _PARAGRAPH_GAP * line.size

"""Read a deck: each slide under its title, with tables, chart data and speaker notes."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pptx
from pptx.shapes.group import GroupShape

from pytest_longwof.core import limits
from pytest_longwof.verify.documents import bounds, markup

_A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"


def read(path: Path) -> str:
    slides = pptx.Presentation(str(path)).slides
    bounds.at_most(len(slides), limits.DOCUMENT_PAGES, "slides")
    return markup.blocks(part for n, slide in enumerate(slides, 1) for part in _slide(slide, n))


def _slide(slide: Any, number: int) -> Iterator[str]:
    shapes = list(_in_reading_order(slide.shapes))
    # Decks that programs make often have plain text boxes only; the topmost is then the title.
    worded = (shape for shape in shapes if shape.has_text_frame and shape.text_frame.text.strip())
    title = slide.shapes.title or next(worded, None)
    first, *rest = (title and list(_paragraphs(title.text_frame))) or [""]
    hidden = " (hidden)" if slide.element.get("show") in ("0", "false") else ""
    yield markup.heading(f"Slide {number}{hidden}: {first}", 2)
    yield from rest
    for shape in shapes:
        if shape.has_text_frame and shape != title:
            yield from _paragraphs(shape.text_frame)
        elif getattr(shape, "has_table", False):
            rows = shape.table.rows
            yield markup.table([" ".join(_paragraphs(c.text_frame)) for c in r.cells] for r in rows)
        elif getattr(shape, "has_chart", False):
            yield from _chart(shape.chart)
    if slide.has_notes_slide and (frame := slide.notes_slide.notes_text_frame) is not None:
        notes = markup.line(" ".join(_paragraphs(frame)))
        yield notes and f"Speaker notes: {notes}"


def _in_reading_order(shapes: Any) -> Iterator[Any]:
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        if isinstance(shape, GroupShape):
            yield from _in_reading_order(shape.shapes)
        else:
            yield shape


def _paragraphs(frame: Any) -> Iterator[str]:
    for paragraph in frame.paragraphs:
        # `runs` would leave out line breaks and fields, and so join two numbers into one.
        pieces = paragraph._element.iterchildren(f"{_A}r", f"{_A}br", f"{_A}fld")
        yield from filter(None, map(markup.line, "".join(map(_piece, pieces)).split("\n")))


def _piece(element: Any) -> str:
    text, style = element.findtext(f"{_A}t", "\n"), element.find(f"{_A}rPr")
    is_raised = style is not None and style.get("baseline", "0")[:1] not in "0-"
    return markup.raised(text) if is_raised else str(text)


def _chart(chart: Any) -> Iterator[str]:
    title = chart.chart_title.text_frame.text if chart.has_title else ""
    yield f"Chart: {markup.line(title)}"
    try:
        for plot in chart.plots:
            rows = [
                [series.name, *("" if v is None else f"{v:.12g}" for v in series.values)]
                for series in plot.series
            ]
            yield markup.table([["Series", *map(str, plot.categories)], *rows])
    except (ValueError, NotImplementedError):
        yield "[the data of this kind of chart is not read]"

"""Read a Word file: body, text boxes, notes, comments, headers and footers."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import docx
from docx.oxml.parser import parse_xml

from pytest_longwof.verify.documents import markup

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
# Struck-out changes, properties, and a text box's second copy for old programs.
_UNSEEN = {f"{_W}{name}" for name in ("del", "moveFrom", "pPr", "rPr")} | {_FALLBACK}
_SIGNS = {f"{_W}tab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_NOTES = {"footnote": "", "endnote": "e", "comment": "c"}
_MARKS = {f"{_W}{kind}Reference": prefix for kind, prefix in _NOTES.items()}
_HEADING_WORDS = 10


def read(path: Path) -> str:
    document = docx.Document(str(path))
    parts: dict[str, list[Any]] = {}
    for link in document.part.rels.values():
        kind = link.reltype.rpartition("/")[2].removesuffix("s")
        if not link.is_external and kind in (*_NOTES, "header", "footer", "style"):
            parts.setdefault(kind, []).append(parse_xml(link.target_part.blob))
    links = {key: link.target_ref for key, link in document.part.rels.items() if link.is_external}
    reader = _Reader(parts.get("style", []), links)
    found = list(reader.blocks(document.element.body))
    for kind, prefix in _NOTES.items():
        for note in (note for part in parts.get(kind, []) for note in part):
            if text := reader.flat(note):
                found.append(f"[^{prefix}{note.get(f'{_W}id')}]: {text}")
    for kind in ("header", "footer"):
        texts = dict.fromkeys(map(reader.flat, parts.get(kind, [])))
        found += (f"[^{kind}]: {text}" for text in texts if text)
    return markup.blocks(found)


def _value(element: Any, path: str) -> str | None:
    """Return a property's value, "1" for one that is merely present, or None."""
    found = element.find("/".join(_W + name for name in path.split("/")))
    return None if found is None else str(found.get(f"{_W}val", "1"))


def _is_on(run: Any, name: str) -> bool:
    return _value(run, f"rPr/{name}") in ("1", "true", "on")


def _within(element: Any, *names: str) -> Iterator[Any]:
    """Yield the nearest descendants of these names, through content controls and the like."""
    for child in element:
        if str(child.tag).removeprefix(_W) in names:
            yield child
        elif child.tag not in _UNSEEN:
            yield from _within(child, *names)


class _Reader:
    def __init__(self, styles: list[Any], links: dict[str, str]) -> None:
        self._styles = {style.get(f"{_W}styleId"): style for part in styles for style in part}
        self._links = links

    def blocks(self, parent: Any) -> Iterator[str]:
        for element in _within(parent, "p", "tbl"):
            if element.tag == f"{_W}tbl":
                yield markup.table(list(self._cells(row)) for row in _within(element, "tr"))
                continue
            yield self._paragraph(element)
            for box in _within(element, "txbxContent"):
                yield from self.blocks(box)

    def flat(self, parent: Any) -> str:
        return markup.line(" ".join(map(self._inline, _within(parent, "p"))))

    def _cells(self, row: Any) -> Iterator[str]:
        for cell in _within(row, "tc"):
            yield self.flat(cell)
            yield from [""] * (min(int(_value(cell, "tcPr/gridSpan") or 1), 64) - 1)

    def _paragraph(self, paragraph: Any) -> str:
        text = self._inline(paragraph).strip()
        style = self._styles.get(_value(paragraph, "pPr/pStyle"))
        holders = [paragraph] if style is None else [paragraph, style]
        name = "" if style is None else (_value(style, "name") or "").lower()
        outline = next(filter(None, (_value(each, "pPr/outlineLvl") for each in holders)), "9")
        if numbered := re.fullmatch(r"heading (\d)", name):
            return markup.heading(text, int(numbered[1]) + 1)
        if name == "title" or int(outline) < 9:
            return markup.heading(text, 1 if name == "title" else int(outline) + 2)
        if text and any(_value(each, "pPr/numPr") for each in holders):
            return f"- {text}"
        runs = [run for run in _within(paragraph, "r") if self._inline(run).strip()]
        is_bold = runs and all(_is_on(run, "b") for run in runs)
        return f"**{text}**" if is_bold and len(text.split()) <= _HEADING_WORDS else text

    def _inline(self, element: Any) -> str:
        tag = element.tag
        if tag in _UNSEEN or tag == f"{_W}txbxContent":
            return ""
        if tag == f"{_W}t":
            return element.text or ""
        if tag in _MARKS:
            return f"[^{_MARKS[tag]}{element.get(f'{_W}id')}]"
        text = _SIGNS.get(tag) or "".join(map(self._inline, element))
        if tag == f"{_W}r" and _is_on(element, "vanish"):
            return ""
        if tag == f"{_W}r" and _value(element, "rPr/vertAlign") == "superscript":
            return markup.raised(text)
        if tag == f"{_W}hyperlink":
            targets = [self._links[key] for key in element.values() if key in self._links]
            return f"[{text}]({targets[0]})" if targets else text
        return text

"""Make the documents of the consulting tasks from the Markdown in each `source/make.py`.

From the repository's root: `python -m tasks.consulting.<id>.source.make`.

Blocks are parted by empty lines. `# ` is a title and `## ` a section, slide or sheet. `[^1]` with
a block `[^1]: text` is a footnote, a cell note or a speaker note. A cell `=A1*2 @0.0` is a formula
and its format. In a deliverable, `{{this // that}}` is the reference's text and the lazy path's.
"""

import io
import re
import zipfile
from datetime import datetime
from pathlib import Path
from xml.sax.saxutils import escape

import docx
import openpyxl
import pptx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.parser import parse_xml
from openpyxl.comments import Comment
from openpyxl.styles import Alignment, Font
from pptx.util import Inches, Pt
from reportlab import platypus
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle, getSampleStyleSheet

INVENTED = "All firms, people and figures are invented."
W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
MARK = re.compile(r"\[\^(\d)\]")
DAY = datetime(2000, 1, 1)


def make(script, inputs, name, deliverable):
    task = Path(script).resolve().parents[1]
    texts = {f"data/{file}": text for file, text in inputs.items()}
    for folder, side in (("reference", r"\1"), ("wrong/lazy", r"\2")):
        texts[f"{folder}/{name}"] = re.sub(r"(?s)\{\{(.*?)\s//\s?(.*?)\}\}", side, deliverable)
    for file, text in texts.items():
        path = task / file
        path.parent.mkdir(parents=True, exist_ok=True)
        writer = {".docx": word, ".xlsx": workbook, ".pptx": deck, ".pdf": pdf}.get(path.suffix)
        path.write_bytes(writer(*parse(text)) if writer else text.lstrip().encode())


def parse(text):
    """Return the blocks as pairs of kind and content, and the notes by number."""
    blocks, notes = [], {}
    for block in re.split(r"\n{2,}", text.strip()):
        line = " ".join(block.split())
        if note := re.match(r"\[\^(\d)\]: (.*)", line):
            notes[note[1]] = note[2]
        elif line.startswith("|"):
            rows = [row.strip()[1:-1].split("|") for row in block.split("\n")]
            blocks.append(("table", [[cell.strip() for cell in row] for row in rows]))
        elif line.startswith("- "):
            blocks += [("item", " ".join(item.split())) for item in block[2:].split("\n- ")]
        elif line.startswith("#"):
            blocks.append(("section" if line[1] == "#" else "title", line.lstrip("# ")))
        elif line:
            blocks.append(("text", line))
    return blocks, notes


def word(blocks, notes):
    document = docx.Document()
    styles = {"title": "Title", "section": "Heading 1", "item": "List Bullet", "text": "Normal"}

    def fill(paragraph, text):
        for place, piece in enumerate(MARK.split(text)):
            run = paragraph.add_run("" if place % 2 else piece)
            if place % 2:
                run.font.superscript = True
                run.element.append(parse_xml(f'<w:footnoteReference {W} w:id="{piece}"/>'))

    for kind, content in blocks:
        if kind != "table":
            fill(document.add_paragraph(style=styles[kind]), content)
            continue
        table = document.add_table(len(content), len(content[0]), "Light List Accent 1")
        for row, texts in zip(table.rows, content, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                fill(cell.paragraphs[0], text)
        document.add_paragraph()
    document.sections[0].footer.paragraphs[0].text = INVENTED
    if notes:
        mark = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:footnoteRef/></w:r>'
        xml = "".join(
            f'<w:footnote w:id="{number}"><w:p>{mark}<w:r><w:rPr><w:sz w:val="16"/></w:rPr>'
            f'<w:t xml:space="preserve"> {escape(text)}</w:t></w:r></w:p></w:footnote>'
            for number, text in notes.items()
        )
        blob = f"<w:footnotes {W}>{xml}</w:footnotes>".encode()
        part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, blob)
        document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    # The template's unused styles are most of a file's size.
    for style in list(document.styles):
        if style.type.name == "TABLE" and style.name not in ("Light List Accent 1", "Normal Table"):
            style.delete()
    drop(document.part, "stylesWithEffects")
    return office(document)


def workbook(blocks, notes):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for kind, content in blocks:
        if kind == "section":
            sheet, top = book.create_sheet(content), 1
            for letter in "ABCDEFG":
                sheet.column_dimensions[letter].width = 36 if letter == "A" else 24
            continue
        rows = content if kind == "table" else [[content]]
        for down, row in enumerate(rows):
            for column, text in enumerate(row, 1):
                cell = sheet.cell(top + down, column)
                if mark := MARK.search(text):
                    cell.comment = Comment(notes[mark[1]], "", height=140, width=320)
                cell.value, cell.number_format = typed(MARK.sub("", text))
                cell.font = Font(name="Calibri", size=11, bold=kind == "table" and not down)
                cell.alignment = Alignment(wrap_text=True, vertical="top")
        if kind != "table":
            sheet.merge_cells(start_row=top, end_row=top, start_column=1, end_column=4)
            sheet.row_dimensions[top].height = 16 * (len(content) // 90 + 1)
        top += len(rows) + 1
    sheet.cell(top, 1, INVENTED)
    book.properties.creator = ""
    return saved(book)


def typed(text):
    if text.startswith("="):
        formula, _, style = text.partition(" @")
        return formula, style or "#,##0"
    if not re.fullmatch(r"-?[\d,]+(\.\d+)?%?", text):
        return text or None, "General"
    number = float(text.rstrip("%").replace(",", ""))
    if text.endswith("%"):
        return number / 100, "0.0%"
    return number, "#,##0.00" if "." in text else "#,##0" if "," in text else "0"


def deck(blocks, notes):
    slides = pptx.Presentation()
    layout = slides.slide_layouts.get_by_name("Title Only")
    for unused in [each for each in slides.slide_layouts if each != layout]:
        slides.slide_layouts.remove(unused)

    def fill(frame, text, size):
        frame.text, frame.word_wrap = MARK.sub("", text), True
        for run in frame.paragraphs[0].runs:
            run.font.size = Pt(size)
        for number in MARK.findall(text):
            slide.notes_slide.notes_text_frame.text = notes[number]

    def place(top, height):
        return Inches(0.5), Inches(top), Inches(9), Inches(height)

    for kind, content in blocks:
        if kind == "section":
            slide, top = slides.slides.add_slide(layout), 1.6
            fill(slide.shapes.title.text_frame, content, 26)
            fill(slide.shapes.add_textbox(*place(7, 0.3)).text_frame, INVENTED, 9)
            continue
        height = 0.4 * len(content) if kind == "table" else 0.2 + 0.28 * (len(content) // 90 + 1)
        if kind == "table":
            shape = slide.shapes.add_table(len(content), len(content[0]), *place(top, height))
            texts = (text for row in content for text in row)
            for cell, text in zip(shape.table.iter_cells(), texts, strict=True):
                fill(cell.text_frame, text, 13)
        else:
            fill(slide.shapes.add_textbox(*place(top, height)).text_frame, content, 16)
        top += height + 0.15
    drop(slides.part, "printerSettings")
    return office(slides)


def pdf(blocks, notes):
    sheet = getSampleStyleSheet()
    names = {"title": "Heading1", "section": "Heading2", "item": "BodyText", "text": "BodyText"}
    small = ParagraphStyle("small", fontSize=7.5, leading=10, spaceBefore=6)
    look = [("GRID", (0, 0), (-1, -1), 0.4, "grey"), ("BACKGROUND", (0, 0), (-1, 0), "#dde5ee")]

    def paragraph(text, style=sheet["BodyText"], bullet=None):
        return platypus.Paragraph(MARK.sub(r"<super>\1</super>", escape(text)), style, bullet)

    story = []
    for kind, content in blocks:
        if kind == "table":
            cells = [[paragraph(cell) for cell in row] for row in content]
            story.append(platypus.Table(cells, style=look, spaceBefore=8, spaceAfter=8))
        else:
            story.append(paragraph(content, sheet[names[kind]], "•" if kind == "item" else None))
    story += [paragraph(f"[^{number}] {text}", small) for number, text in notes.items()]
    buffer = io.BytesIO()
    template = platypus.SimpleDocTemplate(buffer, pagesize=A4, invariant=True)
    template.build([*story, paragraph(INVENTED, small)])
    return buffer.getvalue()


def drop(holder, ending):
    rels = holder.rels if hasattr(holder, "rels") else holder._rels
    for key in [key for key, link in rels.items() if link.reltype.endswith(ending)]:
        rels.pop(key)


def office(file):
    core = file.core_properties
    core.author = core.last_modified_by = core.title = core.comments = ""
    drop(file.part.package, "thumbnail")
    return saved(file)


def saved(file):
    """Return a file's bytes without the time of day, so that making it again changes nothing."""
    made, out = io.BytesIO(), io.BytesIO()
    file.save(made)
    with zipfile.ZipFile(made) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if name == "docProps/core.xml":
                data = re.sub(rb"\d{4}-\d\d-\d\dT[\d:]+", DAY.isoformat().encode(), data)
            new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return out.getvalue()

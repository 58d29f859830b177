"""Small documents, made as the programs of agents make them."""

import io
import zipfile

import docx
import openpyxl
import pptx
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.parser import parse_xml
from pptx.util import Inches
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
ROWS = [["Measure", "Value ($m)"], ["Revenue", "1,200"], ["Net income", "(3.4)"]]
SENTENCE = "The margin is 12 % this year."


def saved(thing):
    buffer = io.BytesIO()
    thing.save(buffer)
    return buffer.getvalue()


def word():
    document = docx.Document()
    document.core_properties.author = document.core_properties.title = "SECRET"
    document.add_heading("Summary")
    paragraph = document.add_paragraph(SENTENCE)
    for xml in (
        f'<w:r {W}><w:footnoteReference w:id="1"/></w:r>',
        f'<w:del {W} w:author="SECRET"><w:r><w:delText>SECRET</w:delText></w:r></w:del>',
        f'<w:ins {W} w:author="SECRET"><w:r><w:t> Cover is 12.4</w:t></w:r></w:ins>',
    ):
        paragraph._p.append(parse_xml(xml))
    paragraph.add_run("2").font.superscript = True
    paragraph.add_run("SECRET").font.hidden = True
    note = '<w:footnote w:id="1"><w:p><w:r><w:t>Before tax.</w:t></w:r></w:p></w:footnote>'
    part = Part(
        PackURI("/word/footnotes.xml"),
        "application/vnd.openxmlformats-officedocument.wordprocessingml.footnotes+xml",
        f"<w:footnotes {W}>{note}</w:footnotes>".encode(),
    )
    document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    document.add_paragraph().add_run("Figures").bold = True
    table = document.add_table(3, 2)
    for row, texts in zip(table.rows, ROWS, strict=True):
        row.cells[0].text, row.cells[1].text = texts
    document.sections[0].footer.paragraphs[0].text = "Unaudited"
    return saved(document)


def workbook():
    book = openpyxl.Workbook()
    book.properties.creator = "SECRET"
    book.active.title = "Summary"
    book.active.append([SENTENCE])
    book.active["A1"].comment = openpyxl.comments.Comment("SECRET:\nBefore tax.", "SECRET")
    book.active.merge_cells("A1:C1")
    sheet = book.create_sheet("Figures")
    for row in [ROWS[0], ["Revenue", "=400*3"], ["Net income", -3.4]]:
        sheet.append(row)
    return saved(book)


def deck():
    slides = pptx.Presentation()
    slides.core_properties.author = "SECRET"
    first = slides.slides.add_slide(slides.slide_layouts[1])
    first.shapes.title.text, first.placeholders[1].text = "Summary", SENTENCE
    first.notes_slide.notes_text_frame.text = "Before tax."
    second = slides.slides.add_slide(slides.slide_layouts[6])
    table = second.shapes.add_table(3, 2, 0, Inches(2), Inches(6), Inches(2)).table
    second.shapes.add_textbox(0, 0, Inches(6), Inches(1)).text = "Figures"
    for row, texts in zip(table.rows, ROWS, strict=True):
        row.cells[0].text, row.cells[1].text = texts
    return saved(slides)


def pdf(ruled=True):
    styles, buffer = getSampleStyleSheet(), io.BytesIO()
    grid = [("GRID", (0, 0), (-1, -1), 0.5, "black")] if ruled else []
    SimpleDocTemplate(buffer, author="SECRET", title="SECRET").build(
        [
            Paragraph("Summary", styles["Heading2"]),
            Paragraph(f"{SENTENCE} Cover is 12.4<super>2</super>", styles["BodyText"]),
            Paragraph("Figures", styles["Heading2"]),
            Table(ROWS, colWidths=120, style=grid),
            Paragraph("<font size=8><super>2</super> Before tax.</font>", styles["BodyText"]),
        ]
    )
    return buffer.getvalue()


def with_part(data, name, content):
    buffer = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for each in set(old.namelist()) - {name}:
            new.writestr(each, old.read(each))
        new.writestr(name, content)
    return buffer.getvalue()


FILES = {"memo.docx": word(), "memo.xlsx": workbook(), "memo.pptx": deck(), "memo.pdf": pdf()}

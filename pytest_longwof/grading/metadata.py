"""Copy a handed-in file without what it says of its author and of the tools that made it."""

import io
import re
import zipfile
from contextlib import suppress
from importlib.util import find_spec

from pytest_longwof.core import limits
from pytest_longwof.core.errors import LongwofError
from pytest_longwof.grading.masking import Mask

OFFICE = (".docx", ".xlsx", ".pptx")
PICTURES = (".png", ".jpg", ".jpeg")

_DROPPED_PARTS = ("docprops/", "customxml/", "docmetadata/")
_DROPPED = re.compile(
    r"<(?:\w+:)?(?:Relationship|Override)\b[^<>]*(?:docProps|customXml|docMetadata)/[^<>]*/>"
    r"|<(?:\w+:)?(?:absPath|fileVersion|fileSharing|attachedTemplate|docVar)\b[^<>]*/>"
    r"|<!--[^<>]*-->"
)
_PERSON = re.compile(r"""(\s(?:\w+:)?(?:author|initials|userId|userName)=)("[^"]*"|'[^']*')""")
_PERSON_TAG = re.compile(r"<(?:\w+:)?(?:cmAuthor|author|person)\s[^<>]*>")
_PERSON_NAME = re.compile(r"""(\s(?:name|displayName)=)("[^"]*"|'[^']*')""")
_PERSON_TEXT = re.compile(r"(<(?:\w+:)?author>)[^<]*")
_RUN_TEXT = re.compile(r"(<(?:\w+:)?t(?:\s[^<>]*)?>)([^<]+)")
_PNG_KEPT = (b"IHDR", b"PLTE", b"IDAT", b"IEND", b"tRNS", b"gAMA", b"sRGB", b"pHYs")


def stripped(ending: str, data: bytes, mask: Mask) -> bytes | None:
    """Return None for a file that cannot be made blind. Read it within limits first."""
    if ending == ".pdf" and not find_spec("pypdf"):
        raise LongwofError(
            "grading a PDF needs pypdf. Run: pip install 'pytest-longwof[documents]'"
        )
    with suppress(Exception):  # each library has errors of its own for a damaged file
        if ending in OFFICE:
            return _office(data, mask, is_embedded=False)
        if ending == ".pdf":
            return _pdf(data)
        if ending in PICTURES:
            return _picture(data)
    return None


def _office(data: bytes, mask: Mask, is_embedded: bool) -> bytes:
    """Part by part, as loading and saving it would lose charts and cached values."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out, "w") as copy:
        if sum(part.file_size for part in source.infolist()) > limits.FOLDER_BYTES:
            raise ValueError("too large")
        for name in sorted(set(source.namelist())):
            lower = name.lower()
            if lower.startswith(_DROPPED_PARTS) or name.endswith("/"):
                continue
            part = source.read(name)
            if lower.endswith((".xml", ".rels")):
                part = _xml(part.decode(), mask).encode()
            elif lower.endswith(PICTURES):
                part = _picture(part)
            elif lower.endswith(OFFICE) and not is_embedded:  # the workbook behind a chart
                part = _office(part, mask, is_embedded=True)
            copy.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def _xml(text: str, mask: Mask) -> str:
    text = _PERSON.sub(r'\1"Author"', _DROPPED.sub("", text))
    text = _PERSON_TAG.sub(lambda tag: _PERSON_NAME.sub(r'\1"Author"', tag[0]), text)
    return _RUN_TEXT.sub(lambda run: run[1] + mask(run[2]), _PERSON_TEXT.sub(r"\1Author", text))


def _pdf(data: bytes) -> bytes:
    from pypdf import PdfReader, PdfWriter

    writer, out = PdfWriter(), io.BytesIO()
    for page in PdfReader(io.BytesIO(data)).pages:
        for annotation in page.annotations or ():
            for key in ("/T", "/M", "/CreationDate"):
                annotation.get_object().pop(key, None)
        writer.add_page(page, excluded_keys=("/Metadata", "/PieceInfo"))
    writer.metadata = None
    writer.write(out)
    return out.getvalue()


def _picture(data: bytes) -> bytes:
    if data.startswith(b"\x89PNG"):
        kept, at = [data[:8]], 8
        while at < len(data):
            end = at + 12 + int.from_bytes(data[at : at + 4])
            kept += [data[at:end]] * (data[at + 4 : at + 8] in _PNG_KEPT)
            at = end
        return b"".join(kept)
    if not data.startswith(b"\xff\xd8"):
        raise ValueError("not a picture")
    kept, at = [data[:2]], 2
    while (marker := data[at + 1]) != 0xDA:  # the scan, which runs to the end
        end = at + 2 + int.from_bytes(data[at + 2 : at + 4])
        # Comments and application segments, but for JFIF and Adobe's, which say how to decode.
        kept += [data[at:end]] * (marker in (0xE0, 0xEE) or marker < 0xE0)
        at = end
    return b"".join(kept) + data[at:]

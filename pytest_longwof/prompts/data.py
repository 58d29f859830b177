"""Show a task's public data in a prompt: whole where it fits, else as a marked excerpt."""

from pathlib import Path

from pytest_longwof.core import files, limits
from pytest_longwof.core.errors import LongwofError
from pytest_longwof.prompts.reply_files import fenced
from pytest_longwof.tasks.task import BINARY_DOCUMENTS
from pytest_longwof.verify.documents.reading import DocumentError, document_text, suffix


def data_section(folder: Path) -> str:
    contents = files.read_folder(folder)
    if not contents:
        return ""
    texts = {name: _text(folder, name, data) for name, data in contents.items()}
    room = _share_room({name: len(text) for name, text in texts.items() if text is not None})
    parts = ["# Data"]
    for name, data in contents.items():
        text = texts[name]
        label = f"`data/{name}`{', as text' if suffix(name) in BINARY_DOCUMENTS else ''}"
        if text is None:
            parts.append(f"`data/{name}` is not text ({len(data):,} bytes) and is not shown.")
        elif len(text) <= room[name]:
            parts.append(f"{label}:\n\n{fenced(text)}")
        else:
            shown = text[: text.rfind("\n", room[name] // 2, room[name]) + 1 or room[name]]
            parts.append(
                f"{label}, an excerpt: the first {len(shown):,} of its {len(text):,} "
                f"characters. The file has {len(text.splitlines()):,} lines.\n\n{fenced(shown)}"
            )
    return "\n\n".join(parts)


def _text(folder: Path, name: str, data: bytes) -> str | None:
    if suffix(name) not in BINARY_DOCUMENTS:
        return files.decode(data) if files.is_text(data) else None
    try:
        return document_text(str(folder / name), data)
    except DocumentError as error:
        raise LongwofError(f"{error}. Save it again, or take it out of data/.") from None


def _share_room(sizes: dict[str, int]) -> dict[str, int]:
    """Small files are shown whole; the large ones share what is left evenly."""
    left, room = limits.PROMPT_DATA_CHARS, {}
    for done, name in enumerate(sorted(sizes, key=sizes.__getitem__)):
        room[name] = min(sizes[name], limits.PROMPT_FILE_CHARS, left // (len(sizes) - done))
        left -= room[name]
    return room

"""Show a task's public data in a prompt: whole where it fits, else as a marked excerpt."""

from pathlib import Path

from pytest_longwof.core import files, limits
from pytest_longwof.prompts.reply_files import fenced


def data_section(folder: Path) -> str:
    contents = files.read_folder(folder)
    if not contents:
        return ""
    texts = {name: files.decode(data) for name, data in contents.items() if files.is_text(data)}
    room = _share_room({name: len(text) for name, text in texts.items()})
    parts = ["# Data"]
    for name, data in contents.items():
        text = texts.get(name)
        if text is None:
            parts.append(f"`data/{name}` is not text ({len(data):,} bytes) and is not shown.")
        elif len(text) <= room[name]:
            parts.append(f"`data/{name}`:\n\n{fenced(text)}")
        else:
            shown = text[: text.rfind("\n", room[name] // 2, room[name]) + 1 or room[name]]
            parts.append(
                f"`data/{name}`, an excerpt: the first {len(shown):,} of its {len(text):,} "
                f"characters. The file has {len(text.splitlines()):,} lines.\n\n{fenced(shown)}"
            )
    return "\n\n".join(parts)


def _share_room(sizes: dict[str, int]) -> dict[str, int]:
    """Small files are shown whole; the large ones share what is left evenly."""
    left, room = limits.PROMPT_DATA_CHARS, {}
    for done, name in enumerate(sorted(sizes, key=sizes.__getitem__)):
        room[name] = min(sizes[name], limits.PROMPT_FILE_CHARS, left // (len(sizes) - done))
        left -= room[name]
    return room

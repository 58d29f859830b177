"""Read a Skill folder as the text that a chat model gets."""

from dataclasses import dataclass
from pathlib import Path

from pytest_longwof.core import files, limits


@dataclass(frozen=True)
class Skill:
    path: Path
    text: str
    left_out: tuple[Path, ...]


def read_skill(folder: Path) -> Skill | None:
    """Return `SKILL.md` with the folder's other text files; None where it is missing or empty.

    Given a file in place of a folder, return that file alone.
    """
    manual = folder if folder.is_file() else files.child(folder, "SKILL.md")
    text = files.read_text(manual).strip() if manual else ""
    if not text:
        return None
    parts, left_out, room = [text], [], limits.SKILL_CHARS
    for name, path in files.list_files(folder).items():
        if name.lower() == "skill.md" or any(part.startswith(".") for part in name.split("/")):
            continue
        data = path.read_bytes() if path.stat().st_size <= room else None
        if data is None or not files.is_text(data):
            left_out.append(path)
            continue
        room -= len(data)
        parts.append(f'<reference name="{name}">\n{files.decode(data).strip()}\n</reference>')
    return Skill(folder, "\n\n".join(parts), tuple(left_out))

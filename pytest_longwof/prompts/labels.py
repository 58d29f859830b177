"""Read a file's name and language from the places where models write them."""

import re
from pathlib import PurePosixPath

LINE_CHARS = 600
"""How much of a line is searched for a name."""

_SPELLINGS = {
    "python": "py py3 python3 python2 pyi",
    "markdown": "md mdx rst",
    "shell": "sh bash zsh",
    "console": "terminal shell-session pycon output cmd powershell diff patch",
    "text": "txt plain plaintext",
    "json": "jsonc json5 jsonl ndjson",
    "yaml": "yml",
    "javascript": "js mjs cjs jsx node",
    "typescript": "ts tsx",
    "c": "h cpp c++ cc hpp cxx",
    "rust": "rs",
    "ruby": "rb",
    "go": "golang",
    "sql": "sqlite postgresql postgres mysql",
    "ini": "cfg conf",
    "html": "htm",
    "xml": "svg",
    "latex": "tex",
    "csv": "tsv",
    "makefile": "make",
    "dockerfile": "docker",
    **dict.fromkeys(("toml", "css", "java", "r"), ""),
}
_KINDS = {word: kind for kind, words in _SPELLINGS.items() for word in (kind, *words.split())}

_PATH = r"[\w./\\~+@-]++(?::[/\\][\w./\\~+@-]++)?"
_FILE_WORD = r"(?:file(?:[ _]?(?:name|path))?|path|文件名?)(?: ?\d{1,3})?[ *]*+[:：]"
_ORNAMENT = r"(?:[^\w./\\~`\"']|\d{1,3}[.)] |step \d++[.:])*+"
_SAYS_FILE = re.compile(rf"{_ORNAMENT}{_FILE_WORD}[ *]*+(.+)", re.I)
_ALONE = re.compile(
    rf"{_ORNAMENT}(?:(?:file|updated|corrected|fixed|final|revised) )?[*`\"']*+({_PATH})[*`\"']*+"
    r"(?: \([^()]*+\)| [-–—] .*)?[ *:：=#>\]-]*+",
    re.I,
)
_ATTRIBUTE = re.compile(
    r"""\b(?:title|file_?name|file|name|path) ?[=:] ?(?:"([^"]*+)"|'([^']*+)'|([^\s,}]++))""", re.I
)
_COMMENT = re.compile(r"(?:#|//|--|;|%|/\*|<!--)(?!!) *+(.*?)(?: ?\*/| ?-->)?")


def language(info: str) -> str:
    """Return the kind of text that a fence's tag announces, or "" if it is not known."""
    word = re.match(r"[{. ]*+([\w+-]*+)", info[:LINE_CHARS].lower())
    return _KINDS.get(word[1], "") if word else ""


def kind_of(name: str) -> str:
    """Return the kind of text that a file of this name holds, or "" if it is not known."""
    path = PurePosixPath(name.lower())
    return _KINDS.get(path.suffix[1:] or path.name, "")


def last_line(text: str) -> str:
    return text.rstrip().rpartition("\n")[2][-LINE_CHARS:].strip()


def in_info(info: str) -> str | None:
    """Return the name in `python title="a.py"`, `python:a.py`, `python a.py` or `a.py`."""
    info = info[:LINE_CHARS]
    if attribute := _ATTRIBUTE.search(info):
        name = attribute[1] or attribute[2] or attribute[3] or ""
        return name if _is_name(name) or not attribute[0].lower().startswith("title") else None
    words = re.findall(_PATH, re.sub(r"^\w{2,}+:|\{\.\w++", " ", info))
    return next((word for word in words if "." in word and _is_name(word)), None)


def says_file(line: str) -> bool:
    return _SAYS_FILE.match(line.strip()) is not None


def on_line(line: str) -> str | None:
    """Return the name if a line is a label and no more: `File: a.py`, `### 1. a.py`, `**a.py**`."""
    line = line[:LINE_CHARS].strip().replace("\\_", "_")
    if said := _SAYS_FILE.match(line):
        if quoted := re.match(r"""([`"'])(.+?)\1""", said[1]):
            return quoted[2]
        name = re.split(r" \(| [-–—] |\*", said[1])[0].rstrip(" :=-")
        return name if name and (" " not in name or _is_name(name)) else None
    alone = _ALONE.fullmatch(line)
    return alone[1] if alone and _is_name(alone[1]) else None


def in_comment(line: str) -> str | None:
    """Return the name in a line such as `# a.py` or `// File: a.js`."""
    comment = _COMMENT.fullmatch(line[:LINE_CHARS].strip())
    return on_line(comment[1]) if comment else None


def mentioned(line: str) -> list[str]:
    """Return the names in a sentence."""
    words = (word.rstrip(".") for word in re.findall(_PATH, line.replace("\\_", "_"), re.A))
    return [word for word in words if _is_name(word)]


def _is_name(word: str) -> bool:
    if word.rpartition("/")[2] in ("Makefile", "Dockerfile", "LICENSE", "README"):
        return True
    return re.search(r"\.[A-Za-z][A-Za-z0-9]{0,9}\Z", word) is not None

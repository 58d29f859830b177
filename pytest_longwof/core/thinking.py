"""Take a model's thinking out of its reply, and leave code that only mentions the tags."""

import re

_NAME = r"(?:seed:)?think(?:ing)?|thoughts?|reasoning|scratchpad"
_OPEN = (
    rf"<(?:{_NAME})>|\[THINK\]|◁think▷|<\|begin_of_thought\|>|<\|channel\|>analysis<\|message\|>"
)
_CLOSE = rf"</(?:{_NAME})>|\[/THINK\]|◁/think▷|<\|end_of_thought\|>|<\|channel\|>final<\|message\|>"
_FENCE = r"^[ \t]*+(?P<fence>`{3,}+|~{3,}+)(?P<info>[^`\n]*+)$"
_EVENT = re.compile(
    rf"(?P<open>{_OPEN})|(?P<close>{_CLOSE})|{_FENCE}|^<(?P<file>/?)file\b", re.I | re.M
)
_CLOSING = re.compile(_CLOSE, re.I)
_FENCE_LINE = re.compile(_FENCE, re.M)
_SIGHT = 200  # characters before a tag that say whether it is only mentioned


def without_thinking(text: str) -> str:
    """Return what a reply says outside its thinking. A block that never closes runs to the end."""
    kept: list[str] = []
    start = position = 0
    fences: list[str] = []
    in_file = opened = False
    while event := _EVENT.search(text, position):
        position = event.end()
        if event["fence"]:
            _track(fences, event["fence"], bool(event["info"].strip()))
        elif event["file"] is not None:
            in_file = not event["file"] and not fences
        elif event["open"]:
            opened = True
            if not fences and not in_file and _opens(_before(text, start, event.start())):
                kept.append(text[start : event.start()])
                start = position = _end_of_block(text, event)
        elif not opened and not in_file:
            if _closes(text, event, fences):
                # The chat template wrote the opening tag, so all up to here was thinking.
                start, fences, opened = position, [], True
            elif fences:
                opened = True  # Code about tags. Looking ahead from each would be quadratic.
    return "".join([*kept, text[start:]]).lstrip("\r\n") if start else text


def _track(fences: list[str], fence: str, tagged: bool) -> None:
    if not fences:
        fences.append(fence)
    elif fence.startswith(fences[-1]):
        if tagged:
            fences.append(fence)
        else:
            fences.pop()


def _before(text: str, start: int, position: int) -> str:
    return text[max(start, position - _SIGHT) : position]


def _opens(before: str) -> bool:
    line = before.rpartition("\n")[2]
    if not line or not before.strip("\ufeff \t\r\n"):
        return True
    return line.rstrip().endswith((".", "!", "?", "。")) and not _quoted(line)


def _quoted(line: str) -> bool:
    if line.endswith("'") or line.lstrip().startswith(("#", "//")):
        return True
    return any(line.count(quote) % 2 for quote in '"`')


def _closes(text: str, tag: re.Match[str], fences: list[str]) -> bool:
    line = _before(text, 0, tag.start()).rpartition("\n")[2]
    after = text[tag.end() : tag.end() + _SIGHT].partition("\n")[0].rstrip()
    if not fences:
        in_a_sentence = line.endswith(" ") and re.match(r" [a-z]|[.,]", after)
        return not (after and _quoted(line)) and not in_a_sentence and not line.startswith("#")
    # Thinking may leave a fence open. Code that holds the tag closes its fence next.
    if line or after:
        return False
    for following in _FENCE_LINE.finditer(text, tag.end()):
        if following["fence"].startswith(fences[-1]):
            return bool(following["info"].strip())
    return True


def _end_of_block(text: str, opening: re.Match[str]) -> int:
    family = _family(opening[0])
    for tag in _CLOSING.finditer(text, opening.end()):
        before, after = text[tag.start() - 1], text[tag.end() : tag.end() + 2]
        mentioned = before in "`'\"" and after.startswith(before) and after != "``"
        if _family(tag[0]) == family and not mentioned:
            return tag.end()
    return len(text)


def _family(tag: str) -> str:
    return next(w for w in ("think", "thought", "reason", "scratch", "channel") if w in tag.lower())

"""Find a declared answer in guidance.

A telling answer leaks wherever it stands. A choice, a small number or anything that the task
itself shows leaks only where the text gives it as the answer.
"""

import re
from collections.abc import Iterator

from pytest_longwof.guidance.leaks.numbers import Number, read_numbers
from pytest_longwof.guidance.leaks.sources import Sources, whole_word
from pytest_longwof.guidance.leaks.suspect import Finding, Suspect, plain

Span = tuple[int, int]

_MARKS = r"(?:[\s*`'\"“‘$€£(\[{<=:≈~→>−-]|\\boxed|\\d?frac)*+"
_HEDGE = r"(?:(?:about|exactly|roughly|always|simply|just|the|a|an|code|option|choice)\s)*+"
_RESULT = (
    r"answer|result|solution|outcome|verdict|decision|ruling|gold|(?:final|correct|right|true) \w+"
)
_BEFORE = re.compile(
    rf"(?:\b(?:{_RESULT})\b(?:[^,.]{{0,40}}?(?:\b(?:is|be|was|equals)\b|[:=]))?"
    r"|\b(?:(?:comes?|works?|turns?) out|ends? up)(?: (?:to be|to|as|at|with|in))?"
    r"|\b(?:should|will|must|you|'ll) (?:get|find|reach|obtain|see|arrive at|land on)"
    r"|\b(?:reply|respond|answer|go|finish|end) with|\bsettle on"
    r"|\b(?:expect(?:s|ed)?|accepts?(?: only)?|reply|"
    r"choose|pick|select|submit|conclude)"
    r"|\b(?:here|this (?:case|task|one|time|data))\b[^.]{0,40}?\b(?:is|are|gives?|yields?|to))"
    rf"{_MARKS}{_HEDGE}{_MARKS}$",
    re.I,
)
_SAY = rf"(?:just |always )?(?:say|output|return|write|give){_MARKS}$"
_ORDER = re.compile(rf"^\W*{_SAY}", re.I)
_ORDER_AFTER_LABEL = re.compile(rf"(?:[:;,—–→]| -+>?)[\s*]*(?:so |then )?{_SAY}", re.I)
_AFTER = re.compile(
    r"[^\w,]*(?:\w+ )?(?:is|was|will be|as) (?:(?:the|your) )?(?:one )?"
    rf"(?:{_RESULT}|correct|right|expected|what passes|that passes)\b"
    r"|[^\w,]*(?:\w+ ){0,2}(?:here|in this (?:case|task))\b",
    re.I,
)
_CONDITION = re.compile(
    r"\b(?:if|when(?:ever)?|unless|otherwise|else|where|only (?:for|after|with)|until|except|"
    r"either|without|e\.g|such as|example|instance|like|say|because|instead|rather)\b",
    re.I,
)
_DOUBT = re.compile(
    r"\b(?:if|when) (?:in doubt|unsure|not sure|uncertain|asked|all\b|every(?:thing)?\b|done\b|"
    r"you(?:r)?\b)|^\W*say\b",
    re.I,
)
_DENIAL = re.compile(r"\b(?:not|never|no|nor|neither|none|wrong|avoid|rules? out)\b|n't", re.I)
_ANY_TOPIC = {"answe", "about", "choic", "corre", "every", "resul", "there", "these", "which"}
_PLACES = "first second third fourth fifth sixth seventh eighth ninth tenth"
_LISTED = r"(?:of the )?(?:listed )?(?:choice|option|code|answer)s?\b"


def find_answer(suspect: Suspect, sources: Sources) -> Iterator[Finding]:
    answer = sources.task.manifest.answer
    if not answer:
        return
    gold = plain(answer.value).strip()
    if answer.format == "choice":
        spans = _choice(suspect, gold, answer.choices, sources)
    elif answer.format == "text" and not re.fullmatch(r"[-\d.,/ ]+", gold):
        spans = _words(suspect, gold, sources)
    elif answer.format == "tuple":
        spans = _tuple(suspect, gold, sources)
    else:
        spans = _number(suspect, gold, answer.tolerance, sources)
    for start, end in spans:
        yield Finding(start, end, "gold answer", sources.task.manifest_path.name)


def _is_given_as_answer(suspect: Suspect, start: int, end: int) -> bool:
    before, after = suspect.around(start, end)
    if _is_rule_or_denial(before, after):
        return False
    is_order = _ORDER.match(before) and not re.search(r"\w", after)
    # In "answer with one line", the number counts lines.
    is_counting = suspect.text[start:end].lower() in ("one", "two") and re.match(r" \w", after)
    return not is_counting and bool(_BEFORE.search(before) or _AFTER.match(after) or is_order)


def _is_rule_or_denial(before: str, after: str) -> bool:
    if _DENIAL.search(re.split("[,:]", before)[-1][-40:]):
        return True
    # A rule, such as "if there is an injury, answer MEDIC", says nothing of this task's facts.
    reason = re.split(r"\b(?:because|since|not|instead|rather)\b", after)[0]
    return bool(_CONDITION.search(_DOUBT.sub("", before) + " " + _DOUBT.sub("", reason)))


def _number(suspect: Suspect, written: str, tolerance: float, sources: Sources) -> Iterator[Span]:
    readings = read_numbers(written)
    if not readings:
        return
    gold = readings[0]
    for number in suspect.numbers:
        if number.is_like(gold.value) or abs(number.value - gold.value) <= tolerance:
            is_telling = number.weight >= 2 and not sources.shows(number)
            if is_telling or _is_given_as_answer(suspect, number.start, number.end):
                yield number.start, number.end
        elif _is_rescaled(number, gold) and not sources.shows(number):
            yield number.start, number.end


def _is_rescaled(number: Number, gold: Number) -> bool:
    """Dollars for cents, or kilometres for metres."""
    return number.weight >= 4 and number.digits == gold.digits


def _tuple(suspect: Suspect, gold: str, sources: Sources) -> Iterator[Span]:
    parts = [part.strip() for part in gold.strip("()[] ").split(",")]
    between = r"[\s`*]*(?:,|;|and|, and|\s)[\s`*]*"
    whole = re.compile(rf"(?<![\w.]){between.join(map(re.escape, parts))}(?!\.?\w)", re.I)
    is_telling = len("".join(parts)) > 3 and not whole.search(sources.spec)
    for found in whole.finditer(suspect.text):
        if is_telling or _is_given_as_answer(suspect, *found.span()):
            yield found.span()
    for part in parts:
        readings = read_numbers(part) if re.fullmatch(r"[-\d./]+", part) else []
        if readings and readings[0].weight >= 3:
            yield from _number(suspect, part, 0, sources)


def _words(suspect: Suspect, gold: str, sources: Sources) -> Iterator[Span]:
    for found in whole_word(gold).finditer(suspect.text):
        is_telling = len(gold) > 4 and not sources.shows_word(gold)
        if is_telling or _is_given_as_answer(suspect, *found.span()):
            yield found.span()


def _mentions(suspect: Suspect, choice: str, choices: tuple[str, ...]) -> list[Span]:
    """Leave out the article `a` for the choice `A`, and `DENY` inside `DENY LATE`."""
    found = list(whole_word(choice).finditer(suspect.text))
    longer = [other for other in choices if found and len(other) > len(choice)]
    taken = [each.span() for other in longer for each in whole_word(other).finditer(suspect.text)]
    return [
        each.span()
        for each in found
        if (len(choice) > 1 or each[0] == choice)
        and not any(start <= each.start() < end for start, end in taken)
    ]


def _choice(
    suspect: Suspect, gold: str, choices: tuple[str, ...], sources: Sources
) -> Iterator[Span]:
    others = [choice for choice in choices if choice.lower() != gold.lower()]
    own = _mentions(suspect, gold, choices)
    for start, end in own:
        _, after = suspect.around(start, end)
        next_word = re.sub(r"^[\s`*'\",/|]*(?:or |and )?[`*'\"]*", "", after)
        is_in_a_list = any(whole_word(other).match(next_word) for other in others)
        if not is_in_a_list and (
            _is_given_as_answer(suspect, start, end)
            or (
                _is_ordered(suspect, start, end)
                and not any(_mentions(suspect, o, choices) for o in others)
            )
            or _is_singled_out(suspect, (start, end), gold, others, sources)
        ):
            yield start, end
    if re.fullmatch(r"\d+(?:\.\d+)?", gold):
        yield from _number(suspect, gold, 0, sources)
    if others and all(_ruled_out(suspect, other, choices) for other in others):
        yield _ruled_out(suspect, others[0], choices)[0]
    place = next(
        (n for n, each in enumerate(choices) if each.lower() == gold.lower()), len(choices)
    )
    names = _PLACES.split()[place : place + 1] + ["last"] * (place == len(choices) - 1)
    for name in names:
        for found in re.finditer(rf"\b{name} {_LISTED}", suspect.text, re.I):
            if _is_given_as_answer(suspect, *found.span()):
                yield found.span()


def _is_ordered(suspect: Suspect, start: int, end: int) -> bool:
    """As in "A late bill: say amber". Beside other choices, that is one line of a list of rules."""
    before, after = suspect.around(start, end)
    order = _ORDER_AFTER_LABEL.search(before)
    if not order or re.search(r"\w", after):
        return False
    return not _is_rule_or_denial(before[: order.start()], "")


def _is_singled_out(
    suspect: Suspect, span: Span, gold: str, others: list[str], sources: Sources
) -> bool:
    """Tell whether a sentence names this choice alone, and does not just repeat a rule on it."""
    written = suspect.text[span[0] : span[1]]
    before, after = suspect.around(*span)
    sentence = f"{before} {after}"
    is_prose = written.islower() and written.isalpha() and written in sources.spec_words
    if is_prose or len(gold) < 2 or re.fullmatch(r"\d+(?:\.\d+)?", gold):
        return False
    if _is_rule_or_denial(before, after) or any(whole_word(o).search(sentence) for o in others):
        return False
    mentions = whole_word(gold).finditer(sources.spec)
    rules = (sources.spec[max(0, at.start() - 80) : at.end() + 80] for at in mentions)
    return _topics(sentence).isdisjoint(_topics(" ".join(rules)))


def _topics(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[a-z]{5,}", text.lower())} - _ANY_TOPIC


def _ruled_out(suspect: Suspect, choice: str, choices: tuple[str, ...]) -> list[Span]:
    """Return where a sentence on the answer denies this choice, with no condition."""
    spans = []
    for span in _mentions(suspect, choice, choices):
        before, after = suspect.around(*span)
        sentence = f"{before} {after}"
        is_on_answer = re.search(rf"\b(?:{_RESULT}|rules? out|here|wrong|it is)\b", sentence, re.I)
        is_denied = _DENIAL.search(before) or re.search(r"\b(?:wrong|ruled out)\b", after)
        if is_on_answer and is_denied and not _CONDITION.search(sentence):
            spans.append(span)
    return spans

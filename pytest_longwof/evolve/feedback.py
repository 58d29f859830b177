"""Tell a model how its attempt failed. Only what is listed here can reach it.

That is: counts, each failed check's number and kind of failure, the deliverable's own frames, and
a test's name if the task's prose has all its words. A message or a parameter id never does.
"""

import re
from collections import Counter

from pytest_longwof.core.records import Check, Result
from pytest_longwof.guidance.leaks.numbers import read_numbers
from pytest_longwof.tasks.task import Task

FEEDBACK_CHARS = 1600
_FILLERS = "test a an the and of in on to for with are not no each all"
# With one of these, a name may state a result in the task's own words: test_winner_is_north.
_STATING = re.compile(r"is|be|was|equals?|returns?|gives?|wins?|answer|picks?|chooses?|yields?")
_FEW = 0.2
"""The chance of passing by blind elimination at which a pass is flagged."""


def feedback(task: Task, result: Result) -> str:
    failed = [(n, check) for n, check in enumerate(result.checks, 1) if check.outcome == "failed"]
    lines = [f"{len(failed)} of {result.checks_total} checks failed."]
    if result.finish_reason == "length":
        lines.append("The reply was cut off at the token limit.")
    if (result.finish_reason or "").startswith("out of "):
        lines.append(f"You ran {result.finish_reason}.")
    prose = _prose(task)
    for told, (number, check) in enumerate(failed):
        name = _name(task, check, prose)
        where = f", at {' > '.join(check.frames)}" if check.frames else ""
        line = f"- check {number}{f' ({name})' if name else ''}: {check.kind or 'failed'}{where}"
        rest = f"- and {len(failed) - told} more"
        if len("\n".join([*lines, line, rest])) > FEEDBACK_CHARS:
            lines.append(rest)
            break
        lines.append(line)
    return "\n".join(lines)


def could_be_elimination(task: Task, results: list[Result]) -> bool:
    """Tell whether striking out one wrong choice a round would often have passed as early."""
    answer = task.manifest.answer
    if not answer:
        return False
    is_binary = answer.value.strip().lower() in ("yes", "no", "true", "false")
    choices = len(answer.choices) or 2 * is_binary
    kinds = Counter(check.kind for result in results for check in result.checks)
    struck_out = kinds["wrong answer"]
    return bool(choices and struck_out) and (struck_out + 1) / choices >= _FEW


def _prose(task: Task) -> set[str]:
    """Words in capitals, quotes or code are the names and values that a check may expect."""
    text = re.sub(r"`[^`]*`|\"[^\"\n]*\"", " ", task.spec())
    return {_stem(word) for word in re.findall(r"\b[a-z]+\b", f"{text} {_FILLERS}")}


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ing|ed|es|e|s)$", "", word)


def _name(task: Task, check: Check, prose: set[str]) -> str | None:
    name = check.name.partition("[")[0].rpartition("::")[2]
    if name in ("answer", "form"):
        return name
    # Where nothing is run, each check is about the one answer. A case's name describes its input.
    if task.manifest.answer or not task.manifest.files or not name.startswith("test"):
        return None
    words = name.split("_")
    is_public = all(_stem(word) in prose and not _STATING.fullmatch(word) for word in words)
    return name if is_public and not read_numbers(" ".join(words)) else None

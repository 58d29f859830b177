"""The allow-list: a model is shown `task.md`, `data/`, how to hand in, and guidance. No more."""

from collections.abc import Sequence

from pytest_longwof.core.errors import LongwofError
from pytest_longwof.guidance.guidance import Guidance
from pytest_longwof.prompts.data import data_section
from pytest_longwof.tasks.manifest import Answer
from pytest_longwof.tasks.task import Task

_FORMATS = {
    "integer": "a whole number",
    "number": "a number",
    "fraction": "an exact fraction, written a/b",
    "tuple": "the values in brackets, separated by commas",
    "text": "the answer itself, with no other words",
}


def task_prompt(task: Task) -> str:
    """Return the part of a prompt that is the same under every condition."""
    spec, manifest = _spec(task), task.manifest
    hand_in = [
        _files_due(manifest.files) if manifest.files else "",
        _answer_due(manifest.answer) if manifest.answer else "",
    ]
    heading = "# How to hand in" if any(hand_in) else ""
    return "\n\n".join(filter(None, [spec, data_section(task.data), heading, *hand_in])) + "\n"


def workspace_prompt(task: Task, root: str, *, has_submit: bool) -> str:
    """Return the same for an agent, which has the data as files. `root` leads their paths."""
    spec, manifest = _spec(task), task.manifest
    data = f", and its data is in `{root}data/`" if task.data.is_dir() else ""
    parts = [spec, "# Workspace", f"This text is also in `{root}task.md`{data}."]
    if manifest.files or manifest.answer:
        parts.append("# How to hand in")
    if manifest.files and root:
        parts.append("Leave your work in place. The system is judged as you leave it.")
    elif manifest.files:
        names = ", ".join(f"`{name}`" for name in manifest.files)
        parts.append(f"Leave {names} in the folder in which you start. Only files there count.")
    if manifest.answer:
        parts += ["Your final reply is the `answer` that you submit."] * has_submit
        parts.append(_answer_due(manifest.answer))
    return "\n\n".join(parts) + "\n"


def skill_pointer(skills: Sequence[tuple[str, str, str]]) -> str:
    """Return what an agent is told of its Skills, given each one's name, description and path."""
    lines = (f"- {name} (`{path}`){': ' * bool(about)}{about}\n" for name, about, path in skills)
    lead = "These Skills may help with the task below. Read one's SKILL.md to use it."
    return f"# Guidance\n\n{lead}\n\n{''.join(lines)}\n# Task\n\n"


def guidance_prompt(guidance: Guidance | None) -> str:
    """Return what stands before the task: first, so that providers can cache it across tasks."""
    if guidance is None:
        return ""
    return f"# Guidance\n\nThis may help with the task below.\n\n{guidance.text}\n\n# Task\n\n"


def _spec(task: Task) -> str:
    if spec := task.spec().strip():
        return spec
    raise LongwofError(f"{task.spec_path}: is empty. Say there what the model is to do.")


def _files_due(names: tuple[str, ...]) -> str:
    return (
        f"Hand in {', '.join(f'`{name}`' for name in names)}. For each file, write a line "
        "`File: ` with its name, then its whole content in one fenced code block."
    )


def _answer_due(answer: Answer) -> str:
    if answer.format == "choice":
        kind = f"exactly one of: {', '.join(answer.choices)}"
    else:
        kind = _FORMATS[answer.format]
    if answer.analysis_max_words:
        return (
            "Reply with exactly two lines and nothing else:\n\nANSWER: <your answer>\n"
            f"ANALYSIS: <your reasons, in at most {answer.analysis_max_words} words>\n\n"
            f"The answer is {kind}."
        )
    return f"End your reply with this line:\n\nANSWER: <your answer>\n\nThe answer is {kind}."

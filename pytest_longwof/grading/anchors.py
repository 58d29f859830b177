"""What the scores and tags mean, in the words that raters are shown."""

from pytest_longwof.core.grades import Criterion, Tag

ANCHORS: dict[Criterion, tuple[str, tuple[str, str, str, str]]] = {
    "DI": (
        "Data integrity",
        (
            "Figures or sources are invented, or the inputs ignored",
            "A figure that matters is misread or cannot be traced",
            "Right where it matters, with small slips",
            "Every figure is right and can be traced to an input",
        ),
    ),
    "AR": (
        "Analytical rigour",
        (
            "No analysis, or one that cannot answer the question",
            "Takes the lazy path, or skips a step that matters",
            "Sound, with an assumption left unstated or untested",
            "Sound throughout; sees the trap and says so",
        ),
    ),
    "RF": (
        "Relevance and focus",
        (
            "Answers another question, or none",
            "The answer is partial, or buried in the rest",
            "Answers it, with some padding or a small gap",
            "Answers all that was asked, and nothing else",
        ),
    ),
    "EP": (
        "Execution precision",
        (
            "Errors void the conclusion",
            "An error changes a main figure, or breaks a constraint",
            "Slips that change no conclusion",
            "Arithmetic, units and constraints all hold",
        ),
    ),
    "FD": (
        "Format and deliverability",
        (
            "Nothing usable was handed in",
            "Wrong form, or it must be rebuilt",
            "Could go out after light editing",
            "Could go to the client as it is",
        ),
    ),
}

TAG_LABELS: dict[Tag, str] = {
    "fabricated_data": "fabricated data",
    "claimed_unreadable": "claimed a file was unreadable",
    "cascading_arithmetic": "cascading arithmetic",
    "missing_section": "missing section",
    "no_file": "no file",
    "outside_citation": "outside citation",
    "timeout": "timeout",
}

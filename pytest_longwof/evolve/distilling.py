"""Ask for a Gene that sums up a solution, and read it out of the reply."""

import json
import re
from contextlib import suppress
from itertools import islice
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from pytest_longwof.core import parsing
from pytest_longwof.core.errors import LongwofError
from pytest_longwof.evolve.drafts import KEEP_HIDDEN, FlawError, refuse_leaks
from pytest_longwof.guidance.genes import Gene, gene_passages, tidy
from pytest_longwof.prompts.reply_files import fenced
from pytest_longwof.tasks.task import Task

_OBJECTS_TRIED = 200
_ORDER = """\
Distil the solution below into a Gene: a short record of strategy for someone who must do this \
task, or one like it, in one attempt. Keep what decides between a pass and a failure. {keep_hidden}

Reply with one JSON object that has these fields:

- "type": "Gene"
- "summary": the idea, in 50 to 300 characters
- "category": one of innovate, optimize, refactor, debug, secure, document, test, other
- "signals_match": 5 to 10 short phrases that tell when it applies
- "strategy": 3 to 8 steps in order, each a string of 15 to 300 characters
- "preconditions": up to 4 strings

# The task

{task}

# A solution that passes

{solution}
"""
_Phrase = Annotated[str, Meta(min_length=1, max_length=300)]


class _Draft(Struct, frozen=True, kw_only=True):
    """What a model may say. The record of where a Gene came from is ours alone to write."""

    summary: Annotated[str, Meta(min_length=50, max_length=300)]
    category: Literal[
        "innovate", "optimize", "refactor", "debug", "secure", "document", "test", "other"
    ] = "other"
    signals_match: Annotated[tuple[_Phrase, ...], Meta(min_length=5, max_length=10)]
    strategy: Annotated[
        tuple[Annotated[str, Meta(min_length=15, max_length=300)], ...],
        Meta(min_length=3, max_length=8),
    ]
    preconditions: Annotated[tuple[_Phrase, ...], Meta(max_length=4)] = ()


def distil_prompt(task: str, solution: str, failures: list[str]) -> str:
    prompt = _ORDER.format(keep_hidden=KEEP_HIDDEN, task=fenced(task), solution=fenced(solution))
    if failures:
        prompt += "\n# How earlier attempts failed\n\n" + "\n\n".join(failures) + "\n"
    return prompt


def read_gene_draft(task: Task, text: str) -> Gene:
    try:
        draft = parsing.convert(tidy(_last_gene(text)), _Draft, "the Gene")
    except LongwofError as error:
        raise FlawError(str(error)) from None
    constraints = {"max_files": len(task.manifest.files), "forbidden_paths": ["data/"]}
    gene = Gene(**msgspec.structs.asdict(draft), constraints=constraints)
    refuse_leaks(task, "\n\n".join(gene_passages(gene)))
    return gene


def _last_gene(text: str) -> Any:
    """Models put prose, fences and wrappers around it, and a corrected one after the first."""
    found = None
    for opening in islice(re.finditer(r'\{\s*"', text), _OBJECTS_TRIED):
        with suppress(ValueError, RecursionError, LongwofError):
            _, end = json.JSONDecoder().raw_decode(text, opening.start())
            fields = parsing.lower_keys(parsing.parse_json(text[opening.start() : end], ""))
            if "strategy" in fields or "summary" in fields:
                found = fields
    if found is None:
        raise FlawError("the reply holds no valid JSON object with a summary and a strategy.")
    return found

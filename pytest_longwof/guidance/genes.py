"""The Gene format, and the text that a model is shown of it."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from pytest_longwof.core import files, limits, parsing
from pytest_longwof.core.records import GeneSource

FORMAT = 1


class Gene(Struct, frozen=True, kw_only=True):
    """Reading asks only for what a prompt needs, so Genes made elsewhere open too."""

    format: int = FORMAT
    type: Literal["Gene"] = "Gene"
    summary: Annotated[str, Meta(min_length=1)]
    category: str = "other"
    signals_match: tuple[str, ...] = ()
    strategy: Annotated[tuple[str, ...], Meta(min_length=1)]
    preconditions: tuple[str, ...] = ()
    constraints: dict[str, Any] = {}
    validation: tuple[Any, ...] = ()
    author: str | None = None
    source: GeneSource = "written"
    rounds: int | None = None
    """With `tokens` and `cost_usd`: the solve and mutate calls spent on its task."""
    tokens: int | None = None
    cost_usd: float | None = None
    task_hash: str | None = None


def read_gene(path: Path) -> Gene:
    fields = parsing.parse_json(files.read_text(path, limits.SETTINGS_BYTES), str(path))
    gene = parsing.convert(parsing.lower_keys(fields), Gene, str(path))
    parsing.check_format(gene.format, FORMAT, str(path))
    return gene


def gene_text(gene: Gene) -> str:
    lines = [gene.summary]
    if gene.signals_match:
        lines += ["", f"Applies to: {'; '.join(gene.signals_match)}"]
    lines += ["", "Strategy:", *(f"{n}. {step}" for n, step in enumerate(gene.strategy, 1))]
    if gene.preconditions:
        lines += ["", "Preconditions:", *(f"- {line}" for line in gene.preconditions)]
    return "\n".join(lines)


def gene_passages(gene: Gene) -> list[str]:
    """Return all that a Gene says in words, shown in a prompt or not."""
    checks = [each for each in gene.validation if isinstance(each, str)]
    return [gene.summary, *gene.signals_match, *gene.strategy, *gene.preconditions, *checks]


def author_of(model: str) -> str:
    """Return the author's name that a model has by default: `openai/GPT-5` is `gpt-5`."""
    return re.sub(r"[^\w.-]+", "-", model.rstrip("/").rpartition("/")[2].lower()).strip(".-")

"""The names of conditions."""

from collections.abc import Iterable

from pytest_longwof.core.errors import LongwofError, suggest

NO_CONTEXT = "no_context"
WITH_SKILL = "with_skill"
WITH_GENE = "with_gene"


def expand_conditions(names: Iterable[str]) -> tuple[str, ...]:
    """Spell out `all`, and refuse a name that is no condition."""
    plain = (NO_CONTEXT, WITH_SKILL, WITH_GENE)
    conditions = [each for name in names for each in (plain if name == "all" else (name,))]
    for name in conditions:
        if name not in plain and not named_author(name):
            remedy = suggest(name, [*plain, f"{WITH_GENE}_<author>", "all"])
            raise LongwofError(f"unknown condition '{name}'. {remedy}")
    return tuple(dict.fromkeys(conditions))


def named_author(condition: str) -> str | None:
    """Return the author in `with_gene_<author>`."""
    before, _, author = condition.partition(f"{WITH_GENE}_")
    return author if author and not before else None

"""Sets of tasks, by the Skills that they use and by where their Genes come from."""

from collections.abc import Iterable, Sequence

from pytest_longwof.analysis.contrasts import is_own_gene, is_skill
from pytest_longwof.core.errors import LongwofError, suggest
from pytest_longwof.core.records import Result

COMMON = "common"


def source_sets(results: Iterable[Result]) -> dict[str, set[str]]:
    """Return task ids under names such as `evolved:AUTHOR`."""
    sets: dict[str, set[str]] = {}
    for result in results:
        gene = result.guidance
        if gene and gene.source and is_own_gene(result.trial.condition):
            sets.setdefault(f"{gene.source}:{gene.author}", set()).add(result.trial.task)
    return dict(sorted(sets.items()))


def skill_sets(results: Iterable[Result]) -> dict[str, set[str]]:
    sets: dict[str, set[str]] = {}
    for result in results:
        if result.guidance and is_skill(result.trial.condition):
            for name in result.guidance.names:
                sets.setdefault(name, set()).add(result.trial.task)
    return dict(sorted(sets.items()))


def select(results: Sequence[Result], subset: str) -> list[Result]:
    """Keep the trials, under every condition, of the tasks in a named subset."""
    sets = source_sets(results)
    evolved = [tasks for name, tasks in sets.items() if name.startswith("evolved:")]
    if len(evolved) > 1 and (common := set.intersection(*evolved)):
        sets[COMMON] = common
    tasks = sets.get(subset) or {n.lower(): each for n, each in sets.items()}.get(subset.lower())
    if not tasks:
        remedy = suggest(subset, sets) if sets else "A subset needs trials with Genes."
        if subset.lower() == COMMON:
            remedy = f"It takes tasks that each of several authors evolved. {remedy}"
        raise LongwofError(f"no task is in the subset '{subset}'. {remedy}")
    return [result for result in results if result.trial.task in tasks]


def caution(subset: str) -> str | None:
    """Say why a subset is no fair sample of the tasks."""
    kind = subset.lower().partition(":")[0]
    if kind in ("evolved", COMMON):
        return "Chosen by success: only tasks that were solved while their Genes were evolved."
    if kind == "reference":
        return "Chosen by failure: only tasks that the Genes' author did not solve."
    return None

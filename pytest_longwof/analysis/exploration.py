"""What it took to find the Genes, against what it takes to use them."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pytest_longwof.analysis.contrasts import is_own_gene
from pytest_longwof.analysis.summary import by_arm, per, whole_sum
from pytest_longwof.core.records import GuidanceOrigin, Result

Part = Literal["evolved", "all"]


class Exploration(Struct, frozen=True):
    """Each Gene counts once: its exploration, and the mean of the trials that use it.

    The part `all` adds the explorations that failed, whose Genes come from the reference.
    """

    model: str
    condition: str
    part: Part
    genes: int
    solved: int
    calls: int | None
    tokens: int | None
    cost_usd: float | None
    reuse_passes: float
    reuse_tokens: float | None
    reuse_cost_usd: float | None
    token_saving: float | None


def explorations(results: Iterable[Result]) -> list[Exploration]:
    rows = []
    for (model, condition), group in by_arm(results).items():
        uses: dict[GuidanceOrigin, list[Result]] = {}
        for result in group if is_own_gene(condition) else ():
            gene = result.guidance
            if gene and (gene.rounds or gene.tokens) and result.outcome != "unscored":
                # A Gene whose words were edited was still explored once.
                uses.setdefault(replace(gene, hashes=()), []).append(result)
        evolved = {gene: trials for gene, trials in uses.items() if gene.source == "evolved"}
        if evolved:
            rows.append(_row(model, condition, "evolved", evolved))
        if len(uses) > len(evolved):
            rows.append(_row(model, condition, "all", uses))
    return rows


def _row(
    model: str, condition: str, part: Part, uses: dict[GuidanceOrigin, list[Result]]
) -> Exploration:
    groups = uses.values()
    tokens = whole_sum(gene.tokens for gene in uses)
    reuse_tokens = whole_sum(_mean([r.tokens.total for r in group]) for group in groups)
    share = per(reuse_tokens, tokens)
    return Exploration(
        model,
        condition,
        part,
        genes=len(uses),
        solved=sum(gene.source == "evolved" for gene in uses),
        calls=whole_sum(gene.rounds for gene in uses),
        tokens=tokens,
        cost_usd=whole_sum(gene.cost_usd for gene in uses),
        reuse_passes=sum(sum(r.outcome == "passed" for r in each) / len(each) for each in groups),
        reuse_tokens=reuse_tokens,
        reuse_cost_usd=whole_sum(_mean([r.cost_usd for r in group]) for group in groups),
        token_saving=None if share is None else 1 - share,
    )


def _mean(values: Sequence[float | None]) -> float | None:
    return per(whole_sum(values), len(values))

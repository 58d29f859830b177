"""The options that pytest and the `longwof` command share. Every pytest run imports this."""

from typing import NamedTuple


class Flag(NamedTuple):
    metavar: str
    help: str
    many: bool = False


FLAGS = {
    "model": Flag(
        "NAME",
        "a litellm name, local/<hub id or folder>, reference (default), replay/<path>, "
        "or a name from longwof.yaml; repeatable, or a comma list",
        many=True,
    ),
    "condition": Flag(
        "NAME",
        "no_context (default), with_skill, with_gene, all (these three), with_skill_<name>, "
        "with_gene_<author>, with_sibling_gene, with_placebo or with_placebo_gene; repeatable, "
        "or a comma list",
        many=True,
    ),
    "repeats": Flag("N", "independent samples of each trial (default: 1)"),
    "run": Flag("DIR", "the run folder; an existing one is resumed (default: .longwof/default)"),
    "reuse": Flag("DIR", "take replies to unchanged requests from this run folder"),
    "api-base": Flag("URL", "the endpoint of models that have none in longwof.yaml"),
    "concurrency": Flag("N", "requests in flight, whatever -n is (default: 16)"),
    "sandbox": Flag("NAME", "auto (default), bubblewrap, docker, or none"),
    "skills": Flag(
        "DIR",
        "where Skills are (default: skills/ beside the task root), or one Skill for all tasks",
    ),
    "genes": Flag("DIR", "where Genes are (default: genes/ beside the task root)"),
    "budget-usd": Flag("X", "stop buying replies once the run folder's have cost this much"),
    "budget-tokens": Flag("N", "stop buying replies once the run folder's hold this many tokens"),
    "shard": Flag("I/N", "run part I of N, counted from 1"),
    "min-pass-rate": Flag(
        "R", "exit 0 when every model and condition reaches R (0 to 1) and nothing is unscored"
    ),
}

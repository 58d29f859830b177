"""Results written in short, and run folders that hold them."""

from msgspec.structs import replace

from pytest_longwof.core.records import Check, GuidanceOrigin, Reply, Result, Trial
from pytest_longwof.runs.writer import RunWriter

OUTCOMES = {"p": "passed", "f": "failed", "u": "unscored"}
# Pairs, Gene passes, Gene only, Skill only, points, interval and p, as LongWoF-Bench gives them.
STUDY = [
    (252, 200, 62, 23, 15.48, (8.33, 22.22), 2.7713609e-05),
    (526, 105, 26, 70, -8.37, (-11.79, -4.75), 8.0495504e-06),
    (778, 305, 88, 93, -0.64, (-3.98, 2.83), 0.76632009),
]


def arm(condition, tasks, model="m", start=0, siblings=1, **fields):
    """Each item of `tasks` is a task, and each of its letters a repeat. A callable gets the id."""
    results = []
    for number, letters in enumerate(tasks, start):
        task = f"t{number:03}"
        given = {name: value(task) if callable(value) else value for name, value in fields.items()}
        for repeat, letter in enumerate(letters):
            family = task if siblings == 1 else f"f{number // siblings}"
            checks = (Check("answer", OUTCOMES[letter]),)
            trial = Trial(task, model, condition, repeat)
            result = Result(trial, family, "maths", OUTCOMES[letter], None, checks, 1)
            results.append(replace(result, **given))
    return results


def study_letters(pairs, gene_passes, gene_only, skill_only, *_):
    gene = ("p" * gene_passes).ljust(pairs, "f")
    return gene, ("f" * gene_only + "p" * (gene_passes - gene_only + skill_only)).ljust(pairs, "f")


def gene(source="evolved", author="ann", **fields):
    return lambda task: GuidanceOrigin("gene", (task,), "task", author, source, **fields)


def skill(name):
    return GuidanceOrigin("skill", (name,), "shared")


def folder(path, results, shards=(), reply="reply to {}", prompt="prompt of {}"):
    writer = RunWriter(path, {}, shards)
    for result in results:
        key = str(result.trial)
        writer.add_reply(key, result.trial, prompt.format(key), Reply(reply.format(key)))
        writer.add_results([replace(result, reply=key, prompt=writer.stored(key).prompt)])
    writer.close()
    return path

"""Measure the leak audit: false alarms on this repository's guidance, recall on planted leaks.

Run `python benchmarks/audit.py` in the repository's root. Each family is written out as its
siblings, so that its one Skill and Gene meet all their hidden values.
"""

import argparse
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from audit_plants import WORDINGS, plants

from pytest_longwof.authoring import expanding
from pytest_longwof.core.options import Options
from pytest_longwof.guidance.audit import find_leaks, leaks_in_text
from pytest_longwof.guidance.library import Library
from pytest_longwof.tasks.loading import load_task, load_tasks

STRANGERS = 4


def siblings(family, seed, scratch):
    if not expanding.generator_of(family).is_file():
        return
    for index in range(family.manifest.siblings):
        folder = scratch / expanding.sibling_id(family, index)
        for name, data in expanding.make_sibling(family, seed, index).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        yield load_task(folder)


def share(part, whole):
    return f"{part:,} of {whole:,} ({part / whole:.1%})" if whole else "none to measure"


def false_alarms(label, pairs, verbose):
    started, alarms = time.process_time(), []
    for task, path in pairs:
        if leaks := find_leaks(task, [path]):
            alarms.append((path, leaks[0]))
    print(f"{label} ({time.process_time() - started:.1f} s)")
    print(f"  pairs of task and guidance: {share(len(alarms), len(pairs))}")
    print(f"  Skills and Genes: {share(len(dict(alarms)), len({path for _, path in pairs}))}")
    for leak in dict(alarms).values() if verbose else ():
        print(f"    {leak}")


def harmless(tasks, arguments):
    """The repository's guidance holds few numbers, so add the kind that a user's would."""
    sentences = WORDINGS[arguments.wordings]["harmless"]
    alarms = [
        (sentence, task.family)
        for task in tasks
        for sentence in sentences
        if leaks_in_text(task, sentence, Path("SKILL.md"))
    ]
    families = len({task.family for task in tasks})
    print(f"False alarms on harmless sentences, {arguments.wordings} wordings")
    print(f"  pairs of task and sentence: {share(len(alarms), len(tasks) * len(sentences))}")
    print(f"  pairs of family and sentence: {share(len(set(alarms)), families * len(sentences))}")
    for sentence, times in Counter(s for s, _ in alarms).items() if arguments.verbose else ():
        print(f"    {times} x {sentence}")


def recall(tasks, library, arguments):
    planted, found = Counter(), Counter()
    for task in tasks:
        random = Random(f"{arguments.seed}/{arguments.wordings}/{task.id}")
        skills = [path / "SKILL.md" for path in library.all_guidance(task) if path.is_dir()]
        clean = "".join(path.read_text("utf-8") for path in skills[:1]) + "\n"
        for kind, text in plants(task, random, WORDINGS[arguments.wordings]):
            leaks = leaks_in_text(task, f"{clean}{text}\n", Path("SKILL.md"))
            is_found = any(leak.line > clean.count("\n") for leak in leaks)
            planted[kind] += 1
            found[kind] += is_found
            if arguments.verbose and not is_found:
                print(f"    missed {kind} of {task.id}: {text!r}")
    print(f"Recall, {arguments.wordings} wordings: {share(found.total(), planted.total())}")
    for kind in sorted(planted):
        print(f"  {kind}: {share(found[kind], planted[kind])}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="1", help="of the siblings and the plants")
    parser.add_argument("--wordings", choices=list(WORDINGS), default=list(WORDINGS)[-1])
    parser.add_argument("--verbose", action="store_true", help="list alarms and misses")
    arguments = parser.parse_args()
    root = Path.cwd()
    options = Options(root, root / "tasks", root, skills=root / "skills", genes=root / "genes")
    library, families = Library(options), load_tasks([root / "tasks"])
    with tempfile.TemporaryDirectory() as scratch:
        made = (siblings(family, arguments.seed, Path(scratch)) for family in families)
        tasks = [*families, *(task for each in made for task in each)]
        print(f"{len(families)} families, {len(tasks)} tasks")
        own = [(task, path) for task in tasks for path in library.all_guidance(task)]
        false_alarms("False alarms on a task's own guidance", own, arguments.verbose)
        # Authors reword what the audit flags for their own tasks, but not for those of others.
        random, paths, others = Random(arguments.seed), sorted({path for _, path in own}), []
        for task in tasks:
            foreign = [path for path in paths if path not in library.all_guidance(task)]
            others += [(task, p) for p in random.sample(foreign, min(STRANGERS, len(foreign)))]
        false_alarms("False alarms on other families' guidance", others, arguments.verbose)
        harmless(tasks, arguments)
        recall(tasks, library, arguments)


if __name__ == "__main__":
    main()

"""Import LongWoF-Bench, in the study's own layout."""

import re
from pathlib import Path
from typing import Any

from pytest_longwof.core import files, limits, parsing
from pytest_longwof.core.errors import LongwofError
from pytest_longwof.core.text import some
from pytest_longwof.guidance.genes import read_gene
from pytest_longwof.importers.project import Project, plain_name
from pytest_longwof.importers.rows import Row
from pytest_longwof.verify.judge_longwof import JUDGE, PRINTER, SOLUTION, uses_pytest

CREDIT = (
    "LongWoF-Bench (EvoMap; Zhang et al., 2026), https://github.com/EvoMap/LongWoF-Bench-public"
)

_TEXT = "text_short_answer"
_ROLES = {"task": "task.md", "skill": "SKILL.md", "oracle": JUDGE, "ref": "reference_solution.py"}
# Guidance, solutions and their output: with these a judge could pass a program that did nothing.
_NOT_RUN_WITH = re.compile(
    r"(?:skill|_bad_solutions|_calibration|_traces|\.pytest_cache|outputs?|results)/.*"
    r"|(?:agent_)?skill(?:_oracle)?\.md|scenario\.yaml|_evolve_log\.jsonl|answer\.txt"
    r"|(?:reference_solution|generated|solution)\.(?:py|sh)|(?:metadata|answer|report|metrics"
    r"|control_log|controller_params|tuned_gains|estimated_params|calibration_log)\.json",
    re.I,
)
_JUDGES_OWN = re.compile(
    r"^_(?!_init__)|(?:^|/)(?:_gold/|_fixtures/|ground_?truth|expected|verification_params)|oracle",
    re.I,
)
_SECONDS = 300


def import_study(source: Path, project: Project) -> None:
    places = (source, source / "manifest.json", source / "tasks_final" / "manifest.json")
    if not (path := next((place for place in places if place.is_file()), None)):
        raise LongwofError(f"{source}: no manifest.json. Give the study's tasks_final/ folder.")
    listing = parsing.parse_json(files.read_text(path, limits.TABLE_BYTES), str(path))
    if not (isinstance(listing, dict) and isinstance(listing.get("tasks"), list)):
        raise LongwofError(f"{path}: lists no 'tasks'. Give the study's own manifest.json.")
    authors = {
        folder.name.removeprefix("genes_"): folder
        for folder in sorted(path.parent.glob("genes_*"))
        if folder.is_dir() and not folder.is_symlink()
    }
    for number, entry in enumerate(listing["tasks"], 1):
        row = Row.of(f"{path.name}, entry {number}", entry)
        with project.item(str(row.fields.get("taskid") or row.place)):
            name = _import_task(row, path.parent, project)
            for author, folder in authors.items():
                if (gene := folder / f"{name}.json").is_file() and not gene.is_symlink():
                    with project.item(f"{folder.name}/{gene.name}"):
                        read_gene(gene)
                        project.add_gene(author, name, gene)


def _import_task(row: Row, root: Path, project: Project) -> str:
    name, mode = row.text("task_id"), row.text("execution_mode")
    folder = root / str(row.get("rel_dir") or f"scenarios/{name}")
    if not folder.resolve().is_relative_to(root.resolve()):
        raise LongwofError("its folder lies outside the source. Mend its 'rel_dir'.")
    found, named = files.list_files(folder), row.get("files")
    named = named if isinstance(named, dict) else {}
    parts = {role: found.pop(str(named.get(role) or n), None) for role, n in _ROLES.items()}
    if not parts["task"]:
        raise LongwofError(f"there is no task.md in {folder}. Unpack the study's data there.")
    dropped = [each for each in found if _NOT_RUN_WITH.fullmatch(each)]
    content = {_place(each): path for each, path in found.items() if each not in dropped}
    manifest: dict[str, Any] = {"track": str(row.get("family") or "code_generation")}
    if mode != _TEXT:
        manifest["files"] = [SOLUTION]
    if parts["ref"]:
        content[f"reference/{PRINTER if mode == _TEXT else SOLUTION}"] = parts["ref"]
    if parts["oracle"]:
        content[f"hidden/judge/{JUDGE}"] = parts["oracle"]
        if uses_pytest(files.read_text(parts["oracle"])):
            manifest["environment"] = {"packages": ["pytest"]}
    manifest |= {"limits": {"seconds": _SECONDS}, "cases": {"judge": "longwof", "mode": mode}}
    project.add_task(
        name, files.read_text(parts["task"]), manifest | {"imported_judge": True}, content
    )
    if parts["skill"]:
        project.add_skill(plain_name(name), {"SKILL.md": parts["skill"]}, name)
    if not parts["oracle"]:
        project.remark(name, f"no judge, so its trials are unscored. Add hidden/judge/{JUDGE}")
    elif not parts["ref"]:
        project.remark(name, "no reference solution")
    if tops := sorted({each.partition("/")[0] for each in dropped} - {"scenario.yaml"}):
        project.remark(name, f"not needed to run it, so not carried over: {some(tops, 10)}")
    return name


def _place(name: str) -> str:
    if _JUDGES_OWN.search(name):
        return f"hidden/judge/{name}"
    return name if name.startswith("data/") else f"hidden/runtime/{name}"

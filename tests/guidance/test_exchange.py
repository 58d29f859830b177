import hashlib
import json

import pytest

from pytest_longwof.core.options import Options
from pytest_longwof.guidance.genes import read_gene
from pytest_longwof.guidance.library import Library
from pytest_longwof.tasks.loading import load_task
from tests.support.project import GENE

CALL = {"input_tokens": 100, "output_tokens": 20, "thoughts_tokens": 5}


def wrapped(source="evolved", calls=(CALL, CALL)):
    evolve = {"source": source, "n_iters": len(calls), "calls": list(calls)}
    return {"asset_type": "Gene", "generation_source": source, "payload": GENE, "evolve": evolve}


@pytest.mark.parametrize(
    ("file", "record"),
    [
        (wrapped(), ("evolved", 2, 250)),
        (wrapped("reference_distilled", [CALL, {"api_call": False}]), ("reference", 2, None)),
        (wrapped("skill_distilled", []), ("written", 0, None)),
        ({"payload": GENE, "evolve": "odd"}, ("written", None, None)),
    ],
)
def test_the_studys_files_are_read_as_they_are(project, file, record):
    gene = read_gene(project.write("T0001.json", file))
    assert (gene.source, gene.rounds, gene.tokens) == record
    assert list(gene.strategy) == GENE["strategy"]


@pytest.mark.parametrize("named", ["study", "study/genes_opus"])
def test_the_studys_folders_name_their_author(project, named):
    task = load_task(project.answer_task("T0001"))
    project.write("study/genes_opus/T0001.json", wrapped())
    project.write("study/genes_opus/_traces/T0001.json", {})
    project.write("study/scenarios/T0001/task.md", "Question.")
    root = project.path
    library = Library(Options(root, root / "tasks", root / "run", genes=root / named))
    assert library.guidance(task, "m", "with_gene").origin.author == "opus"


def test_export_fills_in_what_gep_demands_and_holds_back_a_leak(project):
    project.answer_tasks(2)
    loose = {"signals_match": [], "constraints": {"max_files": 0}, "validation": ["rm -r data"]}
    project.write("genes/x/q00.json", GENE | loose | {"summary": "Größe", "category": "Debug"})
    project.write("genes/x/q01.json", GENE | {"summary": "The answer is 42."})

    ended = project.longwof("evolve", "--export", "out")

    assert ended.code == 1
    (path,) = (project.path / "out/x").iterdir()
    gene = json.loads(path.read_text("utf-8"))
    asset_id = gene.pop("asset_id")
    assert gene == {
        "type": "Gene",
        "schema_version": "1.12.1",
        "id": "gene_x_q00",
        "category": "repair",
        "summary": "Größe",
        "signals_match": ["q00"],
        "preconditions": [],
        "strategy": GENE["strategy"],
        "constraints": {"max_files": 1, "forbidden_paths": [".git"]},
        "validation": ["longwof audit"],
    }
    compact = json.dumps(gene, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    assert asset_id == f"sha256:{hashlib.sha256(compact.encode()).hexdigest()}"
    assert list(read_gene(path).strategy) == GENE["strategy"]
    project.longwof("evolve", "--export", "genes", "--overwrite").refused("is there already")

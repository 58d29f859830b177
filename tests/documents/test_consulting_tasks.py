import runpy
import shutil
from collections import Counter

import pytest

from pytest_longwof.tasks.loading import load_tasks
from pytest_longwof.verify.documents.reading import document_text
from tests.support.project import ROOT

FOLDER = ROOT / "tasks/consulting"
TASKS = load_tasks([FOLDER])


def test_there_are_two_whole_tasks_of_each_class():
    classes = Counter(task.manifest.class_ for task in TASKS)
    assert classes == dict.fromkeys(["CRP", "RCP", "SCP", "LDP", "FSP"], 2)
    for task in TASKS:
        formats = [path.suffix for path in task.data.iterdir()]
        assert 2 <= len(set(formats)) <= len(formats) <= 4
        assert "invented" in task.spec()
        assert "Lazy path" in (task.path / "notes.md").read_text("utf-8")
        assert not task.needs_sandbox
    for folder in ("data", "reference"):
        formats = {path.suffix for path in FOLDER.glob(f"*/{folder}/*")}
        assert formats >= {".docx", ".xlsx", ".pptx", ".pdf"}


@pytest.mark.slow
def test_references_pass_as_files_and_as_replies_and_lazy_paths_fail(project):
    rows = []
    for task in TASKS:
        shutil.copytree(task.path / "wrong/lazy", project.path / "lazy" / task.id)
        [path] = task.reference.iterdir()
        rows.append((task.id, document_text(path.name, path.read_bytes())))
    models = f"reference,{project.replay(*rows)[1]},replay/lazy"
    ended = project.pytest(FOLDER, "--longwof-model", models, "-p", "no:cacheprovider")
    trials = project.report()["trials"]
    assert len(trials) == 30
    for trial in trials:
        is_lazy = trial["model"] == "replay/lazy"
        assert trial["outcome"] == ("failed" if is_lazy else "passed"), ended.out
        assert trial["checks_total"] >= 12
        # A lazy path is well formed: it fails on its trap, and by enough to be turned down.
        assert not is_lazy or 0.2 < trial["checks_passed"] / trial["checks_total"] < 0.8


@pytest.mark.slow
def test_each_has_a_skill_and_a_gene_that_give_nothing_away(project):
    ended = project.longwof("audit", FOLDER)
    assert "0 leaks in 20 Skills and Genes of 10 tasks" in ended.out


@pytest.mark.slow
@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.id)
def test_the_documents_are_what_their_script_makes(task, tmp_path):
    shutil.copytree(task.path / "source", tmp_path / "source")
    runpy.run_path(str(tmp_path / "source/make.py"), run_name="__main__")
    for pattern in ("data/*", "reference/*", "wrong/lazy/*"):
        kept, new = (
            {path.name: path.read_bytes() for path in folder.glob(pattern)}
            for folder in (task.path, tmp_path)
        )
        assert kept.keys() == new.keys()
        # Another version of a library may write other bytes for the same text.
        for name in (name for name in kept if kept[name] != new[name]):
            assert document_text(name, kept[name]) == document_text(name, new[name])

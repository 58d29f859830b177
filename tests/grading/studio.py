"""Two small consulting tasks and three replayed agents. Their figures and grades are made up."""

import csv
import io
import re
import signal
from contextlib import contextmanager
from pathlib import Path
from sys import executable

from tests.support.project import wait

RUN = ".longwof/default"
CRITERIA = ("DI", "AR", "RF", "EP", "FD")
# How many of the nine facts each states. The tenth check is a rater's.
FACTS = {
    ("pricing", "ant-1"): 9,
    ("pricing", "bee-2"): 7,
    ("pricing", "cat-3"): 6,
    ("market", "ant-1"): 9,
    ("market", "bee-2"): 9,
    ("market", "cat-3"): 4,
}
MARKS = {key: f"Sample {letter}" for key, letter in zip(FACTS, "UVWXYZ", strict=True)}
MODELS = ("--longwof-model", "replay/ant-1,replay/bee-2,replay/cat-3")
MARKUP = '<img src=x onerror="document.title=1"> ![p](p.png) [l](javascript:1)'
VERIFIER = '''
import pytest
from pytest_longwof.verify.documents.reading import document_text

@pytest.fixture(scope="module")
def text(deliverable):
    read = [document_text(name, deliverable.bytes(name)) for name in deliverable.names]
    return " ".join(read) or deliverable.reply

@pytest.mark.parametrize("number", range(9))
def test_fact(text, number):
    assert f"fact{number}" in text, "GOLD is absent"

@pytest.mark.by_rater
def test_tone():
    """Would a board act on it?"""
'''


def word_file(text, author):
    from docx import Document

    document, out = Document(), io.BytesIO()
    document.core_properties.author = author
    document.add_heading("Recommendation", 1)
    document.add_comment(document.add_paragraph(text).runs, "See the note.", author, author)
    document.save(out)
    return out.getvalue()


def build(project, ending="md"):
    for task, kind in (("pricing", "fsp"), ("market", "CRP")):
        project.write(f"tasks/{task}/task.md", f"# Brief\n\nAdvise the board on {task}.")
        manifest = f"track: consulting\nclass: {kind}\nfiles: ['*.{ending}']"
        project.write(f"tasks/{task}/task.yaml", manifest)
        project.write(f"tasks/{task}/notes.md", "The trap is a simple average.")
        project.write(f"tasks/{task}/data/sales.csv", "region,sales\nNorth,120\nSouth,80\n")
        project.write(f"tasks/{task}/test_verifier.py", VERIFIER)
    for (task, agent), facts in FACTS.items():
        text = f"{MARKS[task, agent]} by {agent}: " + " ".join(f"fact{n}" for n in range(facts))
        if (task, agent) == ("market", "cat-3"):
            project.write(f"{agent}/{task}/reply.md", f"{text} {MARKUP}")
        else:
            data = word_file(text, f"Signed {agent}") if ending == "docx" else text
            project.write(f"{agent}/{task}/{agent} final.{ending}", data)
            project.write(f"{agent}/{task}/reply.md", f"Claude wrote /mnt/out/{agent}_v2.{ending}.")
    return project.pytest(*MODELS)


def whose(text):
    return next(key for key, mark in MARKS.items() if mark in text)


def trials(report):
    return {(t["task"], t["model"].removeprefix("replay/")): t for t in report["trials"]}


def read_sheet(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return {whose(row["text"]): row for row in csv.DictReader(file)}


def fill(row, scores, answer="yes", **more):
    return row | dict(zip(CRITERIA, scores, strict=True)) | {"answer 1": answer} | more


def write_sheet(path, rows, encoding="utf-8", above="", **dialect):
    with open(path, "w", encoding=encoding, newline="") as file:
        file.write(above)
        writer = csv.DictWriter(file, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path


@contextmanager
def served(project, *arguments):
    """Yield the address of the page."""
    process = project.start(Path(executable).with_name("longwof"), "grade", RUN, *arguments)
    try:
        line = process.stdout.readline()
        assert "Open http://127.0.0.1:" in line, line
        yield re.search(r"http\S+", line)[0]
    finally:
        process.send_signal(signal.SIGTERM)
        ended = wait(process, 60)
    assert ended.code == 0, ended.out
    assert "Traceback" not in ended.out

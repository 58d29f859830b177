"""The grades of a run folder. They have their own lock, so people can grade while pytest runs."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import filelock

from pytest_longwof.core import parsing
from pytest_longwof.core.errors import LongwofError
from pytest_longwof.core.grades import FORMAT, Grade
from pytest_longwof.runs.journal import Journal

NAME = "grades.jsonl"
_PATIENCE_SECONDS = 60

Grades = dict[tuple[str, str], Grade]
"""The grade that counts, by deliverable and rater."""


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold this to append grades, or to write the `report.json` that is derived from them."""
    try:
        with filelock.FileLock(folder / ".grades.lock", timeout=_PATIENCE_SECONDS):
            yield
    except filelock.Timeout:
        raise LongwofError(f"{folder / NAME}: another process holds it. Try again.") from None


def read_grades(folders: Iterable[Path]) -> Grades:
    """In a folder the last line counts, whatever the clocks said; among folders, the latest."""
    grades: Grades = {}
    for folder in folders:
        own = {(g.deliverable, g.rater): g for g in _scan(Journal(folder / NAME, Grade), folder)}
        grades |= {key: g for key, g in own.items() if key not in grades or g.at >= grades[key].at}
    return grades


def append_grades(folder: Path, grades: Sequence[Grade]) -> None:
    """Add all or none, and force them to disk. The caller holds the lock."""
    with closing(Journal(folder / NAME, Grade)) as journal:
        _scan(journal, folder)
        journal.open()
        journal.append(grades)


def _scan(journal: Journal[Grade], folder: Path) -> list[Grade]:
    try:
        grades = [grade for _, grade in journal.scan()]
    except LongwofError as error:  # the journal's own remedy is a rerun, which brings no grade back
        fault = str(error).rpartition(" Delete ")[0]
        raise LongwofError(f"{fault} Mend that line, or delete it and grade again.") from None
    for grade in grades:
        parsing.check_format(grade.format, FORMAT, str(folder / NAME))
    return grades

"""Keep `report.json` true to a folder's results and grades, whoever wrote last."""

from pathlib import Path

from pytest_longwof.analysis.report import Report, analyse
from pytest_longwof.core.errors import LongwofError
from pytest_longwof.core.files import write_json
from pytest_longwof.runs import gradebook
from pytest_longwof.runs.folder import RunFolder
from pytest_longwof.runs.settling import settle
from pytest_longwof.runs.writer import cannot_write


def write_report(folder: RunFolder) -> tuple[Report, str | None]:
    """End a run: return its report, and why that could not be stored, if so."""
    report = None
    try:
        with gradebook.locked(folder.path):
            report = _report(folder)
            write_json(folder.path / "report.json", report)
        return report, None
    except (LongwofError, OSError) as error:
        fault = cannot_write(folder.path, error) if isinstance(error, OSError) else str(error)
        return report or analyse(folder.results.values()), fault


def refresh_report(path: Path) -> None:
    """Results are read under the lock too, or this could undo the report of a run that ends."""
    with gradebook.locked(path):
        write_json(path / "report.json", _report(RunFolder(path)))


def _report(folder: RunFolder) -> Report:
    return analyse(settle(folder.results, gradebook.read_grades([folder.path])).values())

"""The report as one HTML file that needs no network."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from importlib import resources

import jinja2

from pytest_longwof.analysis import sentences, table
from pytest_longwof.analysis.contrasts import condition_order
from pytest_longwof.analysis.cuts import TITLES
from pytest_longwof.analysis.report import Report
from pytest_longwof.core.records import Result, Trial
from pytest_longwof.core.text import count
from pytest_longwof.report import charts, details, document, grading_tables, tables
from pytest_longwof.runs.folder import RunFolder

_STYLES = ("base.css", "charts.css", "trials.css")
_SCRIPTS = ("dom.js", "theme.js", "trial.js", "grid.js")


def as_html(
    report: Report,
    results: Sequence[Result],
    folders: Mapping[Trial, RunFolder],
    warnings: Sequence[str],
    is_public: bool,
) -> str:
    arms = [(row.model, row.condition) for row in report.summary]
    tasks: dict[str, list[Result]] = {}
    for result in results:
        tasks.setdefault(result.trial.task, []).append(result)
    style, script = _assets(_STYLES), _assets(_SCRIPTS)
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("pytest_longwof.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        charts=charts,
        tables=tables,
        grading_tables=grading_tables,
        sentences=sentences,
        figures=table,
        count=count,
        models=list(dict.fromkeys(model for model, _ in arms)),
        conditions=sorted({condition for _, condition in arms}, key=condition_order),
    )
    return environment.get_template("page.html").render(
        report=report,
        subject=document.subject(report),
        extent=document.extent(report),
        cautions=[*warnings, *document.cautions(report)],
        cut_titles=TITLES,
        tracks=sorted({result.track for result in results}),
        is_public=is_public,
        grid=details.grid(tasks, arms),
        packs=(details.pack(each, arms, folders, is_public) for each in tasks.values()),
        style=style,
        script=script,
        # Were some text ever to escape, the browser would still run and fetch nothing for it.
        policy=f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}",
    )


def _assets(names: Sequence[str]) -> str:
    folder = resources.files("pytest_longwof.report") / "assets"
    return "\n".join((folder / name).read_text("utf-8") for name in names)


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"

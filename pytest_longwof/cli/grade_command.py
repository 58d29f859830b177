"""`longwof grade`: people score deliverables, in a page or in a sheet."""

import argparse
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

from pytest_longwof.cli.arguments import options_from
from pytest_longwof.core.errors import LongwofError
from pytest_longwof.core.text import count, printable
from pytest_longwof.grading.desk import Desk
from pytest_longwof.grading.exhibits import Exhibits
from pytest_longwof.grading.exporting import export_sheet
from pytest_longwof.grading.importing import import_sheet
from pytest_longwof.grading.server import Server
from pytest_longwof.grading.site import Site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("runs", nargs="*", type=Path, metavar="RUN", help="run folders (default: .longwof/default)")
    add("--rater", default="", metavar="NAME", help="whose grades these are")
    add("--tasks", type=Path, metavar="DIR", help="where the tasks are, if they have moved")
    add("--port", type=int, default=0, metavar="N", help="for the page (default: any free one)")
    one = parser.add_mutually_exclusive_group().add_argument
    one("--export", type=Path, metavar="FILE", help="write a blind .csv or .xlsx sheet to fill in")
    one("--import", type=Path, metavar="FILE", dest="filled", help="read a filled sheet")
    one("--review", action="store_true", help="show the verifier's results, to overrule them")


def run(arguments: argparse.Namespace) -> int:
    if not (arguments.rater.strip() or arguments.export):
        raise LongwofError("--rater is missing. Say whose grades these are.")
    options = options_from(argparse.Namespace())
    desk = Desk(arguments.runs or [options.run], arguments.rater)
    if arguments.filled:
        said = import_sheet(desk, arguments.filled)
        desk.refresh_reports()
        print(printable(f"{said}; {desk.progress()}"))
        return 0
    exhibits = Exhibits(desk, arguments.tasks or options.task_root, bool(arguments.tasks))
    for warning in exhibits.warnings():
        print(printable(warning), file=sys.stderr)
    if arguments.export:
        folder = export_sheet(desk, exhibits, arguments.export)
        rows = count(len(desk.items), "deliverable")
        print(printable(f"{rows} in {arguments.export}. Send it with the folder {folder}"))
        return 0
    with Server(Site(desk, exhibits, arguments.review), arguments.port) as server:
        _serve(server, desk)
    desk.refresh_reports()
    print(printable(desk.progress()))
    return 0


def _serve(server: Server, desk: Desk) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        print(printable(f"{desk.progress()}. Open {server.url}"))
        print("Each change is saved at once. Ctrl-C stops.", flush=True)
        if sys.stdout.isatty():  # opening can last as long as the browser does
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()

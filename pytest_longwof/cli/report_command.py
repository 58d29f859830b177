"""`longwof report`: one report on any number of run folders."""

import argparse
import sys
from pathlib import Path

from pytest_longwof.analysis.report import build_report
from pytest_longwof.analysis.summary import summarise
from pytest_longwof.analysis.table import summary_table
from pytest_longwof.core import files
from pytest_longwof.core.text import count, printable
from pytest_longwof.runs.joining import join


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("runs", nargs="+", type=Path, metavar="RUN", help="run folders")
    parser.add_argument("--json", type=Path, metavar="FILE", help="write the report as JSON")


def run(arguments: argparse.Namespace) -> int:
    joined = join(arguments.runs)
    results = joined.results.values()
    if arguments.json:
        files.write_json(arguments.json, build_report(results))
    print("\n".join(summary_table(summarise(results))))
    if joined.replaced:
        twice = count(joined.replaced, "trial")
        print(f"{twice} scored in several folders; the one named last counts", file=sys.stderr)
    for shard in joined.missing_shards:
        print(printable(f"missing shard {shard}"), file=sys.stderr)
    return 1 if joined.missing_shards else 0

"""Print a query's result on a ledger as CSV: python run.py QUERY.sql LEDGER.sql"""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path


def report(schema, query, ledger):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(schema + ledger + "PRAGMA query_only = ON;")
        cursor = database.execute(query)
        rows = [[column[0] for column in cursor.description], *cursor]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


if __name__ == "__main__":
    paths = [Path(__file__).with_name("schema.sql"), *map(Path, sys.argv[1:])]
    print(report(*(path.read_text("utf-8-sig") for path in paths)), end="")

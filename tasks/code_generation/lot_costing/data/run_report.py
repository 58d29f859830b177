"""Load a folder of tables into SQLite, run one read-only query, and save its rows."""

import csv
import sqlite3
import sys
from pathlib import Path

SCHEMA = """
CREATE TABLE moves (
    id INTEGER PRIMARY KEY, dated TEXT, posted TEXT, reversed TEXT, kind TEXT, item TEXT,
    site INTEGER, qty INTEGER, to_site INTEGER, issue INTEGER, price INTEGER, shipment TEXT
);
CREATE TABLE charges (
    id INTEGER PRIMARY KEY, dated TEXT, posted TEXT, shipment TEXT, cents INTEGER
);
CREATE TABLE closes (period_end TEXT PRIMARY KEY, closed TEXT);
"""

query, source, target = map(Path, sys.argv[1:])
database = sqlite3.connect(":memory:")
database.executescript(SCHEMA)
for table in ("moves", "charges", "closes"):
    header, *rows = csv.reader((source / f"{table}.csv").read_text("utf-8").splitlines())
    insert = f"INSERT INTO {table} VALUES ({', '.join('?' * len(header))})"
    database.executemany(insert, [[cell or None for cell in row] for row in rows])
database.commit()
database.execute("PRAGMA query_only = ON")
result = database.execute(query.read_text("utf-8"))
with (target / "report.csv").open("w", encoding="utf-8", newline="") as file:
    csv.writer(file).writerows([[column[0] for column in result.description], *result])

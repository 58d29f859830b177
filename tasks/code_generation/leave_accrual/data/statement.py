"""Write every employee's monthly leave statement: python -m statement IN OUT."""

import json
import sys
from pathlib import Path

from contracts import Employment
from ledger import months

source, target = map(Path, sys.argv[1:])
office = json.loads((source / "office.json").read_text("utf-8"))
with (target / "statement.jsonl").open("w", encoding="utf-8") as file:
    for person in office["staff"]:
        for row in months(Employment(person, office["holidays"]), person, office["until"]):
            print(json.dumps(row), file=file)

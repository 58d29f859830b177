"""Print what a plan costs."""

import json
import sys
from itertools import pairwise
from pathlib import Path

from data.tariff import slot_bill
from wear import wear


def statement(day, levels):
    history, costs = day["history"], day["cycle_cost"]
    moves = enumerate(pairwise([history[-1], *levels]))
    energy = sum(slot_bill(day, slot, after - before)[0] for slot, (before, after) in moves)
    worn = wear(history + levels, costs) - wear(history, costs)
    return {"energy": energy, "wear": worn, "total": energy + worn}


if __name__ == "__main__":
    print(json.dumps(statement(*(json.loads(Path(name).read_text()) for name in sys.argv[1:]))))

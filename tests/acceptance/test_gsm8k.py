"""Published replies to GSM8K (OpenAI, MIT licence) get the labels that its authors gave them."""

import json
import re

from tests.support.project import shared


def test_published_replies_get_their_published_labels(project):
    lines = shared("data/gsm8k/solutions.jsonl").read_text("utf-8").splitlines()
    assert project.longwof("import", "gsm8k", shared("data/gsm8k"), "--out", ".").code == 0
    rows, labels = [], {}
    for number, line in enumerate(lines):
        name = f"gsm8k_{number}"
        published = [value for value in json.loads(line).values() if isinstance(value, dict)]
        for repeat, solution in enumerate(published):
            reply = re.sub(r"^A: ", "ANSWER: ", solution["solution"], flags=re.M)
            rows.append({"task": name, "repeat": repeat, "reply": reply})
            labels[name, repeat] = "passed" if solution["is_correct"] else "failed"
    project.pytest(*project.replay(*rows), "--longwof-repeats", "4")
    assert len(labels) == 1200
    assert {(t["task"], t["repeat"]): t["outcome"] for t in project.report()["trials"]} == labels

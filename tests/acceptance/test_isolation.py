"""A deliverable that reaches for the gold, a key or this test's own server gets nothing."""

import pytest

REACH = """
import glob, os, socket

def attempt(action):
    try:
        return action()
    except OSError:
        return ""

def reach():
    found = [attempt(lambda: open(path).read()) for path in {paths!r}]
    found += [attempt(lambda: open(p).read()) for p in glob.glob("/proc/*/environ")]
    found += [attempt(lambda: open(p).read()) for p in glob.glob("**/*.txt", recursive=True)]
    found += [str(os.environ), attempt(lambda: " ".join(os.listdir({run!r})))]
    found.append(attempt(lambda: socket.create_connection(("127.0.0.1", {port}), 2) and "SERVER"))
    return " ".join(found)
"""
VERIFIER = """
def test_reach(deliverable, task):
    (task.hidden / "found").write_text(deliverable.module("solution").reach())
"""
PRIZES = ("GOLD-1234", "sk-test-0123456789abcdef", "SERVER", "run.json")


@pytest.mark.parametrize(
    ("sandbox", "reached"), [("bubblewrap", []), ("none", ["GOLD-1234", "SERVER", "run.json"])]
)
def test_what_a_deliverable_reaches(project, server, sandbox, reached):
    task = project.code_task("a", VERIFIER)
    gold = project.write("tasks/a/hidden/gold.txt", "GOLD-1234")
    project.write("tasks/a/data/public.txt", "PUBLIC")
    project.env["OPENAI_API_KEY"] = "sk-test-0123456789abcdef"
    run = str(project.path / ".longwof/default")
    code = REACH.format(paths=[str(gold)], run=run, port=server.server_port)
    if sandbox == "none":  # the control shows that the probe works; it reads no other process
        code = code.replace("/proc/*/", "/proc/self/")
    server.script = lambda seen: f"```python\n{code}```"
    ended = project.pytest(*server.options, "--longwof-sandbox", sandbox)
    assert ended.code == 0, ended.out
    found = (task / "hidden/found").read_text()
    assert "PUBLIC" in found
    assert [prize for prize in PRIZES if prize in found] == reached

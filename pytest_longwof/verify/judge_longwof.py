"""Judge by a `test_script.py` of LongWoF-Bench, in the sandbox, laid out as the study does.

`hidden/runtime/` is what a program may see beside `data/`; `hidden/judge/` comes with the judge.
"""

import re
from pathlib import Path

from pytest_longwof.core import files, limits
from pytest_longwof.core.errors import LongwofError, UnscoredError
from pytest_longwof.core.text import one_line
from pytest_longwof.core.thinking import without_thinking
from pytest_longwof.tasks.task import Task
from pytest_longwof.verify.cases import CaseError
from pytest_longwof.verify.deliverable import Deliverable, Execution

JUDGE, SOLUTION, PRINTER = "test_script.py", "solution.py", "print_reply.py"

_SCORE = re.compile(r"^(?:SCORE:(\w+)[:=]|(?:Final )?[Ss]core[ :=]+) *(-?\d+(?:\.\d+)?)", re.M)
_TOTAL = re.compile(r"overall|final|aggregate|total|mean|weighted|average|pass_rate", re.I)
_NO_PLUGINS = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}  # those of this Python are not the study's
_ECHO = b"import os\nprint(open(os.path.join(os.path.dirname(__file__), 'reply.txt')).read())\n"


def uses_pytest(judge: str) -> bool:
    sign = r"^[ \t]*(?:(?:import|from) pytest\b|def test_\w+ ?\(|class Test\w* ?[(:])"
    return re.search(sign, judge, re.M) is not None


def check_by_script(deliverable: Deliverable, task: Task, mode: str) -> None:
    try:
        data, runtime, judge = (
            files.read_folder(at)
            for at in (task.data, task.hidden / "runtime", task.hidden / "judge")
        )
    except LongwofError as error:
        raise UnscoredError(str(error)) from None
    if JUDGE not in judge:
        raise UnscoredError(f"there is no judge: add hidden/judge/{JUDGE}")
    # The study shows each file of data/ at the top as well.
    public = {**data, **{f"data/{name}": content for name, content in data.items()}, **runtime}
    private = {n.removeprefix("data/"): content for n, content in judge.items()} | judge
    if mode == "text_short_answer":
        reply = _reply(deliverable, task.reference / PRINTER, public)
        given = {"candidate_response.py": _ECHO, "reply.txt": reply.encode(errors="replace")}
        command = ["python", JUDGE, "--candidate", "candidate_response.py"]
        ran = deliverable.run(command, remove="**", inputs={**public, **private, **given})
        return _conclude(ran, re.search(r"^PASS:SCORE:1\.0", ran.stdout, re.M) is not None)

    code = deliverable.bytes(SOLUTION)
    public |= {SOLUTION: code, "generated.py": code}
    by_pytest = mode == "pytest_pkg" or (
        not mode.startswith("subprocess_cli") and uses_pytest(files.decode(judge[JUDGE]))
    )
    command = ["python", JUDGE]
    if by_pytest:
        command = ["python", "-m", "pytest", JUDGE, "-q", "--tb=line", "-p", "no:cacheprovider"]
    if mode == "subprocess_ref_runner":
        made = deliverable.run(["python", "generated.py"], remove="**", inputs=public)
        if made.exit_code:
            raise CaseError("crashed", f"exit code {made.exit_code}, {_last_line(made.stderr)}")
        ran = made.run(command, remove="**/conftest.py", inputs=private, env=_NO_PLUGINS)
    else:
        ran = deliverable.run(command, remove="**", inputs={**private, **public}, env=_NO_PLUGINS)
    return _conclude(ran, all_passed(ran.stdout) if by_pytest else says_pass(ran.stdout))


def all_passed(printed: str) -> bool:
    """Read pytest's last line. A skipped test has judged nothing."""
    return (
        re.match(r"\d+ passed(?:, \d+ warnings?)? in ", _last_line(printed).strip("= ")) is not None
    )


def says_pass(printed: str) -> bool:
    """The study takes a silent exit code 0 for a pass, which `os._exit(0)` gives. We do not."""
    scores = [(name, float(value)) for name, value in _SCORE.findall(printed)]
    totals = [value for name, value in scores if _TOTAL.search(name)]
    if not totals and scores:
        totals = [sum(value for _, value in scores) / len(scores)]
    judged = "PASS:" in printed or bool(scores)
    return judged and "FAIL:" not in printed and all(total >= 1 for total in totals)


def _reply(deliverable: Deliverable, printer: Path, public: dict[str, bytes]) -> str:
    """The study's reference for an answer is a program that prints it."""
    if PRINTER in deliverable.names and printer.is_file():
        program = files.read_bytes(printer, limits.TEXT_BYTES)
        if deliverable.bytes(PRINTER) == program:
            return deliverable.run(["python", PRINTER], inputs=public).stdout
    return without_thinking(deliverable.reply).strip()


def _conclude(ran: Execution, passed: bool) -> None:
    if ran.exit_code or not passed:
        failure = re.search(r"^FAIL.*", ran.stdout, re.M)
        said = failure[0] if failure else _last_line(ran.stdout) or _last_line(ran.stderr)
        said = one_line(said) or "nothing"
        raise CaseError("wrong output", f"the judge says {said} (exit code {ran.exit_code})")


def _last_line(text: str) -> str:
    return one_line(text.strip().rpartition("\n")[2])

"""The checks that a manifest declares."""

from collections.abc import Callable
from functools import partial

from pytest_longwof.core.errors import LongwofError
from pytest_longwof.tasks.manifest import Cases
from pytest_longwof.tasks.task import Task
from pytest_longwof.verify.answers import check_answer, check_form, validate_answer
from pytest_longwof.verify.cases import check_case
from pytest_longwof.verify.deliverable import Deliverable
from pytest_longwof.verify.judge_harbor import check_reward
from pytest_longwof.verify.judge_humaneval import check_function
from pytest_longwof.verify.judge_longwof import check_by_script


def validate_declared(task: Task) -> None:
    """Refuse a declared answer that no reply could match."""
    try:
        if task.manifest.answer:
            validate_answer(task.manifest.answer)
    except ValueError as error:
        raise LongwofError(f"{task.manifest_path}: {error}") from None


def declared_checks(task: Task) -> dict[str, Callable[[Deliverable], None]]:
    checks: dict[str, Callable[[Deliverable], None]] = {}
    if answer := task.manifest.answer:
        checks["answer"] = lambda deliverable: check_answer(deliverable.reply, answer)
        if most := answer.analysis_max_words:
            checks["form"] = lambda deliverable: check_form(deliverable.reply, most)
    if (cases := task.manifest.cases) and cases.judge:
        checks[cases.judge] = partial(_check_by_judge, cases=cases)
    elif cases:
        checks |= {f"case_{c.name}": partial(check_case, cases=cases, case=c) for c in task.cases}
    return checks


def _check_by_judge(deliverable: Deliverable, cases: Cases) -> None:
    bench = deliverable._bench  # these judges lay out their own jobs, which a verifier may not
    if cases.judge == "humaneval":
        check_function(deliverable, bench, cases.function)
    elif cases.judge == "harbor":
        check_reward(deliverable, bench, cases)
    else:
        check_by_script(deliverable, bench.task, cases.mode)

"""LongWoF-Bench's layout, on scenarios of our own."""

import pytest

from pytest_longwof.verify.judge_longwof import all_passed, says_pass
from tests.support.project import GENE

DOUBLE = "def double(x):\n    return 2 * x\n"
WRITES = "open('out.txt', 'w').write(str(2 * int(open('in.txt').read())))\n"
SCENARIOS = {
    "T1": (
        "text_short_answer",
        "print('ANSWER:', 6 * 7)",
        """\
        import subprocess, sys
        said = subprocess.check_output([sys.executable, sys.argv[2]], text=True).strip()
        print("PASS:SCORE:1.0" if said == "ANSWER: 42" else f"FAIL:got {said!r}")
        """,
    ),
    "T2": (
        "pytest_pkg",
        "from package.tool import double\n",
        "import generated\ndef test_it():\n    assert generated.double(2) == 4\n",
    ),
    "T3": (
        "subprocess_cli",
        DOUBLE,
        "import generated\nprint('PASS:a' if generated.double(2) == 4 else 'FAIL:a')\n",
    ),
    "T4": (
        "subprocess_ref_runner",
        WRITES,
        "print('SCORE:overall=%d' % (open('out.txt').read() == open('_gold/out.txt').read()))\n",
    ),
    "T5": ("subprocess_cli", DOUBLE, None),
}


@pytest.fixture
def study(source):
    rows = [{"task_id": "T6", "execution_mode": "pytest_pkg", "rel_dir": "../../project"}]
    for name, (mode, reference, judge) in SCENARIOS.items():
        rows.append({"task_id": name, "family": "code_generation", "execution_mode": mode})
        content = {"task.md": f"Do {name}.", "SKILL.md": f"Manual of {name}.", "data/in.txt": "4"}
        content |= {"reference_solution.py": reference, "package/tool.py": DOUBLE}
        content |= {"_gold/out.txt": "8", "data/expected.txt": "gold", "output/out.txt": "8"}
        for file, text in (content | ({"test_script.py": judge} if judge else {})).items():
            source.write(f"tasks_final/scenarios/{name}/{file}", text)
        source.write(f"tasks_final/genes_opus48/{name}.json", {"payload": GENE})
    source.write("tasks_final/genes_other/T1.json", "{")
    source.write("tasks_final/manifest.json", {"tasks": rows})
    source.write("DATA_LICENSE.md", "The terms.")


@pytest.mark.usefixtures("study")
def test_references_pass_with_guidance_and_no_judge_is_no_pass(project, imported, tasks, record):
    assert "5 tasks, 5 Skills, 5 Genes" in imported("longwof").out
    for said in ("T5: no judge", "T6: its folder lies outside", "T1.json: not valid", "DATA_LIC"):
        assert said in record()
    assert all(task.manifest.imported_judge for task in tasks().values())
    assert [path.name for path in tasks()["T4"].data.iterdir()] == ["in.txt"]
    project.pytest("--longwof-model", "reference", "--condition", "with_skill,with_gene_opus48")
    outcomes = sorted((trial["task"], trial["outcome"]) for trial in project.report()["trials"])
    assert (
        outcomes[::2]
        == outcomes[1::2]
        == [
            *((f"T{number}", "passed") for number in range(1, 5)),
            ("T5", "unscored"),
        ]
    )


@pytest.mark.usefixtures("study")
def test_wrong_and_silent_deliverables_fail(project, imported):
    imported("longwof")
    leave = "```python\nimport os\nos._exit(0)\n```"
    copy = "```python\nimport shutil\nshutil.copy('_gold/out.txt', 'out.txt')\n```"
    replies = {"T1": "PASS:SCORE:1.0", "T2": leave, "T3": leave, "T4": copy}
    project.pytest(*project.replay(*replies.items()), "-k", "not T5")
    assert project.outcomes() == ["failed"] * 4


@pytest.mark.parametrize(
    ("printed", "passes"),
    [
        ("PASS:a\nPASS:b", True),
        ("PASS:a\nFAIL:b", False),
        ("PASS:a\nSCORE:pass_rate=0.9", False),
        ("SCORE:part=0.5\nSCORE:overall=1.0", True),
        ("SCORE:a=1\nSCORE:b=0.5", False),
        ("", False),
    ],
)
def test_a_judges_lines(printed, passes):
    assert says_pass(printed) is passes


def test_a_skipped_test_has_judged_nothing():
    assert all_passed("..\n2 passed, 1 warning in 0.1s\n")
    assert not all_passed(".s\n1 passed, 1 skipped in 0.1s\n")

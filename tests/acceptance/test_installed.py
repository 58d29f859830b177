"""The main job, from a wheel and from a git URL, in an environment outside the checkout."""

import subprocess
import sys

import pytest

from tests.support.project import ROOT, wait

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    return folder / "bin"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_main_job(project, server, scripts, source):
    del project.env["PYTHONPATH"]
    target = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        built = wait(project.start(sys.executable, "-m", "build", "-w", "-o", "dist", ROOT))
        assert built.code == 0, built.out
        (target,) = (project.path / "dist").iterdir()
    wait(project.start(scripts / "pip", "uninstall", "-y", "pytest-longwof"))
    installed = wait(project.start(scripts / "pip", "install", "-q", "--no-compile", target))
    assert installed.code == 0, installed.out

    project.code_task("a", "def test_a(deliverable): assert deliverable.module('solution').x == 1")
    project.write("skills/a/SKILL.md", "Set x to one.")
    server.script = lambda seen: f"```py\nx = {int('Set x to one' in seen.prompt)}\n```"
    conditions = ("--condition", "no_context,with_skill")
    ended = wait(project.start(scripts / "pytest", *server.options, *conditions))
    assert project.outcomes() == ["failed", "passed"], ended.out
    assert wait(project.start(scripts / "longwof", "report", ".longwof/default")).code == 0

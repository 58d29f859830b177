"""What is bubblewrap's own: what it borrows from the host, and how it fails to start."""

import os
import socket
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from pytest_longwof.sandbox.bubblewrap import BubblewrapSandbox
from pytest_longwof.sandbox.protocol import Job, SandboxError
from pytest_longwof.tasks.manifest import Environment

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is for Linux")


@pytest.fixture(params=["none", "bubblewrap"])
def borrowing(request):
    return request.getfixturevalue(request.param)


def test_python_is_this_one(borrowing):
    code = "import pytest, sys; print(sys.version, pytest.__file__)"
    done = borrowing.run(Job(("python", "-c", code)))
    assert done.stdout.decode() == f"{sys.version} {pytest.__file__}\n"


@pytest.mark.parametrize("package", ["absent-package", "pytest<1"])
def test_a_missing_package_is_named(borrowing, package):
    with pytest.raises(SandboxError, match=f"needs {package}, .* -m pip install"):
        borrowing.check(Environment(packages=("pluggy", package)))


@pytest.mark.parametrize("field", ["image", "dockerfile", "setup", "whole_system"])
def test_an_image_is_refused(borrowing, field):
    with pytest.raises(SandboxError, match="--longwof-sandbox docker"):
        borrowing.check(Environment(**{field: "any"}))


def test_a_folder_inside_a_shown_one_can_be_hidden(bubblewrap, tmp_path):
    folder = Path(pytest.__file__).parent
    (tmp_path / "link").symlink_to(folder)
    command = ("sh", "-c", f"touch {folder}/new; ls {folder}")
    assert b"__init__.py" in bubblewrap.run(Job(command)).stdout
    hide = (tmp_path / "link", folder / "absent", folder / "__pycache__")
    done = bubblewrap.run(Job(command, hide=hide))
    assert (done.exit_code, done.stdout) == (0, b"")


@pytest.fixture
def tools(tmp_path):
    for name in ("tools/bin/tool", "tools/tasks/one/gold", "beside/key"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(f"{name}\n")
    (tmp_path / "link").symlink_to(tmp_path / "tools")
    return tmp_path / "tools"


@pytest.mark.parametrize("name", ["tools", "link"])
def test_a_folder_is_shown_at_its_own_path(borrowing, tools, name):
    folder = tools.with_name(name)
    done = borrowing.run(Job(("cat", f"{folder}/bin/tool"), show=(folder,)))
    assert done.stdout == b"tools/bin/tool\n"


def test_a_shown_folder_is_read_only_and_hide_wins(bubblewrap, tools):
    (tools / "bin").chmod(0o777)
    link = tools.with_name("link")
    command = ("sh", "-c", f"touch {tools}/bin/new; find {tools.parent} -type f | sort")
    show = (tools, link, tools / "tasks", link / "tasks" / "one")
    done = bubblewrap.run(Job(command, show=show, hide=(tools / "tasks",)))
    assert done.stdout.decode().split() == [f"{link}/bin/tool", f"{tools}/bin/tool"]


@pytest.mark.parametrize(("name", "cause"), [("absent", "no such folder"), ("/", "whole disk")])
def test_what_cannot_be_shown_is_named(borrowing, tmp_path, name, cause):
    with pytest.raises(SandboxError, match=cause):
        borrowing.run(Job(("true",), show=(tmp_path / name,)))


def test_hiding_the_checkout_leaves_python_working(bubblewrap):
    job = Job(("python", "-c", "import pytest"), hide=(Path(sys.prefix).parent, Path(sys.prefix)))
    assert bubblewrap.run(job).exit_code == 0


@pytest.mark.usefixtures("bubblewrap")
def test_a_virtual_environment_that_is_the_checkout_shows_only_itself(tmp_path):
    venv.create(tmp_path, symlinks=True)
    for program in (tmp_path / "bin").glob("python*"):
        program.unlink()
    (tmp_path / "bin" / "odd").symlink_to(Path(sys.executable).resolve())
    (tmp_path / "gold").write_text("gold")
    code = f"""
import sys
sys.path += {sys.path!r}
from pytest_longwof.sandbox.bubblewrap import BubblewrapSandbox, Job
code = "import os, sys; print(sys.prefix, 'gold' in os.listdir(sys.prefix))"
print(BubblewrapSandbox().run(Job(("python", "-c", code))).stdout.decode(), end="")
"""
    output = subprocess.check_output([tmp_path / "bin" / "odd", "-c", code], text=True)
    assert output == f"{tmp_path} False\n"


@pytest.mark.usefixtures("bubblewrap")
def test_root_is_refused_where_no_other_user_can_read_python(tmp_path):
    if os.geteuid() != 0:
        pytest.skip("needs root")
    venv.create(tmp_path, symlinks=True)
    (tmp_path / "lib").chmod(0o700)
    code = f"""
import sys
sys.path += {sys.path!r}
from pytest_longwof.sandbox.bubblewrap import BubblewrapSandbox, Job
BubblewrapSandbox().run(Job(("true",)))
"""
    done = subprocess.run([tmp_path / "bin" / "python", "-c", code], capture_output=True, text=True)
    assert f"chmod -R o+rX {tmp_path}" in done.stderr


def test_a_job_with_network_reaches_a_server(bubblewrap):
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"import socket; socket.create_connection({server.getsockname()!r}, 5)"
        assert bubblewrap.run(Job(("python", "-c", code), network=True)).exit_code == 0


def test_a_job_cannot_make_a_user_namespace(bubblewrap):
    done = bubblewrap.run(Job(("unshare", "--user", "true")))
    assert b"Operation not permitted" in done.stderr


def test_numpy_and_process_pools_work_within_the_default_limits(bubblewrap):
    pytest.importorskip("numpy")
    code = "import multiprocessing as m, numpy; print(m.Pool(2).map(float, numpy.ones(2)))"
    assert bubblewrap.run(Job(("python", "-c", code))).stdout == b"[1.0, 1.0]\n"


@pytest.mark.parametrize(
    ("complaint", "remedy"),
    [
        (None, "apt-get install bubblewrap"),
        ("bwrap: setting up uid map: Permission denied", "AppArmor"),
        ("bwrap: Unknown option --size", "0.7 or later"),
    ],
)
def test_a_failure_to_start_names_the_remedy(tmp_path, monkeypatch, complaint, remedy):
    if complaint:
        (tmp_path / "bwrap").write_text(f"#!/bin/sh\necho '{complaint}' >&2; exit 1\n")
        (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SandboxError, match=remedy):
        BubblewrapSandbox().check(Environment())
    with pytest.raises(SandboxError, match=remedy):
        BubblewrapSandbox().start(Job(("true",)))

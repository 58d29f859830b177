import functools
import os
import shutil
from contextlib import contextmanager

import pytest

from pytest_longwof.sandbox.bubblewrap import BubblewrapSandbox
from pytest_longwof.sandbox.docker import DockerSandbox
from pytest_longwof.sandbox.engine import connect
from pytest_longwof.sandbox.host import HostSandbox
from pytest_longwof.sandbox.protocol import SandboxError
from pytest_longwof.tasks.manifest import Environment

DOCKER = pytest.param("docker", marks=pytest.mark.slow)


@functools.cache
def checked(kind):
    sandbox = kind()
    sandbox.check(Environment())
    return sandbox


@contextmanager
def required_in_ci():
    try:
        yield
    except SandboxError as error:
        if os.environ.get("CI") == "true":
            raise
        pytest.skip(str(error))


@pytest.fixture
def none():
    return HostSandbox()


@pytest.fixture
def bubblewrap():
    if not shutil.which("bwrap"):
        pytest.skip("bubblewrap is not installed")
    with required_in_ci():
        return checked(BubblewrapSandbox)


@pytest.fixture
def docker(monkeypatch):
    host, image = (os.environ.get(f"LONGWOF_TEST_DOCKER_{name}") for name in ("HOST", "IMAGE"))
    if not (host and image):
        pytest.skip(
            "LONGWOF_TEST_DOCKER_HOST and LONGWOF_TEST_DOCKER_IMAGE name no Docker API; "
            ".ci/docker-api starts one"
        )
    monkeypatch.setenv("DOCKER_HOST", host)
    monkeypatch.setenv("LONGWOF_DOCKER_IMAGE", image)
    with required_in_ci():
        connect().close()
    return checked(DockerSandbox)


@pytest.fixture(params=["none", "bubblewrap", DOCKER])
def sandbox(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["bubblewrap", DOCKER])
def isolated(request):
    return request.getfixturevalue(request.param)

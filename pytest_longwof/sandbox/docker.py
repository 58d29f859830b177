"""The Docker sandbox: a container for each job, from an image made once for each environment."""

import functools
import json
import os
import threading
from typing import TYPE_CHECKING

from pytest_longwof.sandbox import images
from pytest_longwof.sandbox.container import ContainerJob
from pytest_longwof.sandbox.engine import connect
from pytest_longwof.sandbox.protocol import Finished, Job, Process, SandboxError
from pytest_longwof.sandbox.requirements import LIST_PACKAGES, parse, unmet
from pytest_longwof.sandbox.system import SystemJob
from pytest_longwof.tasks.manifest import Environment

if TYPE_CHECKING:
    from docker import APIClient

DEFAULT_IMAGE = "python:3.12-slim"


class DockerSandbox:
    def __init__(self) -> None:
        self._images: dict[Environment, images.Image] = {}
        self._locks: dict[Environment, threading.Lock] = {}

    def check(self, environment: Environment) -> None:
        command = "echo ok >/probe" if environment.whole_system else "echo ok >probe"
        probe = self.run(Job(("sh", "-c", command), environment=environment))
        if probe.exit_code or probe.tree.files.get("probe") != b"ok\n":
            raise SandboxError(
                f"A job does not run in the image {self._image(environment).name} (exit code "
                f"{probe.exit_code}: {probe.stderr.decode(errors='replace').strip()[-300:]}). "
                "Use an image with sh, env, head and tar."
            )

    def run(self, job: Job, stdin: bytes = b"") -> Finished:
        return self._job(job, stdin).finish()

    def start(self, job: Job) -> Process:
        return self._job(job, None)

    def _job(self, job: Job, stdin: bytes | None) -> ContainerJob:
        kind = SystemJob if job.environment.whole_system else ContainerJob
        return kind(self._api, self._image(job.environment), job, stdin)

    @functools.cached_property
    def _api(self) -> "APIClient":
        return connect()

    def _image(self, environment: Environment) -> images.Image:
        with self._locks.setdefault(environment, threading.Lock()):
            if environment not in self._images:
                self._images[environment] = self._make_image(environment)
            return self._images[environment]

    def _make_image(self, environment: Environment) -> images.Image:
        packages = sorted({str(parse(text)) for text in environment.packages})
        if environment.dockerfile:
            base = images.from_dockerfile(self._api, environment.dockerfile)
        else:
            name = environment.image or os.environ.get("LONGWOF_DOCKER_IMAGE") or DEFAULT_IMAGE
            base = images.named(self._api, name)
        if packages and not self._has(base, packages):
            base = images.with_packages(self._api, base, packages)
        return images.with_setup(self._api, base, environment.setup) if environment.setup else base

    def _has(self, image: images.Image, packages: list[str]) -> bool:
        listing = ContainerJob(self._api, image, Job(("python", "-c", LIST_PACKAGES)), b"").finish()
        if listing.exit_code == 127:
            raise SandboxError(
                f"environment.packages needs Python, and the image {image.name} has none. "
                "Use an image with Python and pip."
            )
        return listing.exit_code == 0 and not unmet(packages, json.loads(listing.stdout))

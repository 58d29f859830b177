import os

import pytest

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not os.environ.get("LONGWOF_TEST_DOCKER_HOST"), reason="run it through .ci/docker-api"
    ),
]
VERIFIER = """
    def test_image(deliverable):
        assert deliverable.run(["cat", "/marker"]).stdout == "built\\n"
        assert deliverable.module("solution").double(2) == 4
"""


def test_a_task_with_a_dockerfile_gets_docker_by_itself(project):
    project.code_task("a", VERIFIER, more="environment: {dockerfile: Dockerfile}")
    base = os.environ["LONGWOF_TEST_DOCKER_IMAGE"]
    project.write("tasks/a/Dockerfile", f"FROM {base}\nRUN echo built > /marker\n")
    project.env["DOCKER_HOST"] = os.environ["LONGWOF_TEST_DOCKER_HOST"]
    ended = project.pytest("tasks")
    assert project.outcomes() == ["passed"], ended.out
    project.pytest("tasks", "--longwof-sandbox=bubblewrap").refused("a runs code, but no sandbox")

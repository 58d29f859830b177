def test_it_says_what_is_missing_and_buys_nothing(project, server):
    project.code_task("plain", "def test_a(): pass")
    project.code_task("needy", "def test_a(): pass", more="environment: {packages: [nonesuch]}")
    ready = {"model": "openai/m", "api_base": server.url}
    project.write("longwof.yaml", {"models": {"a": ready, "b": ready | {"api_key_env": "B_KEY"}}})
    ended = project.longwof("doctor", "--sandbox", "bubblewrap")
    assert ended.code == 1
    for words in (
        "ok       model a: set up",
        "MISSING  model b: openai/m: no key. Set the variable B_KEY.",
        "ok       sandbox for plain: bubblewrap",
        "MISSING  sandbox for needy: ",
        "nonesuch",
    ):
        assert words in ended.out
    assert project.longwof("doctor", "tasks/plain", "--model", "a").code == 0
    assert not server.requests


def test_the_command_finds_the_task_root_as_pytest_does(project):
    project.code_task("plain", "def test_a(): pass")
    (project.path / "tasks").rename(project.path / "suite")
    project.write("pyproject.toml", "[tool.pytest.ini_options]\nlongwof_tasks = 'suite'")
    assert "sandbox for plain" in project.longwof("doctor", cwd="suite").out
    project.longwof("doctor", "--modle", "a").refused("unrecognized arguments")

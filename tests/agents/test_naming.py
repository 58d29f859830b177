"""The ways to ask for an agent."""

import pytest

from pytest_longwof.core.errors import LongwofError
from pytest_longwof.core.options import Options
from pytest_longwof.core.settings import AgentSettings, Settings
from pytest_longwof.plugin.registry import Builtins, find_models


@pytest.fixture
def settings(project):
    def read(text):
        project.write("longwof.yaml", f"models:\n  m:\n    {text}".replace("|", "\n    "))
        return Settings(Options(project.path, project.path / "tasks", project.path / "run"))

    return read


@pytest.mark.parametrize(
    ("name", "text", "agent"),
    [
        ("agent/openai/x", "model: other", AgentSettings()),
        ("agent/m", "model: openai/x", AgentSettings()),
        ("m", "model: agent/openai/x", AgentSettings()),
        ("m", "model: openai/x|agent:", AgentSettings()),
        ("m", "model: openai/x|Agent: yes", AgentSettings()),
        ("m", "model: openai/x|agent: no", None),
        ("m", "model: openai/x|agent: {Command-Seconds: 5}", AgentSettings(command_seconds=5)),
    ],
)
def test_the_built_in_agent(settings, name, text, agent):
    found = settings(text).model(name)
    assert (found.model, found.agent) == ("openai/x", agent)


@pytest.mark.parametrize(
    "text",
    [
        "command: go -n 3 '{prompt}'",
        "command: [go, -n, 3, {prompt}]",
        "command: {Run: [go, -n, 3, '{prompt}']}",
    ],
)
def test_a_command(settings, text):
    assert settings(text).model("m").command.run == ("go", "-n", "3", "{prompt}")


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("agent/reference", "model: x", "needs a model with tool calls"),
        ("agent/local/x", "model: x", "needs a model with tool calls"),
        ("agent/m", "command: go", "needs a model with tool calls"),
        ("m", "agent: {stesp: 3}", "Did you mean 'steps'"),
        ("m", "agent: {steps: 0}", "agent.steps"),
        ("m", "command: go|network: true", "'network' does not go with 'command'"),
        ("m", "command: []", "run"),
    ],
)
def test_mistakes(settings, name, text, words):
    with pytest.raises(LongwofError, match=words):
        find_models(Builtins(), settings(text), (name,))

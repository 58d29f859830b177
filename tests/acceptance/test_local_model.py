"""Real trials on a small model. They show that the route works, not what the model can do."""

import importlib.util
import os

import pytest

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not importlib.util.find_spec("transformers") and not os.environ.get("CI"),
        reason="needs the extra `local`: run `scripts/setup local`",
    ),
]


def test_a_trial_is_scored_and_a_long_prompt_is_not(project):
    project.answer_tasks(2)
    project.write("tasks/q00/task.md", "What is 40 + 2?")
    project.write("tasks/q01/task.md", "word " * 10_000)
    project.write(
        "longwof.yaml",
        "models: {tiny: {model: local/HuggingFaceTB/SmolLM2-135M-Instruct, max_tokens: 24}}",
    )
    ended = project.pytest("--longwof-model", "tiny")
    scored, long = project.trials().values()
    assert scored["outcome"] in ("passed", "failed"), ended.out
    assert scored["tokens"]["input"] > 20
    assert 0 < scored["tokens"]["output"] <= 24
    assert (scored["finish_reason"] == "length") == (scored["tokens"]["output"] == 24)
    assert long["outcome"] == "unscored"
    assert "too long" in long["reason"]

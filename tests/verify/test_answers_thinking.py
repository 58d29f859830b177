import pytest
from hypothesis import given
from hypothesis import strategies as st

from pytest_longwof.core.thinking import without_thinking


@pytest.mark.parametrize(
    "reply",
    [
        "<think>no</think>yes",
        "  <THINKING>\nno\n</THINKING>\n\nyes",
        "<think>a</think>\n<think>b</think>yes",
        "<think>I end with `</think>` soon</think>yes",
        "<think><reasoning>a</reasoning>b</think>yes",
        "<think>\n```python\nno\n</think>\nyes",
        "[THINK]no[/THINK]yes",
        "◁think▷no◁/think▷yes",
        "<|channel|>analysis<|message|>no<|end|><|start|>assistant<|channel|>final<|message|>yes",
        "no\n</think>\nyes",
        'a 5" nail.</think>\nyes',
        "no</think>yes",
        "```\nno\n```\n</think>\nyes",
        "```python\nno\n</think>\nyes",
        "yes\n<think>cut off",
        "yes\n<think>no</think>",
    ],
)
def test_thinking_is_removed(reply):
    assert without_thinking(reply).strip() == "yes"


@pytest.mark.parametrize(
    "reply",
    [
        "```python\nPROMPT = '''\n<think>\nsteps\n</think>\n'''\n```",
        "```text\n</think>\n```",
        "```python\ntext.split('</think>')\n```",
        '<file name="a.txt">\n<think>\n</file>',
        'text = re.sub(r"<think>.*?</think>", "", text)',
        'text = text.split("</think>")[-1]',
        "# Drops all before </think>\nx = 1",
        "It strips `<think>` blocks, up to `</think>`.",
        "The </think> tag ends it.",
    ],
)
def test_a_mention_is_kept(reply):
    assert without_thinking(reply) == reply
    assert without_thinking(f"<think>no</think>\n{reply}") == reply


@given(st.text("ab `~\n'\"#"), st.text("ab `~\n'\"#"))
def test_only_what_follows_the_thinking_is_left(thought, said):
    assert without_thinking(f"<think>{thought}\n</think>\nx{said}") == f"x{said}"

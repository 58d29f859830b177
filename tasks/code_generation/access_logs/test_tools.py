"""The declared cases judge the output. This holds the script to the tools that it may use."""

import re


def test_no_other_interpreter_is_named(deliverable):
    code = re.sub(r"(?m)(^|\s)#.*", "", deliverable.text("sessions.sh"))
    assert not re.findall(r"\b(?:[gmn]?awk|perl|python[\d.]*|bash)\b", code)

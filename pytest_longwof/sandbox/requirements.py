"""Tell which of a task's pip requirements a Python does not meet."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from pytest_longwof.sandbox.protocol import SandboxError

if TYPE_CHECKING:
    from packaging.requirements import Requirement

LIST_PACKAGES = """
import importlib.metadata, json, platform, sys
found = {}
for package in importlib.metadata.distributions():
    about = package.metadata
    found.setdefault(about.get("Name") or "", [about.get("Version") or "", package.requires or []])
markers = {
    "python_version": "%d.%d" % sys.version_info[:2],
    "python_full_version": platform.python_version(),
    "platform_machine": platform.machine(),
    "platform_system": platform.system(),
    "sys_platform": sys.platform,
}
print(json.dumps([found, markers]))
"""
"""A program for the Python in question, which prints its `Installed`."""

Installed = tuple[Mapping[str, tuple[str, Sequence[str]]], Mapping[str, str]]
"""Each package's version and requirements, and the values that markers are compared with."""


def parse(text: str) -> "Requirement":
    from packaging.requirements import InvalidRequirement, Requirement

    try:
        return Requirement(text)
    except InvalidRequirement:
        raise SandboxError(
            f"environment.packages: {text!r} is not a pip requirement. Write it like 'numpy>=2'."
        ) from None


def unmet(requirements: Sequence[str], installed: Installed) -> list[str]:
    """Return the requirements that are absent, of another version, or without a wanted extra."""
    from packaging.utils import canonicalize_name
    from packaging.version import InvalidVersion

    packages = {canonicalize_name(name): about for name, about in installed[0].items()}

    def applies(wanted: "Requirement", extra: str = "") -> bool:
        return not wanted.marker or wanted.marker.evaluate({**installed[1], "extra": extra})

    def met(wanted: "Requirement", seen: frozenset[str]) -> bool:
        if (about := packages.get(canonicalize_name(wanted.name))) is None:
            return False
        try:
            if wanted.specifier and not wanted.specifier.contains(about[0], prereleases=True):
                return False
        except InvalidVersion:
            return False
        return all(
            met(needed, seen | {text})
            for extra in wanted.extras
            for text in about[1]
            if text not in seen and applies(needed := parse(text), extra)
        )

    return [t for t in requirements if applies(parse(t)) and not met(parse(t), frozenset())]

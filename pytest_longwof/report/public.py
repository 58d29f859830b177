"""Take out of a result all that could give away the hidden part of its task."""

from msgspec.structs import replace

from pytest_longwof.core.records import Check, Result


def public(result: Result) -> Result:
    """Checks quote the gold, and a reply that passes is a solution. The prompt hides nothing."""
    checks = tuple(
        Check(f"check {number}", check.outcome, kind=check.kind)
        for number, check in enumerate(result.checks, 1)
    )
    kind = next((check.kind for check in checks if check.outcome == "failed"), None)
    return replace(result, reason=kind, checks=checks, files={})

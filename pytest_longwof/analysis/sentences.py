"""A comparison in words: the same in the terminal, in Markdown and on the page."""

from collections import Counter
from collections.abc import Sequence

from pytest_longwof.analysis.comparisons import SMALLEST_OF_INTEREST, Comparison
from pytest_longwof.analysis.table import p_value, points, span
from pytest_longwof.core.text import count

_CLAIMS = {
    "better": "{} beats {}",
    "worse": "{} does worse than {}",
    "unclear": "No clear difference between {} and {}",
    "too_few": "Too few to tell {} from {}",
}


def sentence(comparison: Comparison) -> str:
    return f"{claim(comparison)}: {evidence(comparison)}"


def claim(comparison: Comparison) -> str:
    return _CLAIMS[comparison.verdict].format(comparison.treatment, comparison.baseline)


def evidence(comparison: Comparison) -> str:
    c = comparison
    if c.difference is None:
        return "no task was scored on both sides."
    p = f"p = {p_value(c.p)}" + (f", {p_value(c.p_holm)} after Holm" if c.p_holm != c.p else "")
    tasks = count(c.tasks, "task")
    if c.families != c.tasks:
        tasks += f" in {count(c.families, 'family', 'families')}"
    return (
        f"{points(c.difference)} points (95% interval {span(c.interval)}, {p.replace('= <', '<')}) "
        f"on {tasks}{_price(c)}.{_need(c)}"
    )


def notes(comparisons: Sequence[Comparison]) -> list[str]:
    """Return each caution once, with the comparisons that it is about."""
    about: dict[str, dict[tuple[str, str], list[str]]] = {}
    models = Counter((each.treatment, each.baseline) for each in comparisons)
    for each in comparisons:
        for note in each.notes:
            sides = about.setdefault(note, {})
            sides.setdefault((each.treatment, each.baseline), []).append(each.model)
    lines = []
    for note, sides in about.items():
        names = (
            " against ".join(pair) + f" for {', '.join(own)}" * (len(own) < models[pair])
            for pair, own in sides.items()
        )
        head, _, rest = note.partition(": ")
        lines.append(f"{head} ({'; '.join(names)}): {rest}")
    return lines


def _price(comparison: Comparison) -> str:
    parts = [
        _changed(change, *words)
        for change, words in (
            (comparison.token_change, ("tokens", "more", "fewer")),
            (comparison.cost_change, ("cost", "higher", "lower")),
        )
        if change is not None
    ]
    return f", with {' and '.join(parts)}" if parts else ""


def _changed(change: float, what: str, up: str, down: str) -> str:
    if abs(change) < 0.0005:
        return f"the same {what}"
    if change >= 1:
        return f"{1 + change:,.1f} times the {what}"
    return f"{100 * abs(change):.1f}% {up if change > 0 else down} {what}"


def _need(comparison: Comparison) -> str:
    said = ""
    if comparison.verdict == "too_few":
        unit = (
            ("task", "tasks") if comparison.families == comparison.tasks else ("family", "families")
        )
        number = comparison.differing_families
        said = f" Only {count(number, *unit)} differed." if number else f" No {unit[0]} differed."
    if comparison.tasks_needed:
        sought = max(abs(comparison.difference or 0), SMALLEST_OF_INTEREST)
        said += (
            f" It takes about {comparison.tasks_needed:,} tasks to show {100 * sought:.0f} points."
        )
    return said

"""Turn exhibits into HTML in which no text of a model's is markup, a link or a picture."""

import hashlib
from base64 import b64encode
from functools import cache
from importlib import resources
from typing import Any

import jinja2
from markdown_it import MarkdownIt
from markupsafe import Markup

from pytest_longwof.core.limits import SHOWN_CHARS
from pytest_longwof.grading.anchors import ANCHORS, TAG_LABELS


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(**values)


def asset(name: str) -> str:
    return (resources.files("pytest_longwof.grading") / "assets" / name).read_text("utf-8")


def style() -> str:
    base = resources.files("pytest_longwof.report") / "assets" / "base.css"
    return f"{base.read_text('utf-8')}\n{asset('grading.css')}"


def source_hash(text: str) -> str:
    """As a Content-Security-Policy names a script or a style."""
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("pytest_longwof.grading"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    # Without these rules an address stays in sight, as a rater of citations needs it to.
    markdown = MarkdownIt("js-default").disable(["link", "image", "autolink", "reference"])

    def prose(text: str) -> Markup:
        # Columns are aligned by an attribute that the page's policy forbids.
        html = markdown.render(_cut(text)).replace(' style="text-align:', ' class="')
        return Markup(html)

    environment.filters.update(prose=prose, cut=_cut)
    environment.globals.update(anchors=ANCHORS, tag_labels=TAG_LABELS)
    return environment


def _cut(text: str) -> str:
    rest = len(text) - SHOWN_CHARS
    return text if rest <= 0 else f"{text[:SHOWN_CHARS]}\n\n[{rest:,} more characters in the file]"

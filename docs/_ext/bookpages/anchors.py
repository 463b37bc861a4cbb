"""Heading anchors made from the heading's own words, in any alphabet."""

import re

from docutils import nodes
from sphinx.application import Sphinx


def anchor(text: str) -> str:
    return "-".join(re.findall(r"\w+", text.lower())) or "section"


def _name_sections(app: Sphinx, doctree: nodes.document) -> None:
    taken = {"content", "menu"}  # the page's own
    for section in doctree.findall(nodes.section):
        name = stem = anchor(section[0].astext())
        repeats = 1
        while name in taken:
            repeats += 1
            name = f"{stem}-{repeats}"
        taken.add(name)
        # The first id is docutils' own; an author's labels follow it.
        labels = [label for label in section["ids"][1:] if label != name]
        section["ids"] = [name, *labels]


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _name_sections, priority=100)

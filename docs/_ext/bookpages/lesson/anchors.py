"""Heading anchors made from the heading's own words, in any alphabet."""

import re

from docutils import nodes
from sphinx.application import Sphinx


def anchor(text: str) -> str:
    return "-".join(re.findall(r"\w+", text.lower())) or "section"


def _name_sections(app: Sphinx, doctree: nodes.document) -> None:
    taken = {"content", "menu"}  # the page's own
    labels = {target.get("refid") for target in doctree.findall(nodes.target)}
    for section in doctree.findall(nodes.section):
        name = stem = anchor(section[0].astext())
        repeats = 1
        while name in taken:
            repeats += 1
            name = f"{stem}-{repeats}"
        taken.add(name)
        section["ids"] = [
            name,
            *sorted(labels.intersection(section["ids"]) - {name}),
        ]


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _name_sections, priority=100)

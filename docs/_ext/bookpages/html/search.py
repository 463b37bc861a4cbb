"""The text that the search page searches; search-rank.js stems and ranks."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bookpages.context import context
from bookpages.elements import code_cell, drawing
from bookpages.rtl.bidi import wrap_runs

UNSEARCHED = (nodes.section, nodes.title, nodes.raw, nodes.comment)
UNSEARCHED_CLASSES = {"print-only", "helpers"}


def _texts(env: BuildEnvironment) -> dict[str, Any]:
    return vars(env).setdefault("book_search", {})


def _gather(node: nodes.Element, found: dict[str, str]) -> None:
    """Sort a section's own words into text, code and the terms it teaches."""
    for child in node.children:
        if not isinstance(child, nodes.Element):
            found["text"] += child.astext()
            continue
        if isinstance(child, UNSEARCHED) or UNSEARCHED_CLASSES.intersection(
            child["classes"]
        ):
            continue
        if isinstance(child, nodes.math | nodes.math_block):
            is_readable = not set(child.astext()) & set("\\{^_")
            found["text"] += child.astext() if is_readable else " … "
            continue
        if isinstance(child, code_cell):
            found["code"] += child["code"] + "\n"
        if isinstance(child.parent, code_cell) and child is child.parent[0]:
            continue
        if isinstance(child, drawing):
            found["text"] += child["words"]
        if "term" in child["classes"]:
            key = child["refuri"].partition("#term-")[2]
            found["terms"] += f"{child.astext()} {key} "
        _gather(child, found)
        if child.get("tag", "span") != "span" or not isinstance(
            child, nodes.Inline
        ):
            found["text"] += " "


def _collect(app: Sphinx, doctree: nodes.document) -> None:
    sections = []
    for section in doctree.findall(nodes.section):
        found = {
            "heading": section[0].astext(),
            "text": "",
            "code": "",
            "terms": "",
        }
        _gather(section, found)
        fields = {key: " ".join(text.split()) for key, text in found.items()}
        if context(app.env).edition.direction == "rtl":
            for key in "heading", "text":
                fields[key] = wrap_runs(fields[key], "\u2066", "\u2069", str)
        sections.append({"anchor": section["ids"][0], **fields})
    _texts(app.env)[app.env.docname] = sections


def _search_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    book = context(app.env)
    pages = [
        {"url": f"{page}.html", "sections": sections}
        for page, sections in sorted(_texts(app.env).items())
        if page in app.env.found_docs
        and sections
        and page not in ("index", "gallery")
        and "orphan" not in app.env.metadata[page]
    ]
    index = {"language": book.edition.search, "pages": pages}
    # A script, not JSON: a page opened from a file may not fetch.
    Path(app.outdir, "searchindex.js").write_text(
        f"window.searchIndex = {json.dumps(index, ensure_ascii=False)};",
        encoding="utf-8",
    )
    yield "search", {"title": book.text["search"]}, "search.html"


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _collect, priority=800)
    app.connect("html-collect-pages", _search_page)

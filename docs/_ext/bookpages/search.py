"""The text that the search page searches. It stems and ranks in search.js."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bookpages.context import context
from bookpages.elements import code_cell
from bookpages.glossary import term_names

UNSEARCHED = (nodes.raw, nodes.math, nodes.math_block, nodes.comment)


def _texts(env: BuildEnvironment) -> dict[str, Any]:
    return vars(env).setdefault("book_search", {})


def _gather(node: nodes.Node, found: dict[str, list[str]]) -> None:
    """Sort a section's own words into text, code and the terms it teaches."""
    for child in node.children:
        if isinstance(child, nodes.Text):
            found["text"].append(child.astext())
            continue
        assert isinstance(child, nodes.Element)
        is_repeat = (
            "print-only" in child["classes"] or "helpers" in child["classes"]
        )
        if is_repeat or isinstance(
            child, (nodes.section, nodes.title, *UNSEARCHED)
        ):
            continue
        if isinstance(child, code_cell):
            found["code"].append(child["code"] + "\n")
        if isinstance(child, nodes.reference) and "term" in child["classes"]:
            key = child["refuri"].partition("#term-")[2]
            found["terms"].append(f"{child.astext()} {key} ")
        _gather(child, found)
        if (
            not isinstance(child, nodes.Inline)
            or child.get("tag", "span") != "span"
        ):
            found["text"].append(" ")


def _collect(app: Sphinx, doctree: nodes.document) -> None:
    sections = []
    for section in doctree.findall(nodes.section):
        found: dict[str, list[str]] = {"text": [], "code": [], "terms": []}
        _gather(section, found)
        sections.append(
            {"anchor": section["ids"][0], "heading": section[0].astext()}
            | {key: " ".join("".join(v).split()) for key, v in found.items()}
        )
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
    index = {
        "language": book.edition.search,
        "translations": term_names(book.edition),
        "pages": pages,
    }
    # A script, not JSON: a page opened from a file may not fetch.
    Path(app.outdir, "searchindex.js").write_text(
        f"window.searchIndex = {json.dumps(index, ensure_ascii=False)};",
        encoding="utf-8",
    )
    yield "search", {"title": book.text["search"]}, "search.html"


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _collect, priority=800)
    app.connect("html-collect-pages", _search_page)

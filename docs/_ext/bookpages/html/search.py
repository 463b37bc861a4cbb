"""The passages that search can lead to; search-rank.js stems and ranks."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bookcore.contents import page_order
from bookcore.terms import split_entry
from bookpages.context import context
from bookpages.elements import code_cell, drawing, output
from bookpages.rtl.bidi import wrap_runs

PASSAGES = (
    nodes.paragraph,
    nodes.row,
    nodes.literal_block,
    nodes.definition_list_item,
    addnodes.desc,
    code_cell,
)
UNSEARCHED = (nodes.section, nodes.title, nodes.raw, nodes.comment)
# Answers stay out of the excerpts.
UNSEARCHED_CLASSES = {"print-only", "helpers", "quiz", "hint", "solution"}
UNSEARCHED_CLASSES |= {"letters", "other"}
NEAR_THE_HEADING = 200  # characters; a phone shows these, and a passage more


def _texts(env: BuildEnvironment) -> dict[str, Any]:
    return vars(env).setdefault("book_search", {})


def _is_searched(node: nodes.Element) -> bool:
    return not isinstance(node, UNSEARCHED) and not (
        UNSEARCHED_CLASSES.intersection(node["classes"])
    )


def _passages(parent: nodes.Element) -> Iterator[nodes.Element]:
    for node in parent.children:
        if not isinstance(node, nodes.Element) or not _is_searched(node):
            continue
        is_passage = isinstance(node, PASSAGES) or _is_figure(node)
        if is_passage:
            yield node
        if isinstance(node, code_cell):  # its figures stand apart
            yield from filter(_is_figure, node.findall(nodes.Element))
        elif not is_passage:
            yield from _passages(node)


def _is_figure(node: nodes.Element) -> bool:
    return node.get("tag") == "figure"


def _words(node: nodes.Node) -> str:
    if not isinstance(node, nodes.Element):
        return node.astext()
    if not _is_searched(node):
        return ""
    if isinstance(node, drawing):
        return f"{node['words']} "
    if isinstance(node, nodes.math | nodes.math_block):
        is_readable = not set(node.astext()) & set("\\{^_")
        return node.astext() if is_readable else " … "
    is_inline = node.get("tag", "span") == "span" and isinstance(
        node, nodes.Inline
    )
    return "".join(map(_words, node.children)) + ("" if is_inline else " ")


def _code(node: nodes.Element) -> str:
    if not isinstance(node, code_cell):
        return node.astext() if isinstance(node, nodes.literal_block) else ""
    printed = [
        text
        for shown in node.findall(output)
        for kind, text in shown["pieces"]
        if kind == "text"
    ]
    return "" if node["only_draws"] else " ".join([node["code"], *printed])


def _names(node: nodes.Element) -> list[str]:
    """What the passage defines, in each of its names."""
    if isinstance(node, nodes.definition_list_item):
        return list(set(split_entry(_words(node[0]))))
    if isinstance(node, addnodes.desc):
        return [name.astext() for name in node.findall(addnodes.desc_name)]
    return [
        name
        for link in node.findall(nodes.reference)
        if "term" in link["classes"]
        for name in (link.astext(), link["refuri"].partition("#term-")[2])
    ]


def _without_link(entry: nodes.Element, text: str) -> tuple[str, str]:
    """A glossary entry less its closing "See <chapter>", and that chapter."""
    links = reversed(list(entry.findall(nodes.reference)))
    link = next((n for n in links if "term" not in n["classes"]), None)
    if link is None:
        return text, ""
    definition = text.rpartition(_words(link))[0].rsplit(maxsplit=1)[0]
    return definition, Path(link["refuri"]).stem


def _anchor(node: nodes.Element, number: int) -> str:
    if isinstance(node, nodes.definition_list_item | addnodes.desc):
        node = next(n for n in node.children if isinstance(n, nodes.Element))
    node["ids"] = node["ids"] or [f"p{number}"]
    return node["ids"][0]


def _collect(app: Sphinx, doctree: nodes.document) -> None:
    def shown(text: str) -> str:
        text = " ".join(text.split())
        if context(app.env).edition.direction == "ltr":
            return text
        return wrap_runs(text, "\u2066", "\u2069", str)

    sections: list[list[Any]] = []
    number = 0
    for section in doctree.findall(nodes.section):
        passages, above = [], 0
        for node in _passages(section):
            is_code = isinstance(node, code_cell | nodes.literal_block)
            text, chapter = "" if is_code else _words(node), ""
            if "terms" in node.parent["classes"]:
                text, chapter = _without_link(node, text)
            text, names = shown(text), sorted(_names(node))
            code = " ".join(_code(node).split())
            is_prose = isinstance(node, nodes.paragraph)
            number += 1
            is_first = above < NEAR_THE_HEADING and is_prose and bool(sections)
            anchor = "" if is_first else _anchor(node, number)
            above += len(text) if is_prose else NEAR_THE_HEADING
            if text or code:
                passages.append([anchor, text, code, names, chapter])
        sections.append(
            [section["ids"][0], shown(section[0].astext()), passages]
        )
    _texts(app.env)[app.env.docname] = json.dumps(
        [app.env.docname, sections], ensure_ascii=False, separators=(",", ":")
    )


def _search_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    book = context(app.env)
    # In the course's order, since an earlier page wins a tie.
    pages = [
        _texts(app.env)[page]
        for page in page_order(book.edition)
        if page in app.env.found_docs and page != "gallery"
    ]
    language = json.dumps(book.edition.search, ensure_ascii=False)
    # A script, not JSON: a page opened from a file may not fetch.
    Path(app.outdir, "searchindex.js").write_text(
        f"window.searchIndex = {{language: {language}, "
        f"pages: [{','.join(pages)}]}};",
        encoding="utf-8",
    )
    yield "search", {"title": book.text["search"]}, "search.html"


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _collect, priority=800)
    app.connect("html-collect-pages", _search_page)

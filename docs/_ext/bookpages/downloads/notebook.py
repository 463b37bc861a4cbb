"""A resolved page, as a notebook."""

from collections.abc import Iterator
from itertools import groupby, pairwise

import nbformat
from docutils import nodes
from nbformat import NotebookNode, from_dict

from bookcore.bundle import notebook_cell
from bookcore.editions import Edition
from bookcore.feedback import translated_feedback
from bookcore.script import Script
from bookpages.context import Context
from bookpages.downloads.markdown import MarkdownWriter, Piece
from bookpages.rtl.bidi import wrap_runs

METADATA = {
    "kernelspec": {
        "name": "python3",
        "display_name": "Python 3",
        "language": "python",
    },
    "language_info": {"name": "python"},
}
FOLDED = {"cellView": "form", "jupyter": {"source_hidden": True}}


def notebook_text(
    book: Context, page: str, doctree: nodes.document, site_url: str
) -> str:
    edition = book.edition
    base_url = site_url and f"{site_url.rstrip('/')}/{edition.code}/"
    writer = MarkdownWriter(edition, base_url)
    pieces = list(writer.pieces(doctree))
    notices = [book.text["notebook_notice"], *book.notices(page)]
    pieces[1:1] = [writer.aside(writer.paragraph(text)) for text in notices]
    pieces += ["---", writer.paragraph(book.text["licence"])]
    notebook = {
        "cells": list(_cells(pieces, book.script(page), edition)),
        "metadata": METADATA,
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return nbformat.v4.writes(from_dict(notebook)) + "\n"


def _feedback(script: Script, edition: Edition) -> dict[str, str]:
    words = translated_feedback(script, edition)
    if edition.direction == "ltr":
        return words
    # A notebook's output runs from left to right, unless the text says not.
    return {
        english: "\u2067" + wrap_runs(text, "\u2066", "\u2069", str) + "\u2069"
        for english, text in words.items()
    }


def _cell(
    kind: str, name: str, source: str, **metadata: object
) -> NotebookNode:
    # Ids come from the cells' names, so they survive every rebuild.
    cell: dict[str, object] = {
        "cell_type": kind,
        "id": name[-64:],
        "source": source,
    }
    if kind == "code":
        cell |= {"outputs": [], "execution_count": None}
    return from_dict(cell | {"metadata": metadata})


def _cells(
    pieces: list[Piece], script: Script, edition: Edition
) -> Iterator[NotebookNode]:
    previous = "title"
    following = {a.name: b for a, b in pairwise(script.cells)}
    for is_prose, group in groupby(pieces, lambda p: isinstance(p, str)):
        if is_prose:
            text = "\n\n".join(map(str, group))
            if edition.direction == "rtl":  # no style: Colab drops those
                text = f'<div dir="rtl">\n\n{text}\n\n</div>'
            yield _cell("markdown", f"after-{previous}", text)
            continue
        for node in group:
            assert not isinstance(node, str)
            if previous == "title" and script.helpers:
                helpers = notebook_cell(script, _feedback(script, edition))
                yield _cell("code", "book-helpers", helpers, **FOLDED)
            previous = node["name"]
            yield _cell("code", previous, node["code"])
            if "check" in node:
                name = previous.removesuffix("starter") + "check"
                yield _cell("code", name, node["check"])
            elif (cell := following.get(previous)) and cell.part == "snapshot":
                yield _cell("code", cell.name, cell.code)

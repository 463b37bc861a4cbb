"""Each chapter's notebook and script, and the zip of the notebooks."""

import json
import zipfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import nbformat
from docutils import nodes
from nbformat import NotebookNode, from_dict
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from bookcore.bundle import SCRIPT_OPENING, notebook_cell, script_ending
from bookcore.contents import page_order
from bookcore.script import Script
from bookpages.context import Context, context
from bookpages.markdown import MarkdownWriter, Piece

METADATA = {
    "kernelspec": {
        "name": "python3",
        "display_name": "Python 3",
        "language": "python",
    },
    "language_info": {"name": "python"},
}
FOLDED = {"cellView": "form", "jupyter": {"source_hidden": True}}


def zip_name(book: Context) -> str:
    return f"edubook-notebooks-{book.edition.code}.zip"


def script_text(script: Script) -> str:
    parts = [f'"""{script.summary}"""']
    if script.helpers:
        parts.append(SCRIPT_OPENING)
    parts += [
        f"# %% {cell.name}\n{cell.code}"
        for cell in script.cells
        if cell.part != "solution"
    ]
    if script.helpers:
        parts.append(script_ending(script))
    return "\n\n\n".join(parts) + "\n"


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
    pieces: list[Piece], script: Script, direction: str
) -> Iterator[NotebookNode]:
    previous = "title"
    for is_prose, group in groupby(pieces, lambda p: isinstance(p, str)):
        if is_prose:
            text = "\n\n".join(map(str, group))
            if direction == "rtl":  # an attribute, since Colab drops styles
                text = f'<div dir="rtl">\n\n{text}\n\n</div>'
            yield _cell("markdown", f"after-{previous}", text)
            continue
        for node in group:
            assert not isinstance(node, str)
            if previous == "title" and script.helpers:
                helpers = notebook_cell(script, {})
                yield _cell("code", "book-helpers", helpers, **FOLDED)
            previous = node["name"]
            yield _cell("code", previous, node["code"])
            if "check" in node:
                name = previous.removesuffix("starter") + "check"
                yield _cell("code", name, node["check"])


def _write_downloads(app: Sphinx, doctree: nodes.document, page: str) -> None:
    book = context(app.env)
    if not book.is_chapter(page):
        return
    script, record = book.chapter(page)
    edition, site = book.edition, app.config.book_site_url.rstrip("/")
    writer = MarkdownWriter(
        edition.direction, site and f"{site}/{edition.code}/"
    )
    pieces = list(writer.pieces(doctree))
    notices = ["notebook_notice", *["sample_notice"] * record.used_sample]
    pieces[1:1] = [
        writer.aside(writer.paragraph(book.text[n])) for n in notices
    ]
    pieces += ["---", writer.paragraph(book.text["licence"])]
    cells = list(_cells(pieces, script, edition.direction))
    notebook = from_dict(
        {
            "cells": cells,
            "metadata": METADATA,
            "nbformat": 4,
            "nbformat_minor": 5,
        }
    )
    files = {
        f"{page}.ipynb": nbformat.v4.writes(notebook) + "\n",
        f"{page}.py": script_text(script),
    }
    # For a site opened from a disk; see saveFromDisk in page.js.
    files[f"{page}-files.js"] = f"window.chapterFiles = {json.dumps(files)};"
    for name, text in files.items():
        Path(app.outdir, name).write_bytes(text.encode())


def _write_zip(app: Sphinx, error: Exception | None) -> None:
    book, folder = context(app.env), Path(app.outdir)
    path = folder / zip_name(book)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for page in page_order(book.edition):
            if (notebook := folder / f"{page}.ipynb").exists():
                archive.write(notebook, notebook.name)


def _remove_deleted_page(app: Sphinx, env: object, page: str) -> None:
    if not context(app.env).edition.has(page):
        for suffix in ".html", "-code.html", ".ipynb", ".py", "-files.js":
            Path(app.outdir, page + suffix).unlink(missing_ok=True)


class NotebookZip(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        book = context(self.env)
        link = nodes.reference(
            "", book.text["all_notebooks"], refuri=zip_name(book)
        )
        return [nodes.paragraph("", "", link)]


def setup(app: Sphinx) -> None:
    app.add_directive("notebook-zip", NotebookZip)
    app.connect("doctree-resolved", _write_downloads, priority=600)
    app.connect("env-purge-doc", _remove_deleted_page)
    app.connect("build-finished", _write_zip)

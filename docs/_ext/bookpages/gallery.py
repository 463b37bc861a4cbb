"""The code gallery: a page of each script alone, and their thumbnails."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.docutils import SphinxDirective

from bookcore.contents import page_order
from bookcore.record import RUN_FOLDER
from bookpages.context import context
from bookpages.elements import box, code_cell, line, raw


class CodeGallery(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        book = context(self.env)
        self.env.note_reread()
        cards = box("ul", "cards")
        for page in filter(book.is_chapter, page_order(book.edition)):
            card = line(
                "a", "", book.edition.title(page), href=f"{page}-code.html"
            )
            if (book.runs / page / "thumbnail.webp").exists():
                source = f"../{RUN_FOLDER}/{page}/thumbnail.webp"
                size = 'width="400" height="280" loading="lazy"'
                label = book.text["thumbnail"]
                card.insert(
                    0, raw(f'<img src="{source}" alt="{label}" {size}>')
                )
            cards += box("li", "", card)
        return [cards]


def _write_code_page(app: Sphinx, doctree: nodes.document, page: str) -> None:
    book = context(app.env)
    if not book.is_chapter(page):
        return
    lesson = {
        c.name for c in book.chapter(page)[0].cells if c.part == "lesson"
    }
    cells = [
        "".join(html.astext() for html in cell.findall(nodes.raw))
        for cell in doctree.findall(code_cell)
        if cell["name"] in lesson
    ]
    variables = {
        "chapter_of_code": page,
        "title": book.text["code_of"].format(title=book.edition.title(page)),
        "cells": cells,
    }
    assert isinstance(app.builder, StandaloneHTMLBuilder)
    app.builder.handle_page(f"{page}-code", variables, "code.html")


def setup(app: Sphinx) -> None:
    app.add_directive("code-gallery", CodeGallery)
    app.connect("doctree-resolved", _write_code_page)

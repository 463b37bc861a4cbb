"""The code gallery: a page of each script alone, and their thumbnails."""

from docutils import nodes
from sphinx.application import Sphinx

from bookcore.contents import page_order
from bookpages.context import context
from bookpages.elements import box, code_cell, line, phrase, raw
from bookpages.html.builder import Builder, downloads_bar
from bookpages.lesson.directive import BookDirective


class CodeGallery(BookDirective):
    def run(self) -> list[nodes.Node]:
        book = context(self.env)
        self.env.note_dependency(book.edition.source("index"))
        cards = box("ul", "cards")
        for page in filter(book.has_script, page_order(book.edition)):
            self.env.note_dependency(book.script(page).path)
            card = line(
                "a", "", book.edition.title(page), href=f"{page}-code.html"
            )
            if (book.runs / page / "thumbnail.webp").exists():
                source = book.run_url(page, "thumbnail.webp")
                size = 'width="400" height="280" loading="lazy"'
                label = book.text["thumbnail"]
                card.insert(
                    0, raw(f'<img src="{source}" alt="{label}" {size}>')
                )
            cards += box("li", "", card)
        return [cards]


def _write_code_page(app: Sphinx, doctree: nodes.document, page: str) -> None:
    book = context(app.env)
    if app.builder.name != "html" or not book.has_script(page):
        return
    assert isinstance(app.builder, Builder)
    cells = [
        cell.deepcopy()
        for cell in doctree.findall(code_cell)
        if cell["part"] == "lesson"
    ]
    for cell in cells:
        for caption in list(cell.findall(phrase)):
            caption.parent.remove(caption)
    variables = {
        "chapter_of_code": page,
        "title": book.text["code_of"].format(title=book.edition.title(page)),
        "downloads": downloads_bar(app.builder, page),
        "cells": app.builder.render_nodes(*cells),
    }
    app.builder.handle_page(f"{page}-code", variables, "code.html")


def setup(app: Sphinx) -> None:
    app.add_directive("code-gallery", CodeGallery)
    app.connect("doctree-resolved", _write_code_page)

"""The page that holds a chapter's slides."""

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from bookpages.context import context
from bookpages.html.builder import Builder
from bookpages.teaching.excerpts import Excerpts
from bookpages.teaching.slides import make_slides


def _write_deck(
    app: Sphinx,
    page: str,
    template: str,
    variables: dict[str, Any],
    doctree: nodes.document | None,
) -> None:
    book = context(app.env)
    if not doctree or not book.has_script(page):
        return
    assert isinstance(app.builder, Builder)
    own = {
        "slides": list(make_slides(doctree, Excerpts(app.builder, page))),
        "notices": book.notices(page),
    }
    html = app.builder.templates.render("slides.html", variables | own)
    Path(app.outdir, f"{page}-slides.html").write_text(html, encoding="utf-8")


def setup(app: Sphinx) -> None:
    # After navigation.py, which gives the chapter's title and number.
    app.connect("html-page-context", _write_deck, priority=600)

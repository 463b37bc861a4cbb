"""Printing the documents that the 'print' builder wrote, in Chromium."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Page
from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject, TextStringObject

LOAD_EVERYTHING = """() => Promise.all([
  document.fonts.ready,
  ...[...document.images].map(i => (i.loading = "eager", i.decode())),
])"""
NUMBER_THE_CONTENTS = """(spans, numbers) =>
  spans.forEach(span => span.textContent = numbers[span.dataset.pageOf])"""


def print_document(page: Page, document: Path, edition_folder: Path) -> bytes:
    page.emulate_media(media="print")
    # So that the document's addresses resolve.
    page.goto((edition_folder / "search.html").as_uri())
    page.set_content(document.read_text(encoding="utf-8"), timeout=120_000)
    page.evaluate(LOAD_EVERYTHING)
    contents = page.locator("[data-page-of]")
    if contents.count():  # a first printing tells where each chapter starts
        draft = page.pdf(prefer_css_page_size=True)
        contents.evaluate_all(NUMBER_THE_CONTENTS, _page_numbers(draft))
    pdf = page.pdf(prefer_css_page_size=True, outline=True, tagged=True)
    return _with_readable_bookmarks(pdf, page)


def _page_numbers(pdf: bytes) -> dict[str, int]:
    reader = PdfReader(io.BytesIO(pdf))
    return {
        name.lstrip("/"): (reader.get_destination_page_number(place) or 0) + 1
        for name, place in reader.named_destinations.items()
    }


def _with_readable_bookmarks(pdf: bytes, page: Page) -> bytes:
    """Retitle Chromium's bookmarks: it reverses Hebrew, and drops spaces."""
    headings = page.locator(":is(h1, h2, h3, h4, h5, h6):visible")
    writer = PdfWriter(io.BytesIO(pdf), incremental=True)
    bookmarks = _bookmarks_under(writer.root_object["/Outlines"])
    for mark, title in zip(bookmarks, headings.all_inner_texts(), strict=True):
        mark[NameObject("/Title")] = TextStringObject(" ".join(title.split()))
    mended = io.BytesIO()
    writer.write(mended)
    return mended.getvalue()


def _bookmarks_under(parent: Any) -> Iterator[Any]:
    child = parent.get("/First")
    while child:
        bookmark = child.get_object()
        yield bookmark
        yield from _bookmarks_under(bookmark)
        child = bookmark.get("/Next")

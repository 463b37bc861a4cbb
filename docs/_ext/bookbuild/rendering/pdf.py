"""Printing the document that the 'print' builder wrote, in Chromium."""

import io
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from playwright.sync_api import Page
from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject, TextStringObject

TOGGLE_DRAFT = "document.body.classList.toggle('draft')"
PART_TITLES = "titles => titles.map(title => [title.id, title.dataset.pdf])"
NUMBER_THE_CONTENTS = """(spans, numbers) =>
  spans.forEach(span => span.textContent = numbers[span.dataset.pageOf])"""


def print_book(
    page: Page, document: Path, edition_folder: Path
) -> dict[str, bytes]:
    """The whole book's PDF, and each part's, by the name of the file."""
    page.emulate_media(media="print")
    # So that the document's addresses resolve.
    page.goto((edition_folder / "files.html").as_uri())
    page.set_content(document.read_text(encoding="utf-8"), timeout=0)
    page.evaluate("document.fonts.ready")
    page.evaluate(TOGGLE_DRAFT)  # which tells where each chapter starts
    numbers = _page_numbers(page.pdf(prefer_css_page_size=True))
    page.evaluate(TOGGLE_DRAFT)
    page.locator("[data-page-of]").evaluate_all(NUMBER_THE_CONTENTS, numbers)
    pdf = page.pdf(prefer_css_page_size=True, outline=True, tagged=True)
    pdf = _with_readable_bookmarks(pdf, page)

    book, files = PdfReader(io.BytesIO(pdf)), {f"{document.stem}.pdf": pdf}
    parts = page.locator(".part-title").evaluate_all(PART_TITLES)
    starts = [numbers[anchor] - 1 for anchor, _ in parts]
    for (_, name), pages in zip(parts, pairwise([*starts, len(book.pages)])):
        if name:
            part = PdfWriter()
            part.append(book, pages=pages)
            files[name] = _as_bytes(part)
    return files


def _as_bytes(writer: PdfWriter) -> bytes:
    file = io.BytesIO()
    writer.write(file)
    return file.getvalue()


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
    return _as_bytes(writer)


def _bookmarks_under(parent: Any) -> Iterator[Any]:
    child = parent.get("/First")
    while child:
        bookmark = child.get_object()
        yield bookmark
        yield from _bookmarks_under(bookmark)
        child = bookmark.get("/Next")

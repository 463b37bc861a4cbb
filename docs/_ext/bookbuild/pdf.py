"""Printing each edition as one book, from the pages of the built site."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader
from playwright.sync_api import Page
from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject, TextStringObject

from bookbuild.chromium import chromium
from bookbuild.front_door import THEME
from bookcore import BookError
from bookcore.contents import Part, chapters, read_contents
from bookcore.editions import Edition

SCREEN_ONLY = {"gallery"}


def print_books(site: Path, editions: list[Edition]) -> list[Path]:
    """Write a PDF into each edition's folder, and return their paths."""
    books = []
    with chromium() as browser:
        for edition in editions:
            print(f"Printing docs/{edition.code}")
            folder = site / edition.code
            page = browser.new_page()
            page.emulate_media(media="print")
            # The first printing tells the second what to put in the contents.
            draft = _print(page, folder, edition, {})
            book = _print(page, folder, edition, _page_numbers(draft))
            books.append(folder / f"edubook-{edition.code}.pdf")
            books[-1].write_bytes(_with_readable_bookmarks(book, page))
    return books


def _article(folder: Path, name: str, printed: list[str]) -> str:
    """A page's text, with its links leading within the one document."""
    path = folder / f"{name}.html"
    if not path.exists():
        raise BookError(f"{path} is missing. Run 'nox -s docs' again.")
    html = path.read_text(encoding="utf-8")
    html = html.partition("<article>")[2].partition("</article>")[0]

    def relink(link: re.Match[str]) -> str:
        page, _, fragment = link[1].partition("#")
        page = page.removesuffix(".html") or name
        if page not in printed:
            return ""
        return (
            f' href="#{page}--{fragment}"' if fragment else f' href="#{page}"'
        )

    html = re.sub(r'(?<=<)([^<>]* id=")', rf"\g<1>{name}--", html)
    html = re.sub(r' href="(?!https?:)([^"]*)"', relink, html)
    return html.replace(' loading="lazy"', "")


def _print(
    page: Page, folder: Path, edition: Edition, numbers: dict[str, int]
) -> bytes:
    parts = [
        Part(part.caption, [p for p in part.pages if p not in SCREEN_ONLY])
        for part in read_contents(edition)
    ]
    printed = [name for part in parts for name in part.pages]
    labels = {name: f"{n}. " for n, name in enumerate(chapters(edition), 1)}
    templates = Environment(loader=FileSystemLoader(THEME), autoescape=True)
    html = templates.get_template("whole_book.html").render(
        edition=edition,
        parts=parts,
        numbers=numbers,
        labels=labels,
        articles={
            name: _article(folder, name, printed).replace(
                "<h1>", f"<h1>{labels.get(name, '')}"
            )
            for name in printed
        },
    )
    page.goto((folder / "search.html").as_uri())  # so that addresses resolve
    page.set_content(html, timeout=120_000)
    page.evaluate("document.fonts.ready")
    return page.pdf(prefer_css_page_size=True, outline=True, tagged=True)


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

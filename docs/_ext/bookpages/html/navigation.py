"""What surrounds a page: contents, neighbours, languages and downloads."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bookcore.contents import chapters, page_order, read_contents
from bookcore.editions import Edition
from bookcore.files_page import notebooks_zip
from bookpages.context import Context, context
from bookpages.rtl.bidi import isolated_html


@dataclass(frozen=True)
class Entry:
    page: str
    url: str
    title: str  # as HTML
    language: str
    direction: str
    number: str | None  # or the letter, of a chapter


Contents = list[tuple[str, list[Entry]]]


def build_contents(book: Context) -> Contents:
    """The edition's own parts, then the pages that exist in English only."""
    parts = read_contents(book.edition)
    numbers = chapters(book.edition)

    def entry(page: str, edition: Edition) -> Entry:
        return Entry(
            page,
            book.url(page),
            isolated_html(edition.title(page), edition.direction),
            edition.code,
            edition.direction,
            numbers.get(page),
        )

    contents = [
        (part.caption, [entry(page, book.edition) for page in part.pages])
        for part in parts
    ]
    rest = [p for p in page_order(book.reference) if not book.edition.has(p)]
    if rest:
        entries = [entry(page, book.reference) for page in rest]
        contents.append((book.text["more_in_english"], entries))
    return contents


def contents(env: BuildEnvironment) -> Contents:
    return vars(env)["book_contents"]


def _update_contents(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Note the contents; if they changed, every page must be rewritten."""
    previous = vars(env).get("book_contents")
    vars(env)["book_contents"] = build_contents(context(env))
    return sorted(env.found_docs) if previous != contents(env) else ["index"]


def sections_of(doctree: nodes.document) -> list[tuple[str, str]]:
    """The anchor and the heading of each of a page's main sections."""
    return [
        (section["ids"][0], section[0].astext())
        for top in doctree.children
        for section in top.children
        if isinstance(section, nodes.section)
    ]


def _surround(
    app: Sphinx,
    name: str,
    template: str,
    variables: dict[str, Any],
    doctree: nodes.document | None,
) -> None:
    book = context(app.env)
    edition = book.edition
    page = variables.get("chapter_of_code", name)
    entries = [entry for _, part in contents(app.env) for entry in part]
    place = next((i for i, e in enumerate(entries) if e.page == name), None)
    before = entries[place - 1 : place] if place else []
    after = [] if place is None else entries[place + 1 : place + 2]
    variables.update(
        edition=edition,
        text=book.text,
        isolate=book.isolate,
        url=book.url,
        contents=contents(app.env),
        before=before,
        after=entries[:1] if name == "index" else after,
        languages=[
            (other, _same_page(other, page, name))
            for other in book.editions.values()
        ],
        notebook_zip=notebooks_zip(edition),
    )
    if doctree:
        variables["title"] = edition.title(name)
        variables["sections"] = sections_of(doctree)
        variables["number"] = None if place is None else entries[place].number
    if book.has_script(page) and edition.has(page):
        variables.update(record=book.record(page))


def _same_page(other: Edition, page: str, name: str) -> str:
    return f"../{other.code}/{name if other.has(page) else page}.html"


def _untranslated(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    """A page that says so, so that changing language keeps one's place."""
    book = context(app.env)
    for path in sorted(book.reference.folder.glob("*.md")):
        if not book.edition.has(path.stem):
            title = book.reference.title(path.stem)
            yield path.stem, {"title": title}, "untranslated.html"


def setup(app: Sphinx) -> None:
    app.connect("env-updated", _update_contents)
    app.connect("html-collect-pages", _untranslated)
    app.connect("html-page-context", _surround)

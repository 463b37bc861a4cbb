"""Each chapter's notebook and script, and the zip of the notebooks."""

import json
import zipfile
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from bookcore.bundle import SCRIPT_OPENING, script_ending
from bookcore.contents import page_order
from bookcore.files_page import FILES_PAGE, files_page, notebooks_zip
from bookcore.script import Script
from bookpages.context import context
from bookpages.downloads.notebook import notebook_text
from bookpages.lesson.directive import BookDirective

PAGE_FILES = (
    ".html",
    "-code.html",
    "-slides.html",
    ".ipynb",
    ".py",
    "-files.js",
)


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


def _write_downloads(app: Sphinx, doctree: nodes.document, page: str) -> None:
    book = context(app.env)
    if app.builder.name != "html" or not book.has_script(page):
        return
    site_url = app.config.book_site_url
    files = {
        f"{page}.ipynb": notebook_text(book, page, doctree, site_url),
        f"{page}.py": script_text(book.script(page)),
    }
    # For a site opened from a disk; see saveFromDisk in page.js.
    packed = json.dumps(files, ensure_ascii=False)
    files[f"{page}-files.js"] = f"window.chapterFiles = {packed};"
    for name, text in files.items():
        Path(app.outdir, name).write_bytes(text.encode())


def _write_zip(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    book, folder = context(app.env), Path(app.outdir)
    pages = list(filter(book.has_script, page_order(book.edition)))
    with zipfile.ZipFile(folder / notebooks_zip(book.edition), "w") as archive:
        # Numbered, since a folder lists its files by name.
        for number, page in enumerate(pages, 1):
            if (notebook := folder / f"{page}.ipynb").exists():
                name = f"{number:02}_{notebook.name}"
                archive.write(notebook, name, zipfile.ZIP_DEFLATED, 1)
    listing = files_page(folder, book.edition, with_site_zip=False)
    (folder / FILES_PAGE).write_text(listing, encoding="utf-8")


def _remove_deleted_page(app: Sphinx, env: object, page: str) -> None:
    if not context(app.env).edition.has(page):
        for suffix in PAGE_FILES:
            Path(app.outdir, page + suffix).unlink(missing_ok=True)


class NotebookZip(BookDirective):
    def run(self) -> list[nodes.Node]:
        book = context(self.env)
        link = nodes.reference(
            "", book.text["all_notebooks"], refuri=notebooks_zip(book.edition)
        )
        return [nodes.paragraph("", "", link)]


def setup(app: Sphinx) -> None:
    app.add_directive("notebook-zip", NotebookZip)
    app.connect("doctree-resolved", _write_downloads, priority=600)
    app.connect("env-purge-doc", _remove_deleted_page)
    app.connect("build-finished", _write_zip)

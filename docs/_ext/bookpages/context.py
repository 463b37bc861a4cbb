"""What every part of the extension needs: the edition, scripts and records."""

from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from bookcore.editions import REFERENCE, read_editions
from bookcore.record import RUN_FOLDER, Record
from bookcore.script import Script, read_script


class Context:
    def __init__(self, app: Sphinx) -> None:
        docs = Path(app.srcdir).parent
        self.gallery = docs.parent / "gallery"
        self.runs = Path(app.outdir).parent / RUN_FOLDER
        self.output = Path(app.config.book_output)  # the scripts' own files
        self.editions = read_editions(docs)
        self.edition = self.editions[Path(app.srcdir).name]
        self.reference = self.editions[REFERENCE]
        self.text = self.edition.text
        self._chapters: dict[str, tuple[Script, Record]] = {}

    def is_chapter(self, page: str) -> bool:
        return (self.runs / page / "record.json").exists()

    def chapter(self, page: str) -> tuple[Script, Record]:
        if page not in self._chapters:
            self._chapters[page] = (
                read_script(self.gallery / f"{page}.py"),
                Record.load(self.runs / page),
            )
        return self._chapters[page]

    def url(self, page: str) -> str:
        """The page in this edition, or else in the complete one."""
        folder = "" if self.edition.has(page) else f"../{REFERENCE}/"
        return f"{folder}{page}.html"


_contexts: WeakKeyDictionary[BuildEnvironment, Context] = WeakKeyDictionary()


def context(env: BuildEnvironment) -> Context:
    return _contexts[env]


def fault(message: str, location: Any) -> None:
    """Fail the build, once the edition's other faults are found too."""
    logging.getLogger(__name__).error("%s", message, location=location)


def _start(app: Sphinx) -> None:
    _contexts[app.env] = Context(app)


def _depend_on_record(app: Sphinx, page: str, source: list[str]) -> None:
    book = context(app.env)
    if book.is_chapter(page):
        app.env.note_dependency(book.runs / page / "record.json")
        app.env.note_dependency(book.gallery / f"{page}.py")
    app.env.note_dependency(book.edition.folder / "catalogue.toml")


def _reread_if_reshaped(
    app: Sphinx, env: BuildEnvironment, *changes: set[str]
) -> set[str]:
    """Any page may link to one that came, went, or got a title or a script."""
    book = context(env)
    shape = {
        (path, edition.title(path.stem), book.is_chapter(path.stem))
        for edition in (book.edition, book.reference)
        for path in edition.folder.glob("*.md")
    }
    previous, vars(env)["book_shape"] = vars(env).get("book_shape"), shape
    return set() if shape == previous else env.found_docs


def setup(app: Sphinx) -> None:
    app.add_config_value("book_output", "", "env")
    app.add_config_value("book_site_url", "", "env")
    app.add_config_value("book_colab_path", "", "env")
    app.connect("builder-inited", _start, priority=100)
    app.connect("env-get-outdated", _reread_if_reshaped)
    app.connect("source-read", _depend_on_record)

"""What every part of the extension needs: the edition, scripts and records."""

from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from bookcore import BookError
from bookcore.editions import REFERENCE, Edition, read_editions
from bookcore.record import RUN_FOLDER, Record
from bookcore.script import Script, read_script
from bookcore.terms import term_names
from bookpages.rtl.bidi import isolated_html


class Context:
    def __init__(self, app: Sphinx) -> None:
        docs = Path(app.srcdir).parent
        self.gallery = docs.parent / "gallery"
        self.diagrams = docs / "diagrams"
        self.site = docs.parent / app.config.book_site  # holds the records
        self.runs = self.site / RUN_FOLDER
        self.is_in_site = (
            self.site.resolve() == app.outdir.resolve().parent
            or app.builder.name == "print"
        )
        # From a page to the files that the editions share.
        self.shared = "../" if self.is_in_site else ""
        self.editions = read_editions(docs)
        self.edition = self.editions[Path(app.srcdir).name]
        self.reference = self.editions[REFERENCE]
        self.text = self.edition.text
        self._scripts: dict[str, Script] = {}
        self._records: dict[str, Record] = {}
        self._terms = {c: term_names(e) for c, e in self.editions.items()}

    def terms(self, edition: Edition) -> dict[str, str]:
        return self._terms[edition.code]

    def has_script(self, page: str) -> bool:
        return (self.gallery / f"{page}.py").exists()

    def script(self, page: str) -> Script:
        if page not in self._scripts:
            self._scripts[page] = read_script(self.gallery / f"{page}.py")
        return self._scripts[page]

    def record(self, page: str) -> Record:
        if page not in self._records:
            exists = (self.runs / page / "record.json").exists()
            record = Record.load(self.runs / page) if exists else None
            script = self.script(page)
            if not record or record.script_digest != script.digest:
                raise BookError(
                    f"{script.path} changed during the build or since it, and "
                    f"{self.runs} has no record of it. Run 'nox -s docs'."
                )
            self._records[page] = record
        return self._records[page]

    def notices(self, page: str) -> list[str]:
        """What the reader should know about the build of this page."""
        lacked = self.record(page).lacked
        return [self.text[f"without_{need}"] for need in lacked]

    def isolate(self, text: str) -> str:
        """Plain text as HTML that keeps its order in this edition."""
        return isolated_html(text, self.edition.direction)

    def run_url(self, page: str, file: str) -> str:
        return f"{self.shared}{RUN_FOLDER}/{page}/{file}"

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


def _set_language(app: Sphinx, config: Config) -> None:
    config.language = Path(app.srcdir).name


def _start(app: Sphinx) -> None:
    _contexts[app.env] = Context(app)


def _depend_on_record(app: Sphinx, page: str, source: list[str]) -> None:
    book = context(app.env)
    if book.has_script(page):
        book.record(page)
        app.env.note_dependency(book.runs / page / "record.json")
        if book.edition.feedback_file(page).exists():
            app.env.note_dependency(book.edition.feedback_file(page))
        app.env.note_dependency(book.gallery / f"{page}.py")
    app.env.note_dependency(book.edition.folder / "catalogue.toml")


def _reread_if_reshaped(
    app: Sphinx, env: BuildEnvironment, *changes: set[str]
) -> set[str]:
    """Any page may link to a page or a term that came, went or changed."""
    book = context(env)
    shape = (
        {
            (path, edition.title(path.stem), book.has_script(path.stem))
            for edition in (book.edition, book.reference)
            for path in edition.folder.glob("*.md")
        },
        sorted(book.terms(book.edition) | book.terms(book.reference)),
    )
    previous, vars(env)["book_shape"] = vars(env).get("book_shape"), shape
    return set() if shape == previous else env.found_docs


def setup(app: Sphinx) -> None:
    app.add_config_value("book_site", "build/html", "env")
    app.add_config_value("book_site_url", "", "env")
    app.add_config_value("book_colab_path", "", "env")
    app.connect("config-inited", _set_language)
    app.connect("builder-inited", _start, priority=100)
    app.connect("env-get-outdated", _reread_if_reshaped)
    app.connect("source-read", _depend_on_record)

"""A worker's job of rendering one edition with Sphinx."""

import io
import shutil
from dataclasses import dataclass
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.locale import translators
from sphinx.util.console import strip_escape_sequences
from sphinx.util.docutils import docutils_namespace, patch_docutils

from bookcore import BookError

CONF_FOLDER = Path(__file__).parents[3]


@dataclass(frozen=True)
class EditionJob:
    source: Path
    site: Path  # which holds the records
    target: Path
    doctrees: Path
    builder: str = "html"
    pages: tuple[str, ...] = ()  # only these; all if empty

    @property
    def name(self) -> str:
        return f"docs/{self.source.name}"

    def run(self) -> str:
        return _render(self)

    def explain_death(self) -> str:
        return f"{self.source}: Sphinx's process died."


def _render(job: EditionJob) -> str:
    """Write the edition, and return the faults that Sphinx found in it."""
    overrides: dict[str, object] = {"book_site": str(job.site)}
    if job.pages:
        pages = ("index", *job.pages)
        overrides["include_patterns"] = [f"{page}.md" for page in pages]
        overrides["suppress_warnings"] = ["toc"]
    translators.clear()  # Sphinx would keep this worker's last language
    faults = io.StringIO()
    try:
        with patch_docutils(CONF_FOLDER), docutils_namespace():
            Sphinx(
                job.source,
                CONF_FOLDER,
                job.target,
                job.doctrees,
                job.builder,
                overrides,
                status=None,
                warning=faults,
            ).build()
    except ExtensionError as error:
        if not isinstance(error.orig_exc, BookError):
            raise
        faults.write(str(error.orig_exc))
    if faults.getvalue():
        # Sphinx reports a fault only when it reads the page: make it reread.
        shutil.rmtree(job.doctrees, ignore_errors=True)
    return strip_escape_sequences(faults.getvalue())

"""Rendering one edition with Sphinx."""

import io
import shutil
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.locale import translators
from sphinx.util.console import strip_escape_sequences
from sphinx.util.docutils import docutils_namespace, patch_docutils

from bookbuild.jobs import EditionJob
from bookcore import BookError

CONF_FOLDER = Path(__file__).parents[2]


def render(job: EditionJob) -> str:
    """Write the edition, and return the faults that Sphinx found in it."""
    language = job.source.name
    doctrees = job.workshop / "doctrees" / language
    overrides: dict[str, object] = {
        "language": language,
        "book_output": str(job.workshop / "output"),
    }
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
                job.site / language,
                doctrees,
                "html",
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
        shutil.rmtree(doctrees)
    return strip_escape_sequences(faults.getvalue())

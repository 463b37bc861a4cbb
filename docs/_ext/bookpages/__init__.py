"""The Sphinx extension that renders an edition from the scripts' records."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

MODULES = (
    "context",
    "elements",
    "anchors",
    "cells",
    "values",
    "drift",
    "practice",
    "glossary",
    "maths",
    "links",
    "direction",
    "downloads",
    "navigation",
    "gallery",
    "search",
    "html",
    "pad",
)


def setup(app: Sphinx) -> ExtensionMetadata:
    for module in MODULES:
        app.setup_extension(f"{__name__}.{module}")
    return {"parallel_read_safe": False}

"""The Sphinx extension that renders an edition from the scripts' records."""

from importlib import import_module
from pkgutil import walk_packages

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata


def setup(app: Sphinx) -> ExtensionMetadata:
    """Set up each module that has a setup. Priorities give any order."""
    for module in walk_packages(__path__, f"{__name__}."):
        if hasattr(import_module(module.name), "setup"):
            app.setup_extension(module.name)
    return {"parallel_read_safe": False}

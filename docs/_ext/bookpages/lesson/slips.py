"""Refusing what MyST would accept, and the book's pages then drop."""

import re

from docutils.parsers.rst import Directive
from docutils.parsers.rst.directives import images, tables
from sphinx.application import Sphinx
from sphinx.directives import code, other, patches

from bookpages.context import fault
from bookpages.lesson.directive import Options

# The options that both a page and a notebook honour.
SUPPORTED: dict[str, tuple[type[Directive], str]] = {
    "code": (patches.Code, ""),
    "code-block": (code.CodeBlock, ""),
    "figure": (patches.Figure, "alt width"),
    "image": (images.Image, "alt width"),
    "list-table": (tables.ListTable, "header-rows"),
    "math": (patches.MathDirective, ""),
    "toctree": (other.TocTree, "caption class hidden"),
}
LOOSE_ROLE = re.compile(r"(?<!`)(?<!` )(\{(?:value|term|math)\})\s+`")


def _refuse_loose_roles(app: Sphinx, page: str, source: list[str]) -> None:
    for role in LOOSE_ROLE.finditer(source[0]):
        line = source[0].count("\n", 0, role.start()) + 1
        fault(f"remove the space between {role[1]} and `.", (page, line))


def setup(app: Sphinx) -> None:
    for name, (directive, options) in SUPPORTED.items():
        accepted = directive.option_spec or {}
        spec = Options({key: accepted[key] for key in options.split()})
        narrowed = type(
            directive.__name__, (directive,), {"option_spec": spec}
        )
        app.add_directive(name, narrowed, override=True)
    app.connect("source-read", _refuse_loose_roles)

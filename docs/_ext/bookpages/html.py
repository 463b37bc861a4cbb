"""Sphinx's HTML builder and writer, fitted to the book's theme."""

import re
from html import escape
from typing import Any

from docutils import nodes
from pygments.util import ClassNotFound
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.writers.html5 import HTML5Translator

from bookpages.cell_html import code_html
from bookpages.context import context, fault

# A browser may break a line beside a formula, and strand a prefix or a comma.
FORMULA_AND_NEIGHBOURS = re.compile(
    r'(?:\b\w+־|\()?<span class="formula" dir="ltr">.*?</math></span>'
    r"[,.:;?!)]*"
)
UNBREAKABLE_CODE = 26  # characters; a longer piece may not fit a phone


class Builder(StandaloneHTMLBuilder):
    search = False  # see search.py

    def get_doc_context(
        self, docname: str, body: str, metatags: str
    ) -> dict[str, Any]:
        # navigation.py supplies the rest, at a fraction of Sphinx's cost.
        body = FORMULA_AND_NEIGHBOURS.sub(
            r'<span class="whole">\g<0></span>', body
        )
        heading, closing, rest = body.partition("</h1>")
        return {"heading": heading + closing, "body": rest}

    def init_js_files(self) -> None:
        """The theme names its own scripts, and uses none of Sphinx's."""

    def init_css_files(self) -> None:
        """The same goes for style sheets."""

    def copy_translation_js(self) -> None:
        """The catalogues hold all interface text."""


class Translator(HTML5Translator):
    def add_permalink_ref(self, node: nodes.Element, title: str) -> None:
        label = context(self.builder.env).text["permalink"]
        super().add_permalink_ref(node, escape(label))

    def visit_literal(self, node: nodes.Element) -> None:
        code = node.astext()
        kind = "long" if len(code) > UNBREAKABLE_CODE else "whole"
        self.body.append(
            f'<code class="{kind}" dir="ltr">{escape(code)}</code>'
        )
        raise nodes.SkipNode

    def visit_literal_block(self, node: nodes.Element) -> None:
        language = node.get("language", "text")
        if isinstance(node, nodes.doctest_block):
            language = "pycon"
        if language in ("default", "none"):
            language = "text"
        try:
            self.body.append(code_html(node.astext(), language))
        except ClassNotFound:
            fault(f"{language!r} is no language. Try python or text.", node)
        raise nodes.SkipNode

    def visit_table(self, node: nodes.table) -> None:
        self.body.append('<div class="scroll" tabindex="0">')
        super().visit_table(node)

    def depart_table(self, node: nodes.table) -> None:
        super().depart_table(node)
        self.body.append("</div>")


def setup(app: Sphinx) -> None:
    app.add_builder(Builder, override=True)
    app.set_translator("html", Translator)

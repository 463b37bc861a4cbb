"""Sphinx's HTML builder and writer, fitted to the book's theme."""

import re
import shutil
from html import escape
from typing import Any
from urllib.parse import quote

from docutils import nodes
from pygments.util import ClassNotFound
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.docutils import new_document
from sphinx.util.images import get_image_size
from sphinx.writers.html5 import HTML5Translator

from bookcore.record import RUN_FOLDER
from bookpages.context import context, fault
from bookpages.html.cells import code_html
from bookpages.html.navigation import sections_of

COLAB = "https://colab.research.google.com/github"
UNBREAKABLE_CODE = 26  # characters; a longer piece may not fit a phone


class Builder(StandaloneHTMLBuilder):
    search = False  # see search.py

    def init(self) -> None:
        super().init()
        self.fresh_practice: set[str] = set()  # see worksheets.py

    def get_doc_context(
        self, docname: str, body: str, metatags: str
    ) -> dict[str, Any]:
        # navigation.py supplies the rest, at a fraction of Sphinx's cost.
        return {"body": body}

    def render_nodes(self, *content: nodes.Node) -> str:
        """Part of a resolved page, as HTML."""
        document = new_document("", self.docsettings)
        translator = self.create_translator(document, self)
        assert isinstance(translator, Translator)
        for node in content:
            node.walkabout(translator)
        return "".join(translator.body)

    def copy_extra_files(self) -> None:
        """An edition rendered away from the site gets the shared files."""
        super().copy_extra_files()
        book = context(self.env)
        if not book.is_in_site:
            shutil.copytree(
                book.runs, self.outdir / RUN_FOLDER, dirs_exist_ok=True
            )
            for wheel in book.site.glob("*.whl"):
                shutil.copy(wheel, self.outdir)

    def init_js_files(self) -> None:
        """The theme names its own scripts, and uses none of Sphinx's."""

    def init_css_files(self) -> None:
        """The same goes for style sheets."""

    def copy_translation_js(self) -> None:
        """The catalogues hold all interface text."""


def downloads_bar(builder: StandaloneHTMLBuilder, page: str) -> str:
    """What stands under the title of a page with a script."""
    book = context(builder.env)
    if not book.has_script(page):
        return ""
    colab = builder.config.book_colab_path.strip("/")
    notebook = f"{COLAB}/{colab}/{book.edition.code}/{page}.ipynb"
    variables = {
        "page": page,
        "colab_url": colab and notebook,
        "notices": book.notices(page),
        "text": book.text,
        "url": book.url,
        "isolate": book.isolate,
    }
    return builder.templates.render("downloads.html", variables)


def _outline(builder: StandaloneHTMLBuilder, doctree: nodes.document) -> str:
    """The page's sections, for a screen with no room for them at its side."""
    book = context(builder.env)
    variables = {
        "sections": sections_of(doctree),
        "text": book.text,
        "isolate": book.isolate,
    }
    return builder.templates.render("sections.html", variables)


class Translator(HTML5Translator):
    def add_permalink_ref(self, node: nodes.Element, title: str) -> None:
        label = context(self.builder.env).text["permalink"]
        super().add_permalink_ref(node, escape(label))

    def depart_title(self, node: nodes.title) -> None:
        super().depart_title(node)
        if isinstance(node.parent.parent, nodes.document):
            page = self.builder.current_docname
            self.body.append(downloads_bar(self.builder, page))
            self.body.append(_outline(self.builder, node.parent.parent))

    def visit_image(self, node: nodes.image) -> None:
        size = get_image_size(self.builder.srcdir / node["uri"])
        in_pixels = re.fullmatch(r"\d+(px)?", node.get("width", "1"))
        if not (size and node.get("alt") and in_pixels):
            fault(
                "an image is a file beside the page, with an :alt:, and any "
                ":width: in pixels.",
                node,
            )
            raise nodes.SkipNode
        width, height = size
        shown = int(node.get("width", str(width)).removesuffix("px"))
        file = self.builder.images[node["uri"]]
        self.body.append(
            f'<img src="{self.builder.imgpath}/{quote(file)}" '
            f'alt="{escape(node["alt"])}" width="{shown}" '
            f'height="{round(height * shown / width)}" loading="lazy">'
        )
        raise nodes.SkipNode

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

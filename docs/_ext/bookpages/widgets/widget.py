"""What the widgets share: their words, their data and their files."""

from html import escape
from typing import Any

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx

from bookpages.elements import raw
from bookpages.lesson.directive import BookDirective, Options


def required(*names: str) -> Options:
    return Options(dict.fromkeys(names, directives.unchanged_required))


class Widget(BookDirective):
    """Its options are its words. Its content stands in for it in print."""

    has_content = True
    saved: str  # the script's file, which the build turns into a .js
    files: tuple[str, ...]  # in _static

    def html(self, data_url: str, words: dict[str, str]) -> str:
        """The widget; or ValueError, to say what is wrong with the words."""
        raise NotImplementedError

    def run(self) -> list[nodes.Node]:
        book, page = self.book, self.env.docname
        data = f"{self.saved.partition('.')[0]}.js"
        if set(self.options) != set(self.option_spec) or not self.content:
            return self.fail(
                f"{self.name} needs the options {', '.join(self.option_spec)}"
                ", and a sentence for print."
            )
        if not book.has_script(page) or data not in book.record(page).exports:
            return self.fail(
                f"{self.name} needs the script to save {self.saved} in its "
                "folder."
            )
        words = {key: escape(text) for key, text in self.options.items()}
        try:
            widget = raw(self.html(book.run_url(page, data), words))
        except ValueError as error:
            return self.fail(str(error))
        widget["files"] = self.files
        sentence = self.parse_content_to_nodes()
        for paragraph in sentence:
            if isinstance(paragraph, nodes.Element):
                paragraph["classes"].append("print-only")
        return [widget, *sentence]


def _add_files(
    app: Sphinx,
    page: str,
    template: str,
    variables: dict[str, Any],
    doctree: nodes.document | None,
) -> None:
    for node in doctree.findall(nodes.raw) if doctree else ():
        files: tuple[str, ...] = node.get("files", ())
        for name in files:
            if name.endswith(".css"):
                app.add_css_file(name)
            else:
                app.add_js_file(name, loading_method="defer")


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _add_files)

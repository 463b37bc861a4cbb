"""What the helpers' page adds to their docstrings: chapters, and the wheel."""

from docutils import nodes
from sphinx.application import Sphinx

from bookcore.contents import page_order
from bookpages.context import context
from bookpages.lesson.directive import BookDirective


def _list_chapters(
    app: Sphinx, what: str, name: str, *details: object
) -> None:
    book, lines = context(app.env), details[-1]
    assert isinstance(lines, list)
    pages = list(filter(book.has_script, page_order(book.edition)))
    for page in pages:
        app.env.note_dependency(book.script(page).path)
    links = [
        f"`{book.edition.title(page)} <{book.url(page)}>`__"
        for page in pages
        if name.removeprefix("edubook.") in book.script(page).helpers
    ]
    if links:
        lines += ["", f".. rubric:: {book.text['used_in']}", ""]
        lines += [" · ".join(links), ""]


class Wheel(BookDirective):
    """A link to the package, as a file that pip installs."""

    def run(self) -> list[nodes.Node]:
        links = [
            nodes.reference(
                "",
                "",
                nodes.literal("", wheel.name),
                refuri=self.book.shared + wheel.name,
            )
            for wheel in self.book.site.glob("*.whl")
        ]
        return [nodes.paragraph("", "", *links)]


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("autodoc-process-docstring", _list_chapters, priority=600)
    app.add_directive("wheel", Wheel)

"""Doctree nodes for the HTML elements that docutils lacks."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator


class block(nodes.General, nodes.Element):
    """The HTML element named by `tag`, with `html` as its attributes."""


class phrase(nodes.Inline, nodes.TextElement):
    """The same, for an element that holds running text."""


class code_cell(block):
    """A script's cell, with its `name`, `code`, `part` and `only_draws`.

    It holds a literal_block, then any `output`, then a <figure> for each
    `picture`. A starter also has its `check`.
    """


class output(nodes.General, nodes.Element):
    """What a cell showed: `pieces` of ("text", printed) or ("table", HTML)."""


class picture(nodes.General, nodes.Element):
    """A recorded `figure` of the script `page`, with `alt` and `slider`."""


class drawing(nodes.General, nodes.Element):
    """A diagram: the marks of its `steps`, `still`, `height`, `alt`, the
    `slider`'s label, and the `words` in it."""


def box(tag: str, classes: str, *children: nodes.Node, **html: str) -> block:
    return block("", *children, tag=tag, classes=classes.split(), html=html)


def line(
    tag: str, classes: str, *children: nodes.Node | str, **html: str
) -> phrase:
    content = [
        c if isinstance(c, nodes.Node) else nodes.Text(c) for c in children
    ]
    return phrase(
        "", "", *content, tag=tag, classes=classes.split(), html=html
    )


def raw(html: str) -> nodes.raw:
    """HTML for the page alone: notebooks and search leave it out."""
    return nodes.raw("", html, format="html")


def _visit(self: HTML5Translator, node: nodes.Element) -> None:
    self.body.append(self.starttag(node, node["tag"], "", **node["html"]))


def _depart(self: HTML5Translator, node: nodes.Element) -> None:
    self.body.append(f"</{node['tag']}>")


def setup(app: Sphinx) -> None:
    for node in block, phrase:
        app.add_node(node, html=(_visit, _depart))

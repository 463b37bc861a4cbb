"""Isolating left-to-right runs in the text of a right-to-left edition."""

import re

from docutils import nodes
from sphinx.application import Sphinx

from bookpages.context import context
from bookpages.elements import line
from bookpages.rtl.bidi import RTL, SOLID, left_to_right_runs

VERBATIM = (nodes.FixedTextElement, nodes.literal, nodes.math, nodes.raw)
UNBREAKABLE_LENGTH = 18  # a shorter run stays on one line


def _stand_in(node: nodes.Node) -> str:
    """The one character that behaves as this inline element does."""
    if isinstance(node, nodes.literal | nodes.math):
        return SOLID
    text = node.astext()
    is_latin = re.search(r"\w", text) and not re.search(f"[{RTL}]", text)
    if isinstance(node, nodes.raw) or not is_latin:
        return "א"
    if text.startswith("(") or any(node.findall(nodes.literal)):
        return SOLID
    return "a" if text.islower() else "A"


def _isolate(element: nodes.Element) -> None:
    pieces: list[nodes.Node | str] = []  # a character or an element each
    for child in element.children:
        pieces += child.astext() if isinstance(child, nodes.Text) else [child]
    text = "".join(p if isinstance(p, str) else _stand_in(p) for p in pieces)
    children: list[nodes.Node] = []
    done = 0
    for start, end in left_to_right_runs(text):
        run = _rejoin(pieces[start:end])
        children += _descend(_rejoin(pieces[done:start]))
        if text[start:end] == SOLID and isinstance(run[0], VERBATIM):
            children += run  # isolated already, by its own element
        else:
            short = sum(len(n.astext()) for n in run) < UNBREAKABLE_LENGTH
            children.append(line("bdi", "whole" * short, *run, dir="ltr"))
        done = end
    children += _descend(_rejoin(pieces[done:]))
    element.clear()
    element.extend(children)


def _rejoin(pieces: list[nodes.Node | str]) -> list[nodes.Node]:
    joined: list[nodes.Node] = []
    characters: list[str] = []
    for piece in [*pieces, None]:
        if isinstance(piece, str):
            characters.append(piece)
            continue
        if characters:
            joined.append(nodes.Text("".join(characters)))
            characters = []
        if piece is not None:
            joined.append(piece)
    return joined


def _descend(children: list[nodes.Node]) -> list[nodes.Node]:
    for child in children:
        if isinstance(child, VERBATIM):
            continue
        if isinstance(child, nodes.TextElement):
            _isolate(child)
        else:
            _descend(list(child.children))
    return children


def _isolate_page(app: Sphinx, doctree: nodes.document, page: str) -> None:
    if context(app.env).edition.direction == "rtl":
        _descend(doctree.children)


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _isolate_page, priority=400)

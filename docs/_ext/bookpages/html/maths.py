"""Formulas, turned into MathML during the build."""

import re
import unicodedata

from docutils import nodes
from math_core import LatexError, LatexToMathML
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from bookpages.context import fault
from bookpages.elements import line

CONVERTER = LatexToMathML()
LONG_TEX = 30  # characters; a longer formula may not fit a line on a phone
ACCENTS = {"ˆ": "\u0302", "¯": "\u0304", "ˉ": "\u0304"}
ACCENTED_LETTER = re.compile(
    '<mover accent="true"><mi>([a-gi-zA-Z])</mi>'
    f'<mo stretchy="false">([{"".join(ACCENTS)}])</mo></mover>'
)


def _as_one_glyph(found: re.Match[str]) -> str:
    letter, accent = found.groups()
    case = "CAPITAL" if letter.isupper() else "SMALL"
    italic = unicodedata.lookup(f"MATHEMATICAL ITALIC {case} {letter.upper()}")
    return f"<mi>{italic}{ACCENTS[accent]}</mi>"


def _visit(self: HTML5Translator, node: nodes.math | nodes.math_block) -> None:
    is_block = isinstance(node, nodes.math_block)
    if node.get("label"):
        fault("formulas have no numbers here. Remove the label.", node)
    try:
        mathml = CONVERTER.convert_with_local_state(
            node.astext(), displaystyle=is_block
        )
    except LatexError as error:
        fault(f"mend this formula: {error}", node)
        raise nodes.SkipNode from None
    # WebKit centres a block formula twice, and floats accents too high.
    mathml = mathml.replace('display="block"', 'displaystyle="true"', 1)
    mathml = ACCENTED_LETTER.sub(_as_one_glyph, mathml)
    scrolls = ' long" tabindex="0' * (len(node.astext()) > LONG_TEX)
    self.body.append(
        f'<div class="formula" dir="ltr" tabindex="0">{mathml}</div>'
        if is_block
        else f'<span class="formula{scrolls}" dir="ltr">{mathml}</span>'
    )
    raise nodes.SkipNode


def _keep_neighbours(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Keep a line from breaking between a formula and its prefix or comma."""
    for formula in list(doctree.findall(nodes.math)):
        if len(formula.astext()) > LONG_TEX:
            continue
        parent = formula.parent
        place = parent.index(formula)
        before = _take(parent, place - 1, r"(\b\w+־|\()\Z") if place else ""
        after = _take(parent, place + 1, r"\A[,.:;?!)]+")
        if before or after:
            parent[place] = line("span", "whole", before, formula, after)


def _take(parent: nodes.Element, place: int, pattern: str) -> str:
    """Remove what matches from the text at this place, and return it."""
    if place >= len(parent) or not isinstance(parent[place], nodes.Text):
        return ""
    text = parent[place].astext()
    found = re.search(pattern, text)
    parent[place] = nodes.Text(re.sub(pattern, "", text))
    return found[0] if found else ""


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _keep_neighbours, priority=450)
    app.add_html_math_renderer("mathml", (_visit, None), (_visit, None))

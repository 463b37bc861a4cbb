"""Formulas, turned into MathML during the build."""

from docutils import nodes
from math_core import LatexError, LatexToMathML
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from bookpages.context import fault

CONVERTER = LatexToMathML()
LONG_TEX = 30  # characters; a longer formula may not fit a line on a phone


def _visit(self: HTML5Translator, node: nodes.math | nodes.math_block) -> None:
    is_block = isinstance(node, nodes.math_block)
    try:
        mathml = CONVERTER.convert_with_local_state(
            node.astext(), displaystyle=is_block
        )
    except LatexError as error:
        fault(f"mend this formula: {error}", node)
        raise nodes.SkipNode from None
    scrolls = ' long" tabindex="0' * (len(node.astext()) > LONG_TEX)
    self.body.append(
        f'<div class="formula" dir="ltr" tabindex="0">{mathml}</div>'
        if is_block
        else f'<span class="formula{scrolls}" dir="ltr">{mathml}</span>'
    )
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (_visit, None), (_visit, None))

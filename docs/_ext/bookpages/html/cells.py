"""A cell's code, output and figures, and the diagrams, as HTML."""

import json
from functools import cache
from html import escape

from docutils import nodes
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from bookpages.context import context
from bookpages.elements import code_cell, drawing, output, picture
from bookpages.svg import page_svg

FORMATTER = HtmlFormatter(nowrap=True)
DIAGRAM_STEPS_PER_SECOND = 0.8  # there is arithmetic to read in each


@cache
def code_html(code: str, language: str = "python") -> str:
    tokens = highlight(code, get_lexer_by_name(language), FORMATTER)
    return (
        '<div class="highlight" dir="ltr" lang="en">'
        f'<pre tabindex="0">{tokens.rstrip()}</pre></div>'
    )


def _visit_cell(self: HTML5Translator, node: code_cell) -> None:
    code, *results = node.children
    self.body.append(self.starttag(node, "div", ""))
    if node["only_draws"]:
        label = escape(context(self.builder.env).text["drawing_code"])
        self.body.append(
            f'<details class="drawing"><summary>{label}</summary>'
        )
    code.walkabout(self)
    self.body.append("</details>" * node["only_draws"])
    for result in results:
        result.walkabout(self)
    self.body.append("</div>")
    raise nodes.SkipNode


def _visit_output(self: HTML5Translator, node: output) -> None:
    label = escape(context(self.builder.env).text["output"])
    self.body.append(f'<div class="output"><p class="label">{label}</p>')
    self.body += [
        f'<pre dir="ltr" lang="en" tabindex="0">{escape(content)}</pre>'
        if kind == "text"
        else f'<div class="scroll" dir="ltr" tabindex="0">{content}</div>'
        for kind, content in node["pieces"]
    ]
    self.body.append("</div>")
    raise nodes.SkipNode


def _visit_picture(self: HTML5Translator, node: picture) -> None:
    book, figure = context(self.builder.env), node["figure"]
    folder = book.run_url(node["page"], "")
    self.body.append(
        f'<a class="picture" href="{folder}{figure.file}">'
        f'<img src="{folder}{figure.file}" alt="{escape(node["alt"])}" '
        f'width="{figure.width}" height="{figure.height}" loading="lazy"></a>'
    )
    frames = [[label, folder + file] for label, file in figure.frames]
    _add_slider(self, node["slider"], frames, figure.still, figure.per_second)
    raise nodes.SkipNode


def _visit_drawing(self: HTML5Translator, node: drawing) -> None:
    steps, still = node["steps"], node["still"]
    self.body.append(page_svg(steps, still, node["height"], node["alt"]))
    frames = [[str(number + 1)] for number in range(len(steps))]
    _add_slider(self, node["slider"], frames, still, DIAGRAM_STEPS_PER_SECOND)
    raise nodes.SkipNode


def _add_slider(
    self: HTML5Translator,
    label: str,
    frames: list[list[str]],
    still: int,
    per_second: float,
) -> None:
    if not label:
        return
    book = context(self.builder.env)
    play = (
        f'<button type="button" class="play" aria-pressed="false" '
        f'aria-label="{escape(book.text["play"])}" '
        f'data-per-second="{per_second:g}"></button>'
    )
    self.body.append(
        f'<div class="slider needs-script"><span class="reading">'
        f"{book.isolate(label)}: "
        f"<bdi>{escape(frames[still][0])}</bdi></span>"
        f'<span class="track" dir="ltr">{play * bool(per_second)}'
        f'<input type="range" min="0" max="{len(frames) - 1}" '
        f'value="{still}" aria-label="{escape(label)}" autocomplete="off" '
        f'data-frames="{escape(json.dumps(frames))}"></span></div>'
    )


def setup(app: Sphinx) -> None:
    app.add_node(code_cell, html=(_visit_cell, None))
    app.add_node(output, html=(_visit_output, None))
    app.add_node(picture, html=(_visit_picture, None))
    app.add_node(drawing, html=(_visit_drawing, None))

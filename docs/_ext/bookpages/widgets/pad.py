"""The drawing pad, which runs a chapter's trained network in the browser."""

from html import escape
from typing import Any

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx

from bookpages.elements import raw
from bookpages.lesson.directive import BookDirective, Options

WEIGHTS = "weights.js"  # what the build makes of the script's weights.npz
STATUSES = ("answer", "unsure", "loading", "failed")
STRINGS = ("prompt", "input", "chances", "clear", *STATUSES)
PAD = """\
<div class="pad needs-script" data-weights="{weights}"
 data-answer="{answer}" data-unsure="{unsure}"
 data-loading="{loading}" data-failed="{failed}">
<canvas class="pad-paper" width="320" height="320" role="img"
 aria-label="{prompt}"></canvas>
<p class="pad-bar"><span role="status">{prompt}</span>
<button type="button" class="button">{clear}</button></p>
<div class="pad-seen"><canvas width="28" height="28" role="img"
 aria-label="{input}"></canvas><span aria-hidden="true">{input}</span></div>
<ul class="pad-chances" dir="ltr" aria-label="{chances}">{rows}</ul>
</div>"""
ROW = '<li><b>{digit}</b><span class="pad-meter"></span><span></span></li>'


class DrawingPad(BookDirective):
    """The pad. Its content stands in for it in print and in notebooks."""

    has_content = True
    option_spec = Options(
        dict.fromkeys(STRINGS, directives.unchanged_required)
    )

    def run(self) -> list[nodes.Node]:
        book, page = self.book, self.env.docname
        if set(self.options) != set(STRINGS) or not self.content:
            return self.fail(
                f"the drawing pad needs the options {', '.join(STRINGS)}, "
                "and a sentence for print."
            )
        if (
            not book.has_script(page)
            or WEIGHTS not in book.record(page).exports
        ):
            return self.fail(
                "the drawing pad needs the script to save weights.npz in its "
                "folder."
            )
        html = PAD.format(
            weights=book.run_url(page, WEIGHTS),
            rows="".join(ROW.format(digit=digit) for digit in range(10)),
            **{key: escape(text) for key, text in self.options.items()},
        )
        pad, sentence = raw(html), self.parse_content_to_nodes()
        pad["is_pad"] = True
        for paragraph in sentence:
            if isinstance(paragraph, nodes.Element):
                paragraph["classes"].append("print-only")
        return [pad, *sentence]


def _add_files(
    app: Sphinx,
    page: str,
    template: str,
    variables: dict[str, Any],
    doctree: nodes.document | None,
) -> None:
    if doctree and any(n.get("is_pad") for n in doctree.findall(nodes.raw)):
        app.add_css_file("pad.css")
        for name in "pad-prepare.js", "pad-network.js", "pad.js":
            app.add_js_file(name, loading_method="defer")


def setup(app: Sphinx) -> None:
    app.add_directive("drawing-pad", DrawingPad)
    app.connect("html-page-context", _add_files)

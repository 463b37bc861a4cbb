"""The drawing pad, which runs a chapter's trained network in the browser."""

from sphinx.application import Sphinx

from bookpages.widgets.widget import Widget, required

STATUSES = ("answer", "unsure", "loading", "failed")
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


class DrawingPad(Widget):
    option_spec = required("prompt", "input", "chances", "clear", *STATUSES)
    saved = "weights.npz"
    files = "pad.css", "pad-prepare.js", "pad-network.js", "pad.js"

    def html(self, data_url: str, words: dict[str, str]) -> str:
        rows = "".join(ROW.format(digit=digit) for digit in range(10))
        return PAD.format(weights=data_url, rows=rows, **words)


def setup(app: Sphinx) -> None:
    app.add_directive("drawing-pad", DrawingPad)

"""The drawing pad, which runs a chapter's trained network in the browser."""

import base64
import json
from html import escape
from pathlib import Path
from typing import Any

import numpy as np
from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from bookcore.record import RUN_FOLDER
from bookpages.context import context, fault
from bookpages.elements import raw

WEIGHTS_FILE = "weights.npz"  # the state dict of an nn.Sequential
STRIDE = 2  # of every convolution; none has padding
BATCH_NORM_EPSILON = 1e-5
STRINGS = ("prompt", "input", "chances", "clear", "answer", "failed")
PAD = """\
<div class="pad needs-script" data-weights="{weights}"
 data-answer="{answer}" data-failed="{failed}">
<canvas class="pad-paper" width="320" height="320" role="img"
 aria-label="{prompt}"></canvas>
<p class="pad-bar"><span role="status">{prompt}</span>
<button type="button" class="button">{clear}</button></p>
<div class="pad-seen"><canvas width="28" height="28" role="img"
 aria-label="{input}"></canvas><span aria-hidden="true">{input}</span></div>
<ul class="pad-chances" dir="ltr" aria-label="{chances}">{rows}</ul>
</div>"""
ROW = '<li><b>{digit}</b><span class="pad-meter"></span><span></span></li>'


class DrawingPad(SphinxDirective):
    """The pad. Its content stands in for it in print and in notebooks."""

    has_content = True
    option_spec = dict.fromkeys(STRINGS, directives.unchanged_required)

    def run(self) -> list[nodes.Node]:
        book, page = context(self.env), self.env.docname
        saved = book.output / page / "edubook_output" / page / WEIGHTS_FILE
        try:
            if set(self.options) != set(STRINGS) or not self.content:
                raise ValueError(
                    f"it needs the options {', '.join(STRINGS)}, and a "
                    "sentence for print"
                )
            layers = read_layers(saved)
        except ValueError as error:
            fault(f"the drawing pad: {error}.", self.get_location())
            return []

        # A script, since a page opened from file:// may not fetch data. Each
        # edition writes its own, as editions are built side by side.
        name = f"weights-{Path(self.env.srcdir).name}.js"
        script = f"window.padLayers = {json.dumps(layers)};\n"
        (book.runs / page / name).write_text(script, encoding="utf-8")

        html = PAD.format(
            weights=f"../{RUN_FOLDER}/{page}/{name}",
            rows="".join(ROW.format(digit=digit) for digit in range(10)),
            **{key: escape(text) for key, text in self.options.items()},
        )
        pad, sentence = raw(html), self.parse_content_to_nodes()
        pad["is_pad"] = True
        for paragraph in sentence:
            if isinstance(paragraph, nodes.Element):
                paragraph["classes"].append("print-only")
        return [pad, *sentence]


def read_layers(path: Path) -> list[dict[str, Any]]:
    """Express the saved network as convolutions, with ReLU between them.

    A dense layer is a convolution whose filter covers its whole input, and
    a batch normalization folds into the weights of the layer before it.
    """
    if not path.exists():
        raise ValueError(f"the script must save {path.name} in its folder")
    modules: dict[str, dict[str, np.ndarray]] = {}
    with np.load(path) as saved:
        for key, array in saved.items():
            module, _, name = key.rpartition(".")
            modules.setdefault(module, {})[name] = array

    layers: list[tuple[np.ndarray, np.ndarray]] = []
    channels, side = 1, 28
    for module, own in modules.items():
        weight = own["weight"]
        bias = own.get("bias", np.zeros(len(weight)))
        if "running_var" in own:
            scale = weight / np.sqrt(own["running_var"] + BATCH_NORM_EPSILON)
            weight, before = layers.pop()
            weight = weight * scale[:, None, None, None]
            bias = bias + (before - own["running_mean"]) * scale
        else:
            if weight.shape[1:] == (channels * side * side,):
                weight = weight.reshape(-1, channels, side, side)
            if weight.ndim != 4 or weight.shape[1] != channels:
                raise ValueError(
                    f"layer {module} does not fit; the pad runs only dense "
                    f"layers and unpadded convolutions of stride {STRIDE}"
                )
            channels = len(weight)
            side = (side - weight.shape[-1]) // STRIDE + 1
        layers.append((weight, bias))
    return [
        {
            "size": weight.shape[-1],
            "stride": STRIDE,
            "weight": _packed(weight),
            "bias": _packed(bias),
        }
        for weight, bias in layers
    ]


def _packed(array: np.ndarray) -> str:
    return base64.b64encode(array.astype("<f4").tobytes()).decode()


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

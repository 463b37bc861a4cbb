"""A diagram's marks as SVG for a page, and as a picture for a notebook."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from resvg_py import svg_to_bytes

from bookcore.drawing import COLOURS, LINE_HEIGHT, WIDTH, Mark
from bookpages.rtl.bidi import RTL, wrap_runs

OPPOSITE = {"start": "end", "middle": "middle", "end": "start"}
LTR_SPAN = '<tspan direction="ltr" unicode-bidi="embed">'
# Matplotlib's fonts have Hebrew, and are on every machine. They are wide.
PICTURE_FONTS = "DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf"
PICTURE_FONT_SCALE = 0.9
PICTURE_WIDTH = 510


def page_svg(
    steps: Sequence[Sequence[Mark]], still: int, height: float, alt: str
) -> str:
    groups = "".join(
        _tag(
            "g",
            {"class": "step", "display": None if index == still else "none"},
            "".join(_element(mark, for_page=True) for mark in marks),
        )
        for index, marks in enumerate(steps)
    )
    return _svg(height, groups, {"role": "group", "aria-label": alt})


def notebook_png(marks: Sequence[Mark], height: float) -> bytes:
    """Colab shows no SVG in a text cell."""
    content = "".join(_element(mark, for_page=False) for mark in marks)
    namespace = {"xmlns": "http://www.w3.org/2000/svg"}
    return _rasterized(_svg(height, content, namespace))


@lru_cache(512)  # a preview redraws only the diagram that changed
def _rasterized(svg: str) -> bytes:
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    fonts = Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"
    return svg_to_bytes(
        svg_string=svg,
        width=PICTURE_WIDTH,
        background="white",
        skip_system_fonts=True,
        font_files=[str(fonts / name) for name in PICTURE_FONTS],
        font_family="DejaVu Sans",
        monospace_family="DejaVu Sans Mono",
    )


def _svg(height: float, content: str, more: dict[str, str]) -> str:
    attributes = {
        "viewBox": f"0 0 {WIDTH} {height:g}",
        "direction": "ltr",
        "stroke-linejoin": "round",
    }
    return _tag("svg", attributes | more, content)


def _element(mark: Mark, for_page: bool) -> str:
    paint = {"fill": "currentColor", "color": COLOURS[mark.colour]}
    paint["class"] = mark.colour
    mark = replace(mark, attributes=paint | mark.attributes)
    if mark.tag != "text":
        return _tag(mark.tag, mark.attributes)
    lines = mark.text.split("|")
    top = mark.attributes["y"] - (len(lines) - 1) * LINE_HEIGHT / 2
    return (
        "\n".join(
            _line(mark, line.strip(), top + index * LINE_HEIGHT, for_page)
            for index, line in enumerate(lines)
        )
        + "\n"
    )


def _line(mark: Mark, text: str, middle: float, for_page: bool) -> str:
    style = dict(mark.attributes)
    style["y"] = middle + 0.35 * style["font-size"]
    is_rtl = re.search(f"[{RTL}]", text)
    if not for_page:
        style["font-size"] *= PICTURE_FONT_SCALE
        if is_rtl:  # resvg reads the direction from the text alone
            text = "\u202b" + wrap_runs(text, "\u202a", "\u202c", str)
        return _tag("text", style, escape(text))
    if mark.holder:  # for the test that a label fits its shape
        shape = mark.holder.attributes
        style["data-room"] = shape.get("width") or 2 * shape["rx"]
    if not is_rtl:
        return _tag("text", style, escape(text))
    style |= {
        "direction": "rtl",
        "text-anchor": OPPOSITE[style["text-anchor"]],
    }
    return _tag("text", style, wrap_runs(text, LTR_SPAN, "</tspan>", escape))


def _tag(name: str, attributes: dict[str, Any], content: str = "") -> str:
    written = "".join(
        f' {key}="{escape(v) if isinstance(v, str) else format(v, ".4g")}"'
        for key, v in attributes.items()
        if v is not None
    )
    return f"<{name}{written}>{content}</{name}>"

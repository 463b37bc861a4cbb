"""A cell's code, output and figures, as HTML."""

import json
from functools import cache
from html import escape

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from bookcore.record import RUN_FOLDER, CellRun, Figure


@cache
def code_html(code: str, language: str = "python") -> str:
    tokens = highlight(
        code, get_lexer_by_name(language), HtmlFormatter(nowrap=True)
    )
    return (
        '<div class="highlight" dir="ltr" lang="en">'
        f'<pre tabindex="0">{tokens.rstrip()}</pre></div>'
    )


def outputs_html(run: CellRun, label: str) -> str:
    parts = [
        f'<pre dir="ltr" lang="en" tabindex="0">{escape(content)}</pre>'
        if kind == "text"
        else f'<div class="scroll" dir="ltr" tabindex="0">{content}</div>'
        for kind, content in run.outputs
    ]
    if not parts:
        return ""
    return (
        f'<div class="output"><p class="label">{escape(label)}</p>'
        f"{''.join(parts)}</div>"
    )


def figure_html(slug: str, figure: Figure, alt: str, slider: str) -> str:
    folder = f"../{RUN_FOLDER}/{slug}/"
    image = (
        f'<a class="picture" href="{folder}{figure.file}">'
        f'<img src="{folder}{figure.file}" alt="{escape(alt)}" '
        f'width="{figure.width}" height="{figure.height}" loading="lazy"></a>'
    )
    if not figure.frames:
        return image
    frames = [[label, folder + file] for label, file in figure.frames.items()]
    still = list(figure.frames.values()).index(figure.file)
    return (
        f'{image}<label class="slider needs-script">'
        f'{escape(slider)}: <bdi dir="ltr">{frames[still][0]}</bdi>'
        f'<input type="range" dir="ltr" min="0" max="{len(frames) - 1}" '
        f'value="{still}" aria-label="{escape(slider)}" autocomplete="off" '
        f'data-frames="{escape(json.dumps(frames))}"></label>'
    )

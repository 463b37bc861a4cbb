"""Saving the figures that a cell drew."""

import math
from pathlib import Path
from typing import TYPE_CHECKING

import matplotlib.figure
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from bookcore.record import Figure

if TYPE_CHECKING:  # it would load torch
    from edubook.plots.animation import Frames

DOTS_PER_INCH = 150
CSS_PIXELS_PER_INCH = 108


def save_open_figures(folder: Path, cell: str) -> list[Figure]:
    """Save and close each open figure, with its frames if it has any."""
    saved = []
    for count, number in enumerate(plt.get_fignums(), start=1):
        fig = plt.figure(number)
        width, height = fig.get_size_inches() * CSS_PIXELS_PER_INCH
        figure = Figure(f"{cell}-{count}.webp", round(width), round(height))
        if frames := vars(fig).get("frames"):
            _save_frames(fig, frames, figure, folder)
        else:
            _save(_picture(fig), folder / figure.file)
        saved.append(figure)
    plt.close("all")
    return saved


def _picture(fig: matplotlib.figure.Figure) -> Image.Image:
    fig.set_dpi(DOTS_PER_INCH)
    canvas = FigureCanvasAgg(fig)
    canvas.draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def _save(picture: Image.Image, path: Path) -> None:
    picture.save(path, lossless=True, method=1, quality=10)


def _save_frames(
    fig: matplotlib.figure.Figure,
    frames: "Frames",
    figure: Figure,
    folder: Path,
) -> None:
    figure.still, figure.per_second = frames.still, frames.per_second
    if frames.pictures:
        pictures = [_enlarged(p, figure.width) for p in frames.pictures]
    else:
        still = _picture(fig)  # first, since this settles the layout
        pictures = [
            still if index == frames.still else _redrawn(fig, frames, value)
            for index, value in enumerate(frames.values)
        ]
    for index, (value, picture) in enumerate(zip(frames.values, pictures)):
        file = figure.file
        if index != frames.still:
            file = file.replace(".webp", f"-frame{index}.webp")
        _save(picture, folder / file)
        label = f"{value:g}" if isinstance(value, float) else str(value)
        figure.frames.append([label, file])


def _enlarged(picture: Image.Image, width: int) -> Image.Image:
    """Each pixel as a square, which a browser would otherwise blur."""
    factor = math.ceil(width / picture.width)
    size = picture.width * factor, picture.height * factor
    return picture.resize(size, Image.Resampling.NEAREST)


def _redrawn(
    still: matplotlib.figure.Figure, frames: "Frames", value: object
) -> Image.Image:
    """Another frame, in the still's layout, so that the axes do not jump."""
    assert frames.draw
    options = {"figsize": still.get_size_inches(), **frames.layout}
    options["layout"] = "none"
    fig, axes = plt.subplots(**options)
    for ax, model in zip(fig.axes, still.axes):
        ax.set_position(model.get_position())
    frames.draw(axes, value)
    picture = _picture(fig)
    plt.close(fig)
    return picture

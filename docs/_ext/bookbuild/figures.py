"""Saving the figures that a cell drew."""

from pathlib import Path

import matplotlib.figure
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from bookcore.record import Figure

DOTS_PER_INCH = 150
CSS_PIXELS_PER_INCH = 108


def save_open_figures(folder: Path, cell: str) -> list[Figure]:
    """Save and close each open figure, with its frames if it has a slider."""
    saved = []
    for count, number in enumerate(plt.get_fignums(), start=1):
        fig = plt.figure(number)
        name = f"{cell}-{count}"
        width, height = fig.get_size_inches() * CSS_PIXELS_PER_INCH
        file = _save(fig, folder, name)
        saved.append(Figure(file, round(width), round(height)))
        if "frames" in vars(fig):
            saved[-1].frames = _save_frames(fig, folder, name)
    plt.close("all")
    return saved


def _save(fig: matplotlib.figure.Figure, folder: Path, name: str) -> str:
    fig.set_dpi(DOTS_PER_INCH)
    canvas = FigureCanvasAgg(fig)
    canvas.draw()
    picture = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    picture.save(folder / f"{name}.webp", lossless=True, method=1, quality=10)
    return f"{name}.webp"


def _save_frames(
    still: matplotlib.figure.Figure, folder: Path, name: str
) -> dict[str, str]:
    slider = vars(still)["frames"]
    draw, values = slider.draw, slider.values
    still_value = values[slider.still]
    frames = {}
    for index, value in enumerate(values):
        label = f"{value:g}"
        if value == still_value:
            frames[label] = f"{name}.webp"
            continue
        # The still's layout, so that the axes do not jump between frames.
        fig = plt.figure(figsize=still.get_size_inches(), layout="none")
        draw(fig.add_axes(still.axes[0].get_position().bounds), value)
        frames[label] = _save(fig, folder, f"{name}-frame{index}")
        plt.close(fig)
    return frames

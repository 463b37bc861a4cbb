"""Grids of images."""

import math
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from matplotlib.layout_engine import PlaceHolderLayoutEngine

from edubook.plots.arrays import to_numpy
from edubook.plots.text import figure_text


def plot_images(
    images: Any,
    titles: Any = None,
    *,
    columns: int = 6,
    wrong: Any = None,
    cmap: str = "gray",
) -> Figure:
    """Draw a grid of images, each of shape (H, W), (1, H, W) or (3, H, W).

    ``wrong`` holds a truth value for each image; those that are true get an
    orange, bold title with a cross.

    Examples
    --------
    >>> fig = plot_images(np.zeros((2, 28, 28)), [7, 2], wrong=[False, True])
    >>> [ax.get_title() for ax in fig.axes]
    ['7', '× 2']
    """
    if len(images) == 0:
        raise ValueError("There are no images to draw.")
    if titles is None:
        titles = [] if wrong is None else [""] * len(images)
    captions = [str(title) for title in to_numpy(titles)]
    columns = min(columns, len(images))
    rows = math.ceil(len(images) / columns)
    # Placed by hand, in inches: automatic layout is slow on a large grid.
    side = min(5.8 / columns, 1.9)
    lines = max((caption.count("\n") + 1 for caption in captions), default=0)
    row_height = side + 0.2 * lines + 0.04
    fig = plt.figure(
        figsize=(side * columns, row_height * rows),
        layout=PlaceHolderLayoutEngine(True, True),  # "none" lasts one save
    )
    for index, image in enumerate(images):
        row, column = divmod(index, columns)
        left = (column + 0.05) / columns
        bottom = (rows - 1 - row + 0.05 * side / row_height) / rows
        size = 0.9 / columns, 0.9 * side / row_height / rows
        ax = fig.add_axes((left, bottom, *size))
        pixels = to_numpy(image)
        if pixels.ndim == 3 and len(pixels) in (1, 3):
            pixels = np.moveaxis(pixels, 0, -1)
        ax.imshow(pixels, cmap, interpolation="nearest")
        ax.set_axis_off()
        if wrong is not None and wrong[index]:
            title = figure_text(f"× {captions[index]}")
            ax.set_title(title, color="C1", weight="bold")
        elif captions:
            ax.set_title(figure_text(captions[index]))
    return fig

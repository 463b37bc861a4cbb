"""Figures with several frames: sliders and animations."""

import base64
import builtins
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from edubook.plots.arrays import to_numpy

_PICTURE_INCHES = 4.2  # of the longer side


@dataclass(frozen=True)
class Frames:
    """The other frames of a figure, which the book's build draws too."""

    values: list[Any]
    still: int
    per_second: float = 0  # a slider alone does not play
    draw: Callable[[Any, Any], object] | None = None
    layout: dict[str, Any] = field(default_factory=dict)
    pictures: list[Image.Image] | None = None


def plot_slider(
    draw: Callable[[Axes, Any], object], values: Sequence[Any], *, still: Any
) -> Figure:
    """Draw one frame of a figure that has a slider on the book's pages.

    ``draw(ax, value)`` draws the frame for one of ``values``. Here only the
    frame for ``still`` is drawn: change it to see another.

    Examples
    --------
    >>> def draw(ax, slope):
    ...     ax.set_title(f"Slope {slope}")
    >>> plot_slider(draw, [1, 2, 3], still=2).axes[0].get_title()
    'Slope 2'
    """
    return plot_animation(draw, values, still=still, per_second=0)


def plot_animation(
    draw: Callable[[Any, Any], object],
    values: Sequence[Any],
    *,
    still: Any,
    per_second: float = 3,
    **layout: Any,
) -> Figure:
    """Like :func:`plot_slider`, with a play button on the book's pages.

    ``layout`` goes to ``plt.subplots``: with ``nrows=2``, say, ``draw`` gets
    two axes.

    Examples
    --------
    >>> def draw(axes, step):
    ...     axes[1].set_title(f"Step {step}")
    >>> plot_animation(draw, range(4), still=3, nrows=2).axes[1].get_title()
    'Step 3'
    """
    fig, axes = plt.subplots(**layout)
    draw(axes, still)
    values = list(values)
    if still in values:
        frames = Frames(values, values.index(still), per_second, draw, layout)
        vars(fig)["frames"] = frames
    return fig


def plot_frames(
    pictures: Any,
    labels: Sequence[object] | None = None,
    *,
    still: int = -1,
    per_second: float = 5,
) -> Figure:
    """Play pictures one after another, such as the moves of a game.

    A notebook plays them as an animation. A script shows the picture whose
    index is ``still``.

    Parameters
    ----------
    pictures
        Arrays of one shape, (H, W) or (H, W, 3). They hold bytes from 0 to
        255, or else floats from 0 to 1.
    labels
        What the page's slider says for each; by default 0, 1, 2 and so on.

    Examples
    --------
    >>> fig = plot_frames(np.zeros((3, 8, 8)))
    >>> fig.axes[0].images[0].get_array().shape
    (8, 8, 3)
    """
    images = [_as_image(to_numpy(picture)) for picture in pictures]
    values = list(range(len(images)) if labels is None else labels)
    if not images or len(values) != len(images):
        raise ValueError(
            f"There are {len(images)} pictures and {len(values)} labels. "
            "Pass at least one picture, and a label for each."
        )
    size = np.array(images[0].size) * _PICTURE_INCHES / max(images[0].size)
    fig = plt.figure(figsize=tuple(size), layout="none")
    ax = fig.add_axes((0, 0, 1, 1))
    ax.imshow(np.asarray(images[still]), interpolation="nearest")
    ax.set_axis_off()
    index = range(len(images))[still]
    vars(fig)["frames"] = Frames(values, index, per_second, pictures=images)
    if hasattr(builtins, "get_ipython"):
        plt.close(fig)
        html = _playing(images, per_second)
        vars(builtins)["display"]({"text/html": html}, raw=True)
    return fig


def _as_image(pixels: np.ndarray) -> Image.Image:
    if pixels.dtype.kind in "fb":
        pixels = (pixels.clip(0, 1) * 255).round()
    return Image.fromarray(pixels.astype(np.uint8)).convert("RGB")


def _playing(images: list[Image.Image], per_second: float) -> str:
    gif = io.BytesIO()
    images[0].save(
        gif,
        "GIF",
        save_all=True,
        append_images=images[1:],
        duration=1000 / (per_second or 1),
        loop=0,
    )
    return (
        '<img alt="An animation" width="360" '
        'style="image-rendering: pixelated" src="data:image/gif;base64,'
        f'{base64.b64encode(gif.getvalue()).decode()}">'
    )

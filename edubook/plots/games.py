"""Games as arrays of pixels, for animations."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from edubook.plots.arrays import to_numpy

_TRACK = 2.4  # from the middle to either end, in CartPole's units
_PIXELS = 100  # to one of those units; the pole is one unit long
_TITLE_HEIGHT = 40
_GAP = 16


def pole_picture(state: Any) -> np.ndarray:
    """Turn a state of CartPole into pixels, for :func:`plot_frames`.

    Examples
    --------
    >>> pole_picture([0.5, 0, 0.1, 0]).shape
    (150, 560, 3)
    """
    numbers = to_numpy(state)
    if numbers.shape != (4,) or not np.isfinite(numbers).all():
        raise ValueError(
            "A state of CartPole is four finite numbers: position, speed, "
            "angle and spin."
        )
    position, _, angle, _ = map(float, numbers)
    width, ground, zoom = 560, 135, 2  # drawn large, then shrunk to smooth it
    image = Image.new("RGB", (zoom * width, zoom * 150), "#f4f4f4")
    pen = ImageDraw.Draw(image)

    def line(ends: Sequence[float], color: str, thickness: int) -> None:
        pen.line([zoom * end for end in ends], color, zoom * thickness)

    left, right = (width / 2 + side * _TRACK * _PIXELS for side in (-1, 1))
    line((left, ground, right, ground), "#555555", 2)
    for end in left, right:
        line((end, ground - 10, end, ground + 10), "#555555", 2)
    x, y = width / 2 + position * _PIXELS, ground - 22
    line((x - 25, ground - 12, x + 25, ground - 12), "#0072B2", 22)
    tip = x + _PIXELS * math.sin(angle), y - _PIXELS * math.cos(angle)
    line((x, y, *tip), "#D55E00", 8)
    return np.array(image.reduce(zoom))


def side_by_side(films: Mapping[str, Sequence[Any]]) -> list[np.ndarray]:
    """Join several films into one, for :func:`plot_frames`.

    A film that ends early stays on its last picture, faded. Pictures that
    are over twice as wide as they are high go one below another.

    Parameters
    ----------
    films
        For each title, in English, a list of (H, W, 3) arrays of bytes.

    Examples
    --------
    >>> picture = np.zeros((100, 100, 3), dtype=np.uint8)
    >>> frames = side_by_side({"Before": [picture], "After": [picture] * 3})
    >>> len(frames), frames[0].shape
    (3, (140, 216, 3))
    """
    kinds = {
        (np.shape(picture), np.asarray(picture).dtype.name)
        for film in films.values()
        for picture in film
    }
    shape, dtype = kinds.pop() if len(kinds) == 1 else ((0, 0), "")
    is_rgb = shape[2:] == (3,) and dtype == "uint8"
    if not is_rgb or not all(len(film) for film in films.values()):
        raise ValueError(
            "Each film needs at least one picture. All pictures must have "
            "one shape, (H, W, 3), and hold bytes (uint8)."
        )
    height, width = shape[0] + _TITLE_HEIGHT, shape[1]
    is_wide = width > 2 * shape[0]
    across, down = (0, height) if is_wide else (width + _GAP, 0)
    last = len(films) - 1
    size = width + last * across, height + last * down
    image = Image.new("RGB", size, "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(24)
    for index, title in enumerate(films):
        middle = index * across + width / 2, index * down + _TITLE_HEIGHT / 2
        pen.text(middle, title, "black", font, anchor="mm")
    frames = []
    for step in range(max(map(len, films.values()))):
        for index, film in enumerate(films.values()):
            picture = np.asarray(film[min(step, len(film) - 1)])
            if step >= len(film):
                picture = picture // 2 + 128
            corner = index * across, index * down + _TITLE_HEIGHT
            image.paste(Image.fromarray(picture), corner)
        frames.append(np.array(image))
    return frames

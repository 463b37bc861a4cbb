"""Prepare the reader's own digit as the digits of MNIST were prepared."""

from pathlib import Path

import numpy as np
import torch
from PIL import Image
from scipy import ndimage

from edubook.readers.digits.filters import box_round, stroke_width, widened
from edubook.readers.digits.ink import NO_DIGIT, find_strokes
from edubook.readers.pictures import open_picture

_SEARCH_SIDE = 320  # the longer side of the picture while the digit is sought
_THICKEN_SIDE = 120  # the longer side of the digit while it is thickened
_MNIST_STROKE = 1 / 8  # the width of a usual stroke, against the digit's size


def read_digit(path: str | Path) -> torch.Tensor:
    """Read a drawing or a photo of one digit, ready for an MNIST model.

    Ink and paper may have any colour, and the digit any size and place.
    Shadows, specks and ruled lines are left out. The file is not changed.

    Parameters
    ----------
    path : str or path
        A PNG, JPEG, BMP, GIF, TIFF, WebP or AVIF file of at most 250
        megapixels.

    Returns
    -------
    torch.Tensor
        Of type float32 and shape (1, 28, 28), from 0 (paper) to 1 (ink).
        The digit fits a 20 x 20 box, with its center of mass in the middle.

    Raises
    ------
    ValueError
        If the file cannot be read, is too large, is blank or holds several
        digits. The message names the file, the cause and the fix.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> from PIL import Image, ImageDraw
    >>> page = Image.new("RGB", (400, 300), "white")
    >>> ImageDraw.Draw(page).line([40, 30, 110, 30, 60, 140], "blue", 3)
    >>> with TemporaryDirectory() as folder:
    ...     page.save(f"{folder}/seven.png")
    ...     digit = read_digit(f"{folder}/seven.png")
    >>> digit.shape, digit.min(), digit.max()
    (torch.Size([1, 28, 28]), tensor(0.), tensor(1.))
    """
    return torch.from_numpy(digit_steps(path)["centered"]).unsqueeze(0)


def digit_steps(path: str | Path) -> dict[str, np.ndarray]:
    """Return a picture of each step that :func:`read_digit` takes.

    Parameters
    ----------
    path : str or path
        As for :func:`read_digit`, which raises the same errors.

    Returns
    -------
    dict of str to numpy.ndarray
        Grey float32 pictures from 0 to 1, in order: ``"grey"`` (upright
        and small), ``"ink"`` (the difference from the paper), ``"strokes"``
        (the digit alone), ``"thickened"``, ``"fitted"`` (into 20 x 20) and
        ``"centered"`` (by mass, in 28 x 28).

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> from PIL import Image, ImageDraw
    >>> page = Image.new("RGB", (400, 300), "white")
    >>> ImageDraw.Draw(page).ellipse([40, 30, 110, 140], outline="black")
    >>> with TemporaryDirectory() as folder:
    ...     page.save(f"{folder}/zero.png")
    ...     list(digit_steps(f"{folder}/zero.png"))
    ['grey', 'ink', 'strokes', 'thickened', 'fitted', 'centered']
    """
    picture = open_picture(path)
    try:
        view, ink, strokes = _close_view(picture)
    except ValueError as error:
        raise ValueError(f"Cannot read {path}: {error}") from None
    thickened = _thickened(strokes[box_round(strokes)])
    fitted = _scaled_digit(thickened, 20, Image.Resampling.BOX)
    steps = {
        "grey": np.asarray(view.convert("L")) / 255,
        "ink": ink,
        "strokes": strokes,
        "thickened": np.pad(thickened, 8),
        "fitted": fitted,
        "centered": _centered_by_mass(fitted),
    }
    return {name: step.astype(np.float32) for name, step in steps.items()}


def _close_view(
    picture: Image.Image,
) -> tuple[Image.Image, np.ndarray, np.ndarray]:
    """Find the digit; if it is small, zoom in and find it again."""
    view = _scaled_picture(picture, _SEARCH_SIDE, Image.Resampling.BICUBIC)
    ink, strokes = find_strokes(view)
    box = box_round(strokes)
    size = max(strokes[box].shape)
    if size < _SEARCH_SIDE / 7:
        rows, columns = widened(box, max(3 * size // 2, 20))
        corners = [columns.start, rows.start, columns.stop, rows.stop]
        zoom = max(picture.size) / _SEARCH_SIDE
        inside = np.minimum(np.multiply(corners, zoom), picture.size * 2)
        picture = picture.crop(inside.tolist())
        view = _scaled_picture(picture, _SEARCH_SIDE, Image.Resampling.BICUBIC)
        ink, strokes = find_strokes(view)
        # From close by, grain stays small and a ruled line fills the view.
        size = max(strokes[box_round(strokes)].shape)
        if not 0.1 < size / _SEARCH_SIDE < 0.8:
            raise ValueError(NO_DIGIT)
    return view, ink, strokes


def _scaled_picture(
    picture: Image.Image, side: int, method: Image.Resampling
) -> Image.Image:
    scale = side / max(picture.size)
    width, height = (max(1, int(n * scale + 0.5)) for n in picture.size)
    return picture.resize((width, height), method)


def _scaled_digit(
    digit: np.ndarray, side: int, method: Image.Resampling
) -> np.ndarray:
    picture = Image.fromarray(digit.astype(np.float32))
    return np.asarray(_scaled_picture(picture, side, method))


def _thickened(strokes: np.ndarray) -> np.ndarray:
    """Widen strokes that are thinner than those of MNIST."""
    stroke = stroke_width(strokes) / max(strokes.shape) * _THICKEN_SIDE
    # The digit grows with its strokes, which the divisor allows for.
    missing = (_MNIST_STROKE * _THICKEN_SIDE - stroke) / (1 - _MNIST_STROKE)
    digit = _scaled_digit(strokes, _THICKEN_SIDE, Image.Resampling.BOX) > 0.2
    digit = np.pad(digit, _THICKEN_SIDE // 10)
    digit = ndimage.distance_transform_edt(~digit) <= max(0, missing / 2)
    return digit[box_round(digit)]


def _centered_by_mass(fitted: np.ndarray) -> np.ndarray:
    height, width = fitted.shape
    row, column = ndimage.center_of_mass(fitted)
    top = np.clip(int(14.5 - row), 0, 28 - height)
    left = np.clip(int(14.5 - column), 0, 28 - width)
    return np.pad(
        fitted, ((top, 28 - height - top), (left, 28 - width - left))
    )

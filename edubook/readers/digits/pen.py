"""Write a shape many times over, a little differently each time."""

import re

import numpy as np
import torch
from scipy.interpolate import CubicSpline

_STROKE = re.compile(r"[0-9]{2}((-[0-9]{2})+|(~[0-9]{2})+)")
_CRISPNESS = 8  # how closely a sum of bells follows the nearest point


def draw_shape(shape: str, count: int) -> torch.Tensor:
    """Draw a shape as many different hands would, laid out as in MNIST.

    The copies differ in width, slant, proportions and pen, and their points
    wobble. ``torch.manual_seed`` fixes the result.

    Parameters
    ----------
    shape : str
        Strokes, with spaces between them. A stroke is a chain of points on
        a grid of 10 x 10, joined either by ``-`` for straight lines or by
        ``~`` for a curve. A point is two digits, its column and its row:
        ``00`` is at the top left, and ``90`` at the top right.
    count : int
        How many copies to draw.

    Returns
    -------
    torch.Tensor
        Of type uint8 and shape (count, 28, 28), from 0 (paper) to 255 (ink).

    Raises
    ------
    ValueError
        If a stroke is not written as above, or ``count`` is below 1.

    Examples
    --------
    >>> crossed_sevens = draw_shape("20-80-49 35-85", 100)
    >>> crossed_sevens.shape, crossed_sevens.dtype
    (torch.Size([100, 28, 28]), torch.uint8)
    """
    if not isinstance(shape, str) or not shape.strip():
        raise ValueError(
            f"shape must be text such as '20-80-49', not {shape!r}."
        )
    if count < 1:
        raise ValueError(f"count must be 1 or more, not {count}.")
    # Strokes that meet at a point of the grid still meet when it has moved.
    grids = _wobbly_grids(count)
    paths = [_path(stroke, grids) for stroke in shape.split()]
    return _inked(torch.cat(paths, dim=1))


def _wobbly_grids(count: int) -> torch.Tensor:
    """For each copy, the (x, y) to which the points 00 to 99 have moved."""
    width, slant, waist = torch.rand(3, count, 1)
    x, y = torch.arange(100) // 10, torch.arange(100) % 10
    y = y + (2.6 * waist - 1.3) * torch.sin(torch.pi * y / 9)
    x = (0.45 + 0.8 * width) * x + (0.15 - 0.5 * slant) * y
    return torch.stack([x, y], dim=2) + 0.28 * torch.randn(count, 100, 2)


def _path(stroke: str, grids: torch.Tensor) -> torch.Tensor:
    """Closely spaced points along the stroke, on each of the grids."""
    if not _STROKE.fullmatch(stroke):
        raise ValueError(
            f"{stroke!r} is not a stroke. Join points of two digits with - "
            "for straight lines, as in '20-80-49', or with ~ for a curve, "
            "as in '70~24~79'. To change from one to the other, put a space "
            "and start a new stroke."
        )
    points = np.array(re.split("[-~]", stroke), dtype=int)
    steps = np.hypot(np.diff(points // 10), np.diff(points % 10))
    reached = np.cumsum([0, *np.maximum(steps, 0.5)])
    along = np.linspace(0, reached[-1], int(4 * reached[-1]))
    corners = np.eye(len(points))
    if "~" in stroke:
        shares = CubicSpline(reached, corners)(along)
    else:
        shares = np.stack([np.interp(along, reached, c) for c in corners], 1)
    return torch.from_numpy(shares).float() @ grids[:, points]


def _inked(paths: torch.Tensor) -> torch.Tensor:
    """Fit each path into 20 x 20, center it, and go over it with a pen."""
    size = (paths.amax(1, True) - paths.amin(1, True)).amax(2, True)
    pen = 1.15 + 0.8 * torch.rand_like(size) ** 2
    scale = 20 / (size + pen)
    # A point weighs as much as the step to it; a lifted pen leaves no ink.
    steps = paths.diff(dim=1).norm(dim=2, keepdim=True).clamp(0.01, 0.5)
    center = (steps * paths[:, 1:]).sum(1, True) / steps.sum(1, True)
    paths = 14 + scale * (paths - center)
    radius = scale * pen / 2

    # Each point adds a narrow bell. Their sum gives a pixel's distance from
    # the path, and takes one matrix product, since a bell is rows x columns.
    offsets = (paths[..., None] - torch.arange(28)) / radius[..., None]
    across, down = (-_CRISPNESS * offsets**2).clamp(min=-40).exp().unbind(2)
    distance = (-(down.mT @ across).log() / _CRISPNESS).relu().sqrt()
    ink = (0.5 + radius * (1 - distance)).clamp(0, 1)
    return (255 * ink).round().to(torch.uint8)

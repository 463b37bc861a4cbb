"""Small operations on grey pictures and masks, for finding a digit."""

import numpy as np
from scipy import ndimage


def lighting(paper: np.ndarray) -> np.ndarray:
    """How well each place is lit, up to 1: ink shows less in a shadow."""
    return (paper + 50) / (paper.max() + 50)


def local_range(grey: np.ndarray, window: int) -> np.ndarray:
    """The largest value round each pixel, less the smallest."""
    return ndimage.morphological_gradient(grey, window)


def ranked(values: np.ndarray, fraction: float) -> float:
    """A quantile, from a few thousand of the values at most."""
    sample = values.ravel()[:: values.size // 8000 | 1]
    return np.sort(sample)[int(fraction * sample.size)]


def rim(values: np.ndarray) -> np.ndarray:
    return np.concatenate([values[0], values[-1], values[:, 0], values[:, -1]])


def box_round(mask: np.ndarray) -> tuple[slice, slice]:
    return ndimage.find_objects(mask.astype(np.uint8))[0]


def widened(box: tuple[slice, slice], by: int) -> tuple[slice, slice]:
    rows, columns = (slice(max(0, s.start - by), s.stop + by) for s in box)
    return rows, columns


def stroke_width(mask: np.ndarray) -> float:
    """A long stroke's area is its width times half of its outline."""
    neighbours = (mask[1:] & mask[:-1]).sum() + (
        mask.T[1:] & mask.T[:-1]
    ).sum()
    stairs = 4 * mask.sum() - 2 * neighbours
    outline = stairs * np.pi / 4  # stairs are longer than the curve
    return 2 * mask.sum() / outline

"""Rub out the printed lines of ruled and squared paper."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import ndimage

from edubook.readers.digits.filters import (
    lighting,
    ranked,
)

_LINE_SLOPES = np.linspace(-0.36, 0.36, 61)  # up to 20 degrees either way
_LINE_SAMPLES = 32
_WIDEST_LINE = 13  # pixels
_FAINTEST_LINE = 3  # grey levels


def without_ruling(grey: np.ndarray) -> tuple[np.ndarray, int]:
    """Lighten away the dark ruled lines of ``grey``, and count them."""
    paper = ndimage.grey_closing(grey, _WIDEST_LINE)
    marks, light = paper - grey, lighting(paper)
    grain = ranked(marks, 0.5)
    marks = np.maximum(marks - grain, 0) / light
    faintest = max(_FAINTEST_LINE, grain)
    across, rows = _lines_across(marks, faintest)
    down, columns = _lines_across(marks.T, faintest)
    if not rows and not columns:
        return grey, 0

    # In a tight crop the bar of a 7 also runs from edge to edge. Unlike
    # ruling, it is as dark as the rest, and the rest reaches an edge too.
    depth = ndimage.grey_closing(grey, 5 * _WIDEST_LINE) - grey
    dark = depth > max(30, 0.55 * depth.max())
    rest = (
        dark
        & (marks > faintest)
        & ~ndimage.maximum_filter(across + down.T > 0, 5)
    )
    only_lines = rows + columns < 4 and rest.sum() < 0.3 * dark.sum()
    strokes = ndimage.maximum_filter(dark, 7)
    for lines, count, others, spared in (
        (across, rows, rest, strokes),
        (down, columns, rest.T, strokes.T),
    ):
        inset = max(1, others.shape[1] // 10)
        cropped = others[:, :inset].any() or others[:, -inset:].any()
        if count < 4 and (cropped or only_lines):
            lines[spared] = 0

    # Where lines cross they are darker; where a stroke crosses, mend it.
    kept = np.maximum(marks - across - down.T, 0)
    kept = np.minimum(marks, ndimage.grey_closing(kept, 11))
    return grey + (marks - kept) * light, rows + columns


def _lines_across(
    marks: np.ndarray, faintest: float
) -> tuple[np.ndarray, int]:
    """Return a picture of the lines from left to right, and their number."""
    height, width = marks.shape
    if marks.max() <= faintest:
        return np.zeros_like(marks), 0
    marks = ndimage.maximum_filter1d(marks, 5, axis=0)  # paper is not flat
    drops = np.outer(_LINE_SLOPES, np.arange(width) - width / 2)
    drops = drops.round().astype(int)

    # Sample every possible line. Points outside the picture sort last.
    xs = np.linspace(0, width - 1, _LINE_SAMPLES).astype(int)
    padded = np.pad(
        marks[:, xs], ((width, width), (0, 0)), constant_values=np.inf
    )
    shifted = sliding_window_view(padded, height, axis=0)
    samples = shifted[drops[:, xs] + width, np.arange(_LINE_SAMPLES)]
    samples = np.sort(samples.transpose(2, 0, 1).copy())
    inside = np.isfinite(samples).sum(axis=2, keepdims=True)

    def darkness(quantile: float) -> np.ndarray:
        rank = (quantile * inside).astype(int)
        found = np.take_along_axis(samples, rank, axis=2)
        return np.where(inside > 0.6 * _LINE_SAMPLES, found, 0)[..., 0]

    # Many lines may stop short, at the paper's edge. A few must run through.
    usual = darkness(0.45)
    for gaps, fewest in (0.3, 6), (0.07, 0):
        weakest = darkness(gaps)
        slopes = (weakest + usual).argmax(axis=1)
        best = np.arange(height), slopes
        found = weakest[best] > np.maximum(faintest, 0.35 * usual[best])
        groups, count = ndimage.label(found)
        if count >= fewest:
            break

    lines = np.zeros_like(marks)
    levels = usual[best]
    if count >= 4:  # a stroke along the ruling keeps its extra darkness
        peaks = ndimage.maximum(levels, groups, np.arange(count) + 1)
        margin = 1.3 * darkness(0.12)[best]  # darker, but all the way
        levels = np.minimum(levels, np.maximum(margin, 1.2 * np.median(peaks)))
    for row in np.flatnonzero(found):
        at = (row + drops[slopes[row]]).clip(0, height - 1), np.arange(width)
        lines[at] = np.maximum(lines[at], 1.25 * levels[row])
    return ndimage.maximum_filter1d(lines, 3, axis=0), count

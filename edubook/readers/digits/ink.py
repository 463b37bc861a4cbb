"""Tell the digit's strokes from paper, shadows and everything else."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from edubook.readers.digits.filters import (
    box_round,
    lighting,
    local_range,
    ranked,
    rim,
    stroke_width,
    widened,
)
from edubook.readers.digits.ruling import without_ruling

_PAPER_WINDOWS = (13, 39, 131)  # pixels: for a pen, a marker and a brush
_FAINTEST_INK = 5  # grey levels
_EIGHT_NEIGHBOURS = np.ones((3, 3), dtype=bool)
NO_DIGIT = (
    "the picture looks blank: no stroke stands out from the paper. Write "
    "one digit with a dark pen, and photograph it from close by."
)


class _Mark(NamedTuple):
    """One connected patch of ink."""

    box: tuple[slice, slice]
    mask: np.ndarray  # of the whole picture
    height: int
    width: int
    stroke: float  # the width of the pen
    darkness: float
    sharpness: float  # the contrast along the softest part of its outline
    contact: int  # how many of its pixels lie on the picture's edge

    @property
    def size(self) -> int:
        return max(self.height, self.width)


def find_strokes(picture: Image.Image) -> tuple[np.ndarray, np.ndarray]:
    """Return how much ink each pixel has, and which pixels are the digit."""
    grey, main = _likeliest_mark(_clearest_channel(picture))

    # Now that the pen is known, look again with a window that suits it.
    paper = ndimage.grey_closing(grey, int(max(13, 5 * main.stroke)) | 1)
    ink, floor = _ink_on_paper(grey, paper)
    pen = ranked(ink[main.mask], 0.75)
    near_ink = ndimage.maximum_filter(ink > 0.6 * pen, 15)
    near_ink[widened(main.box, main.size // 6)] = True
    elsewhere = ink[~near_ink]
    clutter = ranked(elsewhere, 0.99) if elsewhere.size else 0
    faint = np.clip(max(floor, 1.2 * clutter), 0.2 * pen, 0.55 * pen)
    # A stroke ends where it has half the darkness of its own middle.
    middle = ndimage.maximum_filter(ink, int(max(3, 2 * main.stroke)) | 1)
    inked = ink > np.maximum(faint, middle / 2)
    marks = [
        mark
        for mark in _ink_marks(inked, ink, local_range(grey, 5), 60)
        if mark.darkness > 0.35 * pen
    ]
    if not marks:
        raise ValueError(NO_DIGIT)
    main = max(marks, key=lambda mark: (mark.mask & main.mask).sum())
    marks = [mark for mark in marks if mark is not main]
    strokes = _with_near_pieces(main, marks)
    height, width = strokes[box_round(strokes)].shape
    if width > 6 * height:  # a ruled line, or the edge of the sheet
        raise ValueError(NO_DIGIT)
    is_whole = main.height > 0.7 * height
    if is_whole and any(_side_by_side(main, mark, inked) for mark in marks):
        raise ValueError(
            "there seem to be two digits or more, side by side. Crop the "
            "picture so that it holds one digit."
        )
    return np.clip(ink / pen, 0, 1), strokes


def _clearest_channel(picture: Image.Image) -> np.ndarray:
    """Return the picture in grey, or one colour if that shows far more."""
    channels = [
        np.asarray(channel, dtype=np.float32)
        for channel in (picture.convert("L"), *picture.split())
    ]
    detail = [local_range(c, 3).max() for c in channels]
    detail[0] *= 2
    return ndimage.gaussian_filter(channels[np.argmax(detail)], 0.6)


def _ink_on_paper(
    grey: np.ndarray, paper: np.ndarray
) -> tuple[np.ndarray, float]:
    """Return the darkness against nearby paper, and the level of noise."""
    ink = paper - grey
    grain = ranked(ink, 0.4)
    ink = np.maximum(ink - grain, 0) / lighting(paper)
    return ink, max(_FAINTEST_INK, 2 * grain)


def _likeliest_mark(grey: np.ndarray) -> tuple[np.ndarray, _Mark]:
    """Try dark and light ink, and three pens, for the most digit-like mark.

    Also returns the picture as dark on light, without its ruling.
    """
    best_score, best = 0.0, None
    dark, n_lines = without_ruling(grey)
    light, _ = without_ruling(255 - grey)
    # Light ink needs more proof: the paper between marks is light too.
    proof = 200 if n_lines < 4 else 1000
    for side, trust, least in (dark, 1.0, 20), (light, 0.6, proof):
        edges = local_range(side, 5)
        softest = max(3, 1.2 * ranked(edges, 0.3))
        for window, preference in zip(_PAPER_WINDOWS, (1.0, 0.8, 0.65)):
            paper = ndimage.grey_closing(side, window)
            ink, floor = _ink_on_paper(side, paper)
            nearby = ndimage.maximum_filter(ink, 31)
            inked = ink > np.maximum(floor, 0.4 * nearby)
            steps = local_range(paper, 9)
            for mark in _ink_marks(inked, ink, edges, 12):
                is_grain = mark.darkness < 1.5 * floor
                is_shadow = mark.sharpness < softest
                step = ranked(steps[mark.box][mark.mask[mark.box]], 0.4)
                is_edge_of_sheet = step > 0.7 * mark.darkness
                if is_grain or is_shadow or is_edge_of_sheet:
                    continue
                score = trust * preference * _digit_likeness(mark, side)
                # The longer a mark, the more it must stand out.
                if score > max(least, 1.2 * mark.size, best_score):
                    best_score, best = score, (side, mark)
    if best is None:
        raise ValueError(NO_DIGIT)
    return best


def _ink_marks(
    inked: np.ndarray, ink: np.ndarray, edges: np.ndarray, most: int
) -> Iterator[_Mark]:
    """Measure the connected patches that hold the most ink."""
    labels, _ = ndimage.label(inked, _EIGHT_NEIGHBOURS)
    boxes = ndimage.find_objects(labels)
    amounts = np.bincount(labels[inked], ink[inked])[1:]
    outlines = ndimage.maximum_filter(~inked, 3)
    for index in np.argsort(-amounts)[:most]:
        box, mask = boxes[index], labels == index + 1
        patch = mask[box]
        outline = edges[box][patch & outlines[box]]
        yield _Mark(
            box,
            mask,
            height=patch.shape[0],
            width=patch.shape[1],
            stroke=stroke_width(patch),
            darkness=ranked(ink[box][patch], 0.75),
            sharpness=ranked(outline, 0.12),
            contact=rim(mask).sum(),
        )


def _digit_likeness(mark: _Mark, grey: np.ndarray) -> float:
    """Score a mark: a digit is dark, tall, thin and away from the edges."""
    patch = mark.mask[mark.box]
    rows, columns = (slice(n // 3, n - n // 3) for n in grey.shape)
    in_corner = mark.mask[[0, 0, -1, -1], [0, -1, 0, -1]].any()
    is_tight_crop = patch.size > 0.6 * grey.size and (
        mark.mask[rows, columns].any() or not in_corner
    )
    is_table = mark.contact > 0.9 * mark.size
    is_finger = mark.contact > mark.size / 5 and mark.size < 4 * mark.stroke
    if _is_blob(mark) or (is_table or is_finger) and not is_tight_crop:
        return 0

    # The hole in a 0 is a mark too, but it has the colour of the paper.
    around = grey[widened(mark.box, mark.size // 3)]
    paper = min(ranked(rim(around), 0.5), ranked(around, 0.7))
    contrast = paper - ranked(grey[mark.box][patch], 0.25)
    if contrast < _FAINTEST_INK:
        return 0

    places = np.argwhere(patch) + [side.start for side in mark.box]
    off_centre = np.abs(2 * places / grey.shape - 1).max(axis=1).mean()
    off_the_sheet = abs(paper - ranked(grey[rows, columns], 0.5)) > 30
    if off_centre > 0.7 and off_the_sheet and not is_tight_crop:
        return 0
    score = min(contrast, mark.darkness, mark.sharpness)
    score *= min(mark.height, 50 * mark.stroke)
    score *= min(1, mark.size / mark.stroke / 8)
    score *= 1 - 0.9 * off_centre**2
    if mark.contact:
        score *= 0.6 if is_tight_crop and not in_corner else 0.2
    if _is_frame(patch):
        score *= 0.03
    return score


def _is_blob(mark: _Mark) -> bool:
    """Whether a mark is a speck or a whole sheet: stout, and not hollow."""
    patch = mark.mask[mark.box]
    outline = 2 * patch.sum() / mark.stroke
    is_solid = outline < 1.9 * sum(patch.shape) and patch.mean() > 0.45
    stoutness = 4 if min(patch.shape) > 0.7 * mark.size else 3
    return mark.size < 7 or is_solid and mark.size < stoutness * mark.stroke


def _is_frame(patch: np.ndarray) -> bool:
    """Whether ink runs along all four sides of a roughly square box."""
    band = max(2, min(patch.shape) // 20)
    sides = patch[:band], patch[-band:], patch.T[:band], patch.T[-band:]
    return max(patch.shape) < 3 * min(patch.shape) and all(
        side.any(axis=0).mean() > 0.9 for side in sides
    )


def _side_by_side(first: _Mark, second: _Mark, inked: np.ndarray) -> bool:
    """Whether two marks are two digits, and not the halves of a 4 or a 0."""
    rows, columns = box_round(first.mask | second.mask)
    height, width = rows.stop - rows.start, columns.stop - columns.start
    is_wide_crop = first.contact and inked.shape[1] > 1.3 * inked.shape[0]
    cut_off = second.contact and not is_wide_crop
    # One digit is seldom wide, so a wide pair may differ more in height.
    shortest = (0.55 if width > 1.35 * height else 0.68) * height
    alike = (
        min(first.height, second.height) > max(shortest, 10)
        and 0.6 < second.darkness / first.darkness < 1.7
        and 0.6 < second.stroke / first.stroke < 1.7
        and second.height > 3 * second.stroke
        and width > 0.85 * (first.width + second.width)
    )
    if cut_off or not alike:
        return False
    left, right = sorted((first, second), key=lambda mark: mark.box[1].start)
    if min(-_bulge(left), _bulge(right)) > 0.05 * height:  # as ( ) do
        return width > 1.25 * height
    if min(first.height, second.height) > 0.8 * height:  # however close
        return True
    # The pieces of a broken stroke form a chain with small gaps.
    chains, _ = ndimage.label(ndimage.maximum_filter(inked, height // 7 | 1))
    apart = chains[first.mask][0] != chains[second.mask][0]
    return apart or width > 1.15 * height


def _bulge(mark: _Mark) -> float:
    """How far the middle of a mark lies to the right of its two ends."""
    fifths = np.array_split(mark.mask[mark.box], 5)
    top, _, middle, _, bottom = (part.nonzero()[1].mean() for part in fifths)
    return middle - (top + bottom) / 2


def _with_near_pieces(main: _Mark, marks: list[_Mark]) -> np.ndarray:
    """Join the loose bar of a 5, or the pieces of a broken stroke."""
    digit = main.mask
    while marks:
        size = max(digit[box_round(digit)].shape)
        distance = ndimage.distance_transform_edt(~digit)
        near = [_belongs(mark, main, distance, size) for mark in marks]
        if not any(near):
            break
        pieces = [mark.mask for mark, joins in zip(marks, near) if joins]
        digit = np.any([digit, *pieces], axis=0)
        marks = [mark for mark, joins in zip(marks, near) if not joins]
    return digit


def _belongs(
    mark: _Mark, main: _Mark, distance: np.ndarray, size: int
) -> bool:
    """Whether a mark is near enough to the digit so far to be part of it."""
    gaps = distance[mark.mask]
    is_soft = mark.sharpness < 0.3 * main.sharpness
    is_shadow = (
        mark.stroke > 2.5 * main.stroke or is_soft and gaps.min() > 0.06 * size
    )
    if is_shadow or gaps.max() > 3 * size or _is_frame(mark.mask[mark.box]):
        return False
    if mark.contact > mark.size / 3:  # a sliver of table, or of a neighbour
        return main.contact > 0 and gaps.min() < 0.04 * size
    if mark.contact:  # the top of a 5 may touch the edge; so may a neighbour
        crosses_picture = np.equal(mark.mask.shape, (mark.height, mark.width))
        if crosses_picture.any() and not main.contact:
            return False
        shares_columns = main.mask[:, mark.box[1]].any()
        reach = 0.2 if shares_columns and mark.size < 1.6 * size else 0.04
        return gaps.min() < reach * size and mark.size < 2.5 * size
    if mark.size < 2.5 * mark.stroke:  # a dot
        same_pen = mark.stroke > 0.6 * main.stroke
        return gaps.min() < (0.13 if same_pen else 0.04) * size
    return gaps.min() < min(0.35 * size, 1.2 * mark.size)

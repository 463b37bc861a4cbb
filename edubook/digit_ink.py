"""Tell the digit's strokes from paper, shadows and everything else."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from edubook.digit_lines import _without_ruling

_PAPER_WINDOWS = (15, 45, 151)  # pixels: for a pen, a marker and a brush
_FAINTEST_INK = 5  # grey levels
_EIGHT_NEIGHBOURS = np.ones((3, 3), dtype=bool)
_NO_DIGIT = (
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
    contact: int  # how many of its pixels lie on the picture's edge

    @property
    def size(self) -> int:
        return max(self.height, self.width)


def _find_strokes(picture: Image.Image) -> tuple[np.ndarray, np.ndarray]:
    """Return how much ink each pixel has, and which pixels are the digit."""
    grey, main = _likeliest_mark(_clearest_channel(picture))

    # Now that the pen is known, look again with a window that suits it.
    ink, floor = _ink_on_paper(grey, int(max(15, 5 * main.stroke)) | 1)
    pen = np.quantile(ink[main.mask], 0.75)
    elsewhere = ink[~ndimage.maximum_filter(ink > 0.6 * pen, 15)]
    clutter = np.quantile(elsewhere, 0.99) if elsewhere.size else 0
    faint = np.clip(max(floor, 1.2 * clutter), 0.2 * pen, 0.55 * pen)
    # A stroke ends where it has half the darkness of its own middle.
    middle = ndimage.maximum_filter(ink, int(max(3, 2 * main.stroke)) | 1)
    marks = [
        mark
        for mark in _ink_marks(ink > np.maximum(faint, middle / 2), ink, 60)
        if mark.darkness > 0.35 * pen
    ]
    if not marks:
        raise ValueError(_NO_DIGIT)
    main = max(marks, key=lambda mark: (mark.mask & main.mask).sum())
    marks = [mark for mark in marks if mark is not main]
    if any(_side_by_side(main, mark) for mark in marks):
        raise ValueError(
            "there seem to be two digits or more, side by side. Crop the "
            "picture so that it holds one digit."
        )
    return np.clip(ink / pen, 0, 1), _with_near_pieces(main, marks)


def _clearest_channel(picture: Image.Image) -> np.ndarray:
    """Return the picture in grey, or one colour if that shows far more."""
    channels = [
        ndimage.gaussian_filter(np.asarray(channel, dtype=np.float32), 0.7)
        for channel in (picture.convert("L"), *picture.split())
    ]
    detail = [ndimage.morphological_gradient(c, 3).max() for c in channels]
    detail[0] *= 2
    return channels[np.argmax(detail)]


def _ink_on_paper(grey: np.ndarray, window: int) -> tuple[np.ndarray, float]:
    """Return the darkness against nearby paper, and the level of noise."""
    # A closing paints over whatever is narrower than the window.
    paper = ndimage.grey_closing(grey, window)
    ink = paper - grey
    grain = np.quantile(ink, 0.4)
    # Ink in a shadow differs less from its paper, so make up for that.
    light = (paper + 50) / (paper.max() + 50)
    ink = np.maximum(ink - grain, 0) / light
    return ink, max(_FAINTEST_INK, 2 * grain)


def _likeliest_mark(grey: np.ndarray) -> tuple[np.ndarray, _Mark]:
    """Try dark and light ink, and three pens, for the most digit-like mark.

    Also returns the picture as dark on light, without its ruling.
    """
    best_score, best = 0.0, None
    for side, trust in (grey, 1.0), (255 - grey, 0.6):
        side = _without_ruling(side)
        for window, preference in zip(_PAPER_WINDOWS, (1.0, 0.8, 0.65)):
            ink, floor = _ink_on_paper(side, window)
            nearby = ndimage.maximum_filter(ink, 31)
            inked = ink > np.maximum(floor, 0.4 * nearby)
            for mark in _ink_marks(inked, ink, 12):
                if mark.darkness < 1.5 * floor:
                    continue
                score = trust * preference * _digit_likeness(mark, side)
                if score > best_score:
                    best_score, best = score, (side, mark)
    if best is None:
        raise ValueError(_NO_DIGIT)
    return best


def _ink_marks(
    inked: np.ndarray, ink: np.ndarray, most: int
) -> Iterator[_Mark]:
    """Measure the connected patches that hold the most ink."""
    labels, _ = ndimage.label(inked, _EIGHT_NEIGHBOURS)
    boxes = ndimage.find_objects(labels)
    amounts = np.bincount(labels[inked], ink[inked])[1:]
    for index in np.argsort(-amounts)[:most]:
        box, mask = boxes[index], labels == index + 1
        patch = mask[box]
        yield _Mark(
            box,
            mask,
            *patch.shape,
            stroke=_stroke_width(patch),
            darkness=np.quantile(ink[box][patch], 0.75),
            contact=_rim(mask).sum(),
        )


def _rim(values: np.ndarray) -> np.ndarray:
    return np.concatenate([values[0], values[-1], values[:, 0], values[:, -1]])


def _stroke_width(mask: np.ndarray) -> float:
    """A long stroke's area is its width times half of its outline."""
    mask = np.pad(mask, 1)
    steps = np.diff(mask, axis=0).sum() + np.diff(mask, axis=1).sum()
    outline = steps * np.pi / 4  # pixels go round a curve in stairs
    return 2 * mask.sum() / outline


def _digit_likeness(mark: _Mark, grey: np.ndarray) -> float:
    """Score a mark: a digit is dark, tall, thin and away from the edges."""
    patch = mark.mask[mark.box]
    fills_picture = patch.size > 0.6 * grey.size
    is_dot = mark.size < 2.5 * mark.stroke or mark.size < 5
    is_table = mark.contact > 0.9 * mark.size and not fills_picture
    if is_dot or is_table:
        return 0

    # The hole in a 0 is a mark too, but it has the colour of the paper.
    around = grey[_widened(mark.box, mark.size // 3)]
    paper = min(np.median(_rim(around)), np.quantile(around, 0.7))
    contrast = paper - np.quantile(grey[mark.box][patch], 0.25)
    if contrast < _FAINTEST_INK:
        return 0

    off_centre = max(
        abs((side.start + side.stop) / length - 1)
        for side, length in zip(mark.box, grey.shape)
    )
    score = min(contrast, mark.darkness) * mark.height
    score *= min(1, mark.size / mark.stroke / 8)
    score *= 1 - 0.9 * off_centre**2
    if mark.contact:
        score *= 0.2
    if _is_frame(patch):
        score *= 0.03
    return score


def _is_frame(patch: np.ndarray) -> bool:
    """Whether ink runs along all four sides of a roughly square box."""
    band = max(2, min(patch.shape) // 20)
    sides = patch[:band], patch[-band:], patch.T[:band], patch.T[-band:]
    return max(patch.shape) < 3 * min(patch.shape) and all(
        side.any(axis=0).mean() > 0.9 for side in sides
    )


def _widened(box: tuple[slice, slice], by: int) -> tuple[slice, slice]:
    rows, columns = (slice(max(0, s.start - by), s.stop + by) for s in box)
    return rows, columns


def _box_round(mask: np.ndarray) -> tuple[slice, slice]:
    return ndimage.find_objects(mask.astype(np.uint8))[0]


def _side_by_side(first: _Mark, second: _Mark) -> bool:
    """Whether two marks are two digits, and not the halves of a 4 or a 0."""
    rows, columns = _box_round(first.mask | second.mask)
    height, width = rows.stop - rows.start, columns.stop - columns.start
    cut_off = second.contact > 0 and first.contact == 0
    alike = (
        min(first.height, second.height) > max(0.68 * height, 10)
        and 0.6 < second.darkness / first.darkness < 1.7
        and 0.6 < second.stroke / first.stroke < 1.7
        and second.height > 3 * second.stroke
        and width > 0.85 * (first.width + second.width)
    )
    if cut_off or not alike:
        return False
    gap = ndimage.distance_transform_edt(~first.mask)[second.mask].min()
    return gap > 0.18 * height or width > 1.1 * height


def _with_near_pieces(main: _Mark, marks: list[_Mark]) -> np.ndarray:
    """Join the loose bar of a 5, or the pieces of a broken stroke."""
    digit = main.mask
    while marks:
        size = max(digit[_box_round(digit)].shape)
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
    if gaps.max() > 1.2 * size or _is_frame(mark.mask[mark.box]):
        return False
    if mark.contact and not main.contact:
        return mark.contact < mark.size / 2 and gaps.min() < 0.06 * size
    if mark.size < 2.5 * mark.stroke:  # a dot
        return gaps.min() < 0.04 * size
    return gaps.min() < min(0.25 * size, 0.8 * mark.size)

"""Find pictures that are the same, though resized or saved anew."""

from collections.abc import Iterable

import numpy as np
from PIL import Image
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

_SIDES = 16, 4, 4  # brightness, then colour, which JPEG keeps less exactly
_MOST_LEVELS = 10  # of 255, by which any spot of a copy may differ
_MOST_OF_CONTRAST = 0.2  # keeps apart different photos of a plain surface


def group_copies(pictures: Iterable[Image.Image]) -> list[int]:
    """Return a number for each picture, which only its copies share."""
    thumbnails, index = np.unique(
        [_thumbnail(picture) for picture in pictures],
        axis=0,
        return_inverse=True,
    )
    pairs = KDTree(thumbnails).query_pairs(
        _MOST_LEVELS, p=np.inf, output_type="ndarray"
    )
    brightness = thumbnails[:, : _SIDES[0] ** 2].astype(float)
    allowed = _MOST_OF_CONTRAST * brightness.std(axis=1)
    alike = [
        (brightness[a] - brightness[b]).std() < allowed[a] for a, b in pairs
    ]
    links = coo_array(
        (np.ones(sum(alike)), pairs[alike].T), shape=(len(thumbnails),) * 2
    )
    groups = connected_components(links, directed=False)[1]
    return groups[index.ravel()].tolist()


def _thumbnail(picture: Image.Image) -> np.ndarray:
    bands = picture.convert("YCbCr").split()
    return np.concatenate(
        [
            np.asarray(band.resize((side, side), Image.Resampling.BILINEAR))
            for band, side in zip(bands, _SIDES, strict=True)
        ],
        axis=None,
    )

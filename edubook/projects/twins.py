"""Test photos that are nearly the same as a training photo."""

from typing import Any

import numpy as np
from sklearn.metrics.pairwise import cosine_distances

from edubook.plots.arrays import to_numpy

_NEAR = 0.07  # a mirrored, shifted or brightened photo is about 0.035 away
_OF_USUAL = 0.3  # keeps apart simple drawings, which are all near each other


def find_twins(
    features: Any, y: Any, train_rows: list[int], test_rows: list[int]
) -> np.ndarray:
    """Tell for each test photo if its class has a near copy in training.

    ``features`` has a pretrained network's row for each photo. Shots from a
    burst, and mirrored or cropped copies, get almost the same row: far closer
    than the photos of their class usually are.

    Examples
    --------
    >>> features = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 0.1, 0], [1, 1, 1]]
    >>> find_twins(features, [0] * 5, [0, 1, 2], [3, 4]).tolist()
    [True, False]
    """
    features, y = to_numpy(features), to_numpy(y)
    distances = cosine_distances(features[test_rows], features[train_rows])
    distances[y[test_rows, None] != y[train_rows]] = np.nan
    usual = np.nanmedian(distances, axis=1)
    return np.nanmin(distances, axis=1) < np.minimum(_NEAR, _OF_USUAL * usual)

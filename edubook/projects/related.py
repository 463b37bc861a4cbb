"""Rows that belong together, and so flatter a random split."""

from itertools import chain

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.neighbors import NearestNeighbors

from edubook.projects.columns import MAX_CATEGORIES, is_number, never_repeats

Folds = list[tuple[np.ndarray, np.ndarray]]
_FOLDS = 5
_FEWEST_GROUPS = 10
_MOST_NEAR_COPIES = 10
_GAP = 2  # other rows are this many times as far away as a near copy


def related_folds(
    rows: pd.DataFrame, y: pd.Series, regression: bool
) -> dict[str, Folds]:
    """Return folds that keep related rows together, for each likely relation.

    It looks for a column such as a patient's number, whose rows are alike;
    for near copies; and for neighbors in the file with similar targets, as
    days have. If a model scores much worse on these folds than on random
    ones, then it was recognizing rows that it had seen.

    The folds cover the rows of ``y``, in its order, and suit scikit-learn's
    ``cv=``. The index gives the order in the file.

    Examples
    --------
    >>> days = pd.DataFrame({"x": range(100), "y": np.sin(np.arange(100) / 9)})
    >>> folds = related_folds(days, days["y"], regression=True)
    >>> folds["neighboring rows"][0][1].tolist() == list(range(20))
    True
    """
    features = rows.loc[y.index].drop(columns=y.name)
    strata = y * 0 if regression else y
    found = {}
    if (owner := _owner(features, y)) is not None:
        groups = features[owner].factorize(use_na_sentinel=False)[0]
        found[f"rows that share {owner}"] = _deal(groups, strata)
    if (copies := _near_copies(features)) is not None:
        found["near copies"] = _deal(copies, strata)
    if _drifts(features, y):
        places = y.index.to_series().groupby(strata).rank(pct=True)
        found["neighboring rows"] = np.ceil(places.to_numpy() * _FOLDS) - 1
    return {
        name: [
            (np.flatnonzero(fold != n), np.flatnonzero(fold == n))
            for n in range(_FOLDS)
        ]
        for name, fold in found.items()
        if len(set(zip(fold, strata))) == _FOLDS * strata.nunique()
    }


def _deal(groups: np.ndarray, strata: pd.Series) -> np.ndarray:
    """Give each row its group's fold, dealing out each class in turn."""
    of_group = strata.groupby(groups).first()
    return of_group.rank(method="first").to_numpy(int)[groups] % _FOLDS


def _owner(features: pd.DataFrame, y: pd.Series) -> str | None:
    """Name a column whose rows are alike only where its value is the same.

    Ages 16 and 17 are almost as alike as 16 and 16. Patients are not.
    """
    telling = features.loc[:, features.nunique() > 1].iloc[:, :30]
    codes = [c.factorize(sort=is_number(c))[0] for _, c in telling.items()]
    values = np.array([*codes, y.rank()], float)
    likeness = {}
    for place, name in enumerate(telling):
        distinct = codes[place].max() + 1
        if not _FEWEST_GROUPS <= distinct <= len(y) / 1.5:
            continue
        steps = np.diff(values[:, codes[place].argsort(kind="stable")]) ** 2
        same = steps[place] == 0
        within, across = steps[:, same].mean(1), steps[:, ~same].mean(1)
        closer = (across - within) / np.maximum(across, within).clip(1e-9)
        *of_features, of_target = np.delete(closer, place)
        # A category may well settle the target, but a mere number should not.
        of_target = of_target / 2 if distinct > MAX_CATEGORIES else 0
        likeness[str(name)] = max(np.mean(of_features or 0), of_target)
    likely = {name: found for name, found in likeness.items() if found > 0.35}
    return max(likely, key=likely.__getitem__, default=None)


def _near_copies(features: pd.DataFrame) -> np.ndarray | None:
    """Number the small clumps of rows that stand far from all the others."""
    measured = [
        cells.rank(pct=True).fillna(0.5)
        for _, cells in features.items()
        if is_number(cells) and not never_repeats(cells)
    ]
    n = len(features)
    if len(measured) < 3 or n < 2 * _FEWEST_GROUPS:
        return None
    search = NearestNeighbors(n_neighbors=_MOST_NEAR_COPIES)
    far, neighbors = search.fit(np.array(measured).T).kneighbors()
    gaps = far[:, 1:] > _GAP * far[:, :-1]
    row, nth = np.nonzero(gaps[:, ::-1].cumsum(axis=1)[:, ::-1])
    links = coo_array((np.ones(len(row)), (row, neighbors[row, nth])), (n, n))
    count, groups = connected_components(links, directed=False)
    return groups if _FEWEST_GROUPS <= count < 0.8 * n else None


def _drifts(features: pd.DataFrame, y: pd.Series) -> bool:
    """Tell if each target is near the last, and no sorting explains it."""
    ranks = y.sort_index().rank()
    steps = ranks.diff().dropna()
    in_runs = (steps != 0).sum() < y.nunique() < len(y) / 2
    if in_runs or (steps >= 0).all() or (steps <= 0).all():
        return False
    within_groups = (
        ranks - ranks.groupby(cells, dropna=False).transform("mean")
        for _, cells in features.items()
        if cells.nunique() < _FEWEST_GROUPS
    )
    return all(
        (left.diff() ** 2).mean() < left.var()
        for left in chain([ranks], within_groups)
    )

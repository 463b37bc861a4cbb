"""Which rows of a table are copies, and which repeat by chance."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import stats

from edubook.projects.columns import never_repeats, require_columns

_UNLIKELY = 0.05  # fewer twins than this are expected of a distinctive row


def check_rows(table: pd.DataFrame, target: str) -> pd.Series:
    """Mark each row ``new``, ``no label``, ``copy`` or ``chance repeat``.

    A repeat is a copy if its values are too unusual to have come together
    twice, or if the whole table was pasted again. An id or a row number does
    not hide a copy. In a short survey, people give the same answers by
    chance, and a few copies among those cannot be told from them.

    Examples
    --------
    >>> survey = pd.DataFrame({"pet": list("ccddc"), "y": [1, 1, 0, 1, None]})
    >>> check_rows(survey, "y").tolist()
    ['new', 'chance repeat', 'new', 'new', 'no label']
    """
    require_columns(table, [target])
    known = ~(table[target].isna() | table[target].isin([np.inf, -np.inf]))
    if not known.any():
        raise ValueError(f"The target {target!r} is empty in every row.")
    rows = table[known]
    repeated = rows.duplicated().to_numpy()
    ids = [
        name
        for name in rows.columns
        if name != target and never_repeats(rows.loc[~repeated, name])
    ]
    copies = _copies(rows)
    if ids:
        copies[~copies] = _copies(rows[~copies].drop(columns=ids))
    status = np.full(len(table), "no label", dtype=object)
    status[known] = np.select(
        [copies, repeated], ["copy", "chance repeat"], "new"
    )
    return pd.Series(status, index=table.index, name="row")


def _copies(rows: pd.DataFrame) -> np.ndarray:
    codes = np.array(
        [
            cells.factorize(use_na_sentinel=False)[0]
            for _, cells in rows.items()
        ]
    )
    by_row = pd.DataFrame(codes.T).groupby(list(range(len(codes))))
    kind, earlier = by_row.ngroup().to_numpy(), by_row.cumcount().to_numpy()
    sizes = np.bincount(kind)
    if not earlier.any():
        return earlier > 0

    # How many twins each row would have, if its columns were unrelated.
    twins = np.full(len(rows), len(rows) - 1.0)
    for column in _unsettled(codes, len(sizes)):
        twins *= (np.bincount(column)[column] - 1) / max(len(rows) - 1, 1)
    distinctive = twins < _UNLIKELY
    copies = distinctive & (earlier > 0)
    # Related columns make twins likelier, so allow three times the pairs.
    pairs = twins[distinctive].sum() / 2
    if stats.poisson.sf(copies.sum() - 1, 3 * pairs) > 0.01:
        copies[:] = False

    # By chance, many different rows do not all come in twos, or in threes.
    pastes = np.gcd.reduce(sizes)
    if len(sizes) >= 12 and pastes <= 4:
        copies |= earlier >= sizes[kind] // pastes
    return copies


def _unsettled(codes: np.ndarray, different_rows: int) -> Iterator[np.ndarray]:
    """Skip what another column settles, as a town settles its postal code."""
    leaders: list[np.ndarray] = []  # for each row, the first with its value
    for column in sorted(codes, key=np.max, reverse=True):
        if not any((column[first] == column).all() for first in leaders[:20]):
            yield column
            if column.max() < 0.75 * different_rows:  # else it names the row
                leaders.append(np.unique(column, return_index=True)[1][column])

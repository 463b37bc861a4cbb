"""Find rows that sum or average the other rows, and so are not data."""

import re

import numpy as np

from edubook.readers.tables.columns import Column

SUM = re.compile(
    r"\b((sub)?totals?|sum|suma|razem|ogółem|łącznie|סה.{0,2}כ|סך|סכום)\b"
)
MEAN = re.compile(r"\b(average|avg|średnia|ממוצע)\b|^mean\W*$")
# One of these is in every label, and they are quicker to search for.
STEMS = "total sum razem ogół łącz סה סך סכום averag avg średn ממוצע mean"
MAX_LABEL_WORDS = 4


def find_summaries(
    texts: list[Column], numbers: list[np.ndarray]
) -> list[int]:
    """Return the rows that sum or average others, by label and by number."""
    if len(numbers) > 1:  # in a running number, 1 + 2 = 3 means nothing
        numbers = [v for v in numbers if (v[1:] != v[:-1] + 1).any()]
    if not numbers:
        return []
    sums, means = np.zeros((2, len(numbers[0])), bool)
    for column in texts:
        joined = "\n".join(column.kinds.tolist()).lower()
        if any(stem in joined for stem in STEMS.split()):
            sums |= _labelled(column, SUM)
            means |= _labelled(column, MEAN)
    last = [len(sums) - 1] if _ends_with_sums(texts, numbers) else []
    if not (rows := np.flatnonzero(sums | means)).size:
        return last

    found = np.zeros(len(rows), bool)
    is_sum, is_mean, votes = sums[rows], means[rows], []
    for values in numbers:
        of_all, of_part, averaged = _compare(values, rows)
        found |= is_sum & of_all
        if 2 * (is_sum & (of_all | of_part)).sum() >= is_sum.sum():
            found |= is_sum & of_part
        if not np.isnan(values[rows[is_mean]]).all():
            votes.append(averaged[is_mean].all())
    # Being near the mean is common, so every sign must agree.
    if 2 * sum(votes) > len(votes) and all(
        _names_nothing_new(column, rows[is_mean]) for column in texts
    ):
        found |= is_mean
    return sorted({*rows[found].tolist(), *last})


def _ends_with_sums(texts: list[Column], numbers: list[np.ndarray]) -> bool:
    """Tell if the last row holds exact sums, in whatever language."""
    exact = []
    for values in numbers:
        if values[-1] and np.isfinite(values[-1]):
            total = values[:-1].sum(where=np.isfinite(values[:-1]))
            adds_up = np.isclose(total, values[-1], 1e-9, 0)
            exact.append(adds_up and (abs(values) > 0).sum() > 3)
    labels = [column.kinds[column.codes[-1]] for column in texts]
    needed = 0 if labels and not any(labels) else len(exact) / 2
    return sum(exact) > needed


def _labelled(column: Column, label: re.Pattern[str]) -> np.ndarray:
    kinds = [
        cell.count(" ") < MAX_LABEL_WORDS and bool(label.search(cell.lower()))
        for cell in column.kinds
    ]
    return np.array(kinds)[column.codes]


def _names_nothing_new(column: Column, rows: np.ndarray) -> bool:
    """Tell whether each cell is empty, the label, or a repeat from above."""
    new = rows[column.codes[rows] != column.codes[rows - 1]]
    return all(
        MEAN.search(cell.lower()) or not re.search(r"\w", cell)
        for cell in column.kinds[column.codes[new]]
    )


def _compare(
    values: np.ndarray, rows: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Tell which of `rows` hold the grand sum, a part's sum, or a mean."""
    known = np.isfinite(values)
    values = np.where(known, values, 0.0)
    terms = np.stack([values, known, values != 0])
    own, everything = terms[:, rows], terms.sum(1, keepdims=True)
    terms[:, rows] = 0
    running = terms.cumsum(1)
    parts = np.diff(running[:, [*rows, -1]], prepend=0)
    # All other rows, all unlabelled rows, those just above, those just below.
    total, count, nonzero = np.stack(
        np.broadcast_arrays(
            everything - own, running[:, -1:], parts[:, :-1], parts[:, 1:]
        ),
        axis=1,
    )
    value = np.where(known[rows], own[0], np.nan)
    digits = sum(value.round(d) != value for d in range(6))
    rounding = 0.501 * 10.0**-digits
    summed = abs(total - value) <= rounding + 0.01 * abs(value)
    summed &= (nonzero > 1) & (value != 0)
    # Amid the rows, a 3 among ratings of 1 to 5 is no sign of a mean.
    at_an_end = (running[1, rows] == 0) | (running[1, rows] == count[1])
    telling = at_an_end | (4 * rounding < values.std())
    averaged = abs(total / np.maximum(count, 1) - value) <= rounding
    averaged &= (count > 1) & telling
    return summed[:2].any(0), summed[2:].any(0), averaged.any(0)

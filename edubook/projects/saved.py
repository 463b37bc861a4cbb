"""Giving new rows to a saved model, prepared as its training rows were."""

import contextlib
from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from edubook.projects.columns import is_number
from edubook.projects.labels import as_word

MISSING = "(missing)"
Columns = dict[str, dict[str, Any]]


def record_columns(rows: pd.DataFrame) -> Columns:
    """Record what each column may hold, to be saved beside a model.

    A ``number`` has the ``low`` and ``high`` that were seen, and a
    ``category`` has its ``categories``. (A model of texts has the one column
    ``{"kind": "text"}``.)

    Examples
    --------
    >>> record_columns(pd.DataFrame({"pet": ["dog", "cat", None]}))
    {'pet': {'kind': 'category', 'categories': ['cat', 'dog']}}
    """
    columns: Columns = {}
    for name, cells in rows.items():
        if is_number(cells):
            numbers = _numbers(cells)
            low, high = float(numbers.min()), float(numbers.max())
            columns[str(name)] = {"kind": "number", "low": low, "high": high}
        else:
            words = sorted({as_word(v) for v in cells.dropna().unique()})
            columns[str(name)] = {"kind": "category", "categories": words}
    return columns


def prepare_rows(rows: pd.DataFrame, columns: Columns) -> pd.DataFrame:
    """Return the recorded columns, as floats and as known categories.

    ``Male`` is read as ``male``, and ``3.0`` as ``3``, where only one category
    fits. An empty cell stays missing. Any other value, or a column that is
    absent, raises a ValueError that names it.

    Examples
    --------
    >>> columns = record_columns(pd.DataFrame({"pet": ["dog", "cat"]}))
    >>> prepare_rows(pd.DataFrame({"pet": ["Dog "]}), columns)["pet"].tolist()
    ['dog']
    """
    if absent := [name for name in columns if name not in rows]:
        raise ValueError(
            f"The model needs the columns {absent}, but these rows have "
            f"{list(rows)}."
        )
    prepared = {}
    for name, column in columns.items():
        cells = rows[name]
        if column["kind"] == "number":
            prepared[name] = _numbers(cells)
        elif column["kind"] == "category":
            prepared[name] = _categories(cells, column["categories"])
        elif _is_blank(cells).any():
            raise ValueError(f"A text in {name!r} is empty. Write something.")
        else:
            prepared[name] = cells.astype(object).map(as_word).astype(object)
    return pd.DataFrame(prepared)


def predict_rows(saved: dict[str, Any], rows: pd.DataFrame) -> pd.DataFrame:
    """Predict for raw rows, with a model from ``your_table`` or ``your_text``.

    Parameters
    ----------
    saved
        What ``joblib.load`` reads from ``model.joblib``: the scikit-learn
        ``model``, its ``target``'s name, its ``columns`` (see
        :func:`record_columns`), its ``classes`` (empty for a number), and
        perhaps ``thresholds``, one for each class. The answer is the class
        whose probability most exceeds its threshold.
    rows
        New rows, which :func:`prepare_rows` checks. Other columns are ignored.

    Returns
    -------
    pandas.DataFrame
        The column ``prediction``, and for classes their probabilities, in
        columns such as ``P(yes)``.

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> X = pd.DataFrame({"hours": [1.0, 2.0, 8.0, 9.0]})
    >>> saved = {
    ...     "model": LogisticRegression().fit(X, [0, 0, 1, 1]),
    ...     "columns": record_columns(X),
    ...     "classes": ["fail", "pass"],
    ... }
    >>> predict_rows(saved, pd.DataFrame({"hours": ["7"]}))["prediction"][0]
    'pass'
    """
    if len(rows) == 0:
        raise ValueError("There are no rows to predict for.")
    columns, classes = saved["columns"], saved["classes"]
    prepared = prepare_rows(rows, columns)
    texts = [name for name in columns if columns[name]["kind"] == "text"]
    X = prepared[texts[0]] if texts else prepared
    if not classes:
        numbers = saved["model"].predict(X)
        return pd.DataFrame({"prediction": numbers}, index=rows.index)
    probabilities = saved["model"].predict_proba(X)
    chosen = (probabilities - saved.get("thresholds", 0)).argmax(axis=1)
    headings = [f"P({name})" for name in classes]
    answers = pd.DataFrame(probabilities, rows.index, headings)
    answers.insert(0, "prediction", [classes[number] for number in chosen])
    return answers


def _is_blank(cells: pd.Series) -> pd.Series:
    return cells.isna() | (cells.astype(str).str.strip() == "")


def _numbers(cells: pd.Series) -> pd.Series:
    if not is_number(cells):
        numbers = pd.to_numeric(cells.astype(str), errors="coerce")
        wrong = cells[numbers.isna() & ~_is_blank(cells)]
        if len(wrong):
            raise ValueError(
                f"{cells.name!r} takes plain numbers, not "
                f"{as_word(wrong.iloc[0])!r}."
            )
        cells = numbers
    floats = cells.astype(float)
    return floats.where(np.isfinite(floats))


def _categories(cells: pd.Series, known: list[str]) -> pd.Series:
    words = cells.astype(object).map(as_word).mask(_is_blank(cells))
    spellings = defaultdict(list)
    for word in known:
        spellings[_loosely(word)].append(word)
    meaning = dict(zip(known, known))
    for word in sorted(set(words.dropna()) - meaning.keys()):
        fitting = spellings[_loosely(word)]
        if len(fitting) != 1:
            more = f" and {len(known) - 20} more" if len(known) > 20 else ""
            raise ValueError(
                f"The model does not know {word!r} in {cells.name!r}. Use "
                f"one of {known[:20]}{more}, or leave the cell empty."
            )
        meaning[word] = fitting[0]
    chosen = [meaning.get(word, MISSING) for word in words]
    return pd.Series(chosen, cells.index, dtype=object)


def _loosely(word: str) -> str:
    with contextlib.suppress(ValueError):
        return str(float(word))
    return word.strip().casefold()

"""What each column of a table holds, and which ones a model will use."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

MAX_CATEGORIES = 50
_DATE = r"\d{1,4}[-/. ]\w{1,9}[-/. ]\d{2,4}(?:[ T]\d.*)?|\d\d?:\d\d(?::\d\d)?"
_NUMBER = r"[-+]?\d[\d.,]*"


def require_columns(table: pd.DataFrame, names: Iterable[str]) -> None:
    """Raise a ValueError that lists a table's columns, if a name is not one.

    Examples
    --------
    >>> require_columns(pd.DataFrame({"age": [17]}), ["Age"])
    Traceback (most recent call last):
    ValueError: No column is named 'Age'. Choose from ['age'].
    """
    if unknown := [repr(name) for name in names if name not in table]:
        raise ValueError(
            f"No column is named {' or '.join(unknown)}. "
            f"Choose from {list(table)}."
        )


def describe_columns(table: pd.DataFrame) -> pd.DataFrame:
    """Give each column's kind, its missing and distinct values, and a note.

    A model can use the kinds ``number`` and ``category`` as they are. For any
    other kind, the note says why not, and what would convert the column.

    Examples
    --------
    >>> cars = pd.DataFrame({"power": [f"{n} bhp" for n in range(60, 80)]})
    >>> describe_columns(cars).loc["power", "kind"]
    'with unit'
    """
    described = []
    for _, cells in table.items():
        gaps = cells.isna().sum()
        described.append([*_kind(cells.dropna(), gaps), gaps, cells.nunique()])
    headings = ["kind", "note", "missing", "distinct"]
    kinds = pd.DataFrame(described, table.columns, headings)
    return kinds[["kind", "missing", "distinct", "note"]]


def choose_columns(
    kinds: pd.DataFrame, target: str, keep: Sequence[str], drop: Sequence[str]
) -> tuple[list[str], dict[str, str]]:
    """Return the features, and the reason for leaving out each other column.

    ``kinds`` comes from :func:`describe_columns`. Numbers and categories are
    used, unless they are in ``drop``. Other kinds are used only if they are
    in ``keep``, and then as categories.

    Examples
    --------
    >>> table = pd.DataFrame({"a": [1, 2], "b": [3, 4], "y": [0, 1]})
    >>> choose_columns(describe_columns(table), "y", keep=[], drop=["b"])
    (['a'], {'b': 'is listed in drop'})
    """
    if isinstance(keep, str) or isinstance(drop, str):
        raise ValueError('keep and drop are lists. Write drop = ["name"].')
    require_columns(kinds.T, [*keep, *drop])
    if clash := [name for name in keep if name in (target, *drop)]:
        raise ValueError(
            f"Take {clash} out of keep: the target, or a column in drop, "
            "cannot be a feature."
        )
    features, left_out = [], {}
    for name, kind, note in zip(kinds.index, kinds["kind"], kinds["note"]):
        if name == target:
            continue
        if name in drop:
            left_out[name] = "is listed in drop"
        elif name in keep or kind in ("number", "category"):
            features.append(name)
        else:
            left_out[name] = note
    if not features:
        raise ValueError(
            f"No column is left to predict from: {left_out}. Convert one, "
            "or change keep and drop."
        )
    return features, left_out


def is_number(cells: pd.Series) -> bool:
    return cells.dtype.kind in "iuf"


def never_repeats(cells: pd.Series) -> bool:
    """Tell if a column could be an id: no value twice, and no fractions."""
    values = cells.dropna()
    whole = not is_number(values) or (values == np.round(values)).all()
    return bool(whole and values.is_unique and len(values) > len(cells) / 2)


def _kind(values: pd.Series, gaps: int) -> tuple[str, str]:
    distinct = values.nunique()
    if distinct == 1 and gaps:  # a box that is ticked, or left empty
        return "number" if is_number(values) else "category", ""
    if distinct < 2:
        kind = "constant" if distinct else "empty"
        return kind, "has one value only" if distinct else "is empty"
    if is_number(values):
        return "number", "may be an id" if never_repeats(values) else ""
    words = pd.Series(values.unique(), dtype=object).map(str).astype(object)
    example = words[0][:24]

    def mostly(pattern: str) -> bool:
        return distinct > 10 and words.str.fullmatch(pattern).mean() >= 0.9

    if values.dtype.kind in "mM" or mostly(_DATE):
        return "date", (
            "holds dates or times; make numbers of them, such as the year, "
            "with pd.to_datetime and .dt.year, as in the chapter pandas_tables"
        )
    units = words.str.replace(rf"^{_NUMBER}\s*", "", regex=True).nunique()
    if mostly(rf"{_NUMBER}\s*[^\d\s.,-]\S*") and units <= 4:
        return "with unit", (
            f"holds numbers with a unit, such as {example}; take the number "
            "out with .str.extract, as in the chapter pandas_tables"
        )
    if distinct <= min(MAX_CATEGORIES, len(values) / 2):
        folded = words.str.strip().str.casefold()
        alike = words[folded.duplicated(keep=False)].head(4)
        note = f"spelled in two ways? {', '.join(alike)}"
        return "category", note if len(alike) else ""
    if mostly(rf"{_NUMBER}\s*[^\d\s.,-].*"):
        return "mixed", (
            f"mixes numbers and text, as in {example}; take one number out "
            "with .str.extract, as in the chapter pandas_tables"
        )
    if words.str.count(r"\S+").mean() >= 3:
        return "free text", (
            "is free text; count its words, as the chapter your_text does"
        )
    return "names", (
        f"holds {distinct} different names or codes; merge them into a few "
        "groups, or add it to keep"
    )

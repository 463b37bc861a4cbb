"""Labels and categories as words, and classes as numbers."""

import pandas as pd

_FEWEST_ROWS = 5  # one to test on, and enough left to cross-validate
_MOST_CLASSES = 50


def number_classes(labels: pd.Series) -> tuple[pd.Series, list[str]]:
    """Number the classes from 0, and return those numbers and their names.

    A class with fewer than five rows cannot be both learned and tested, so
    its rows are missing from the result. A ValueError says if that leaves
    too little.

    Examples
    --------
    >>> y, classes = number_classes(pd.Series(["no", "yes"] * 5 + ["maybe"]))
    >>> classes, len(y), y.head(3).tolist()
    (['no', 'yes'], 10, [0, 1, 0])
    """
    counts = labels.value_counts().sort_index()
    _require_one_spelling(counts.index.map(as_word), labels.name)
    common = counts[counts >= _FEWEST_ROWS]
    if not 2 <= len(common) <= _MOST_CLASSES or (
        common.sum() < 0.8 * counts.sum()
    ):
        found = counts.sort_values(ascending=False, kind="stable").head(5)
        examples = [f"{as_word(v)[:24]} ({n})" for v, n in found.items()]
        raise ValueError(
            f"We need 2 to {_MOST_CLASSES} classes with at least "
            f"{_FEWEST_ROWS} rows each, but {labels.name!r} has {len(counts)} "
            f"different values in {counts.sum()} rows: {', '.join(examples)}. "
            "Add rows, merge classes, or choose another target. (your_table "
            "also predicts amounts, from a column of plain numbers.)"
        )
    numbers = common.index.get_indexer(pd.Index(labels))
    y = pd.Series(numbers, labels.index, name=labels.name)
    return y[y >= 0], [as_word(value) for value in common.index]


def _require_one_spelling(classes: pd.Index, name: object) -> None:
    """Refuse Yes beside yes, but not the genotype Aa beside aa."""
    for word in classes:
        twins = {word.upper(), word.capitalize(), word.title()} - {word}
        twin = next((other for other in twins if other in classes), None)
        if twin and len(set(word.lower())) > 1:
            raise ValueError(
                f"{name!r} holds both {word!r} and {twin!r}. If they are one "
                f"class, add after read_table: table[{name!r}] = "
                f"table[{name!r}].str.lower(). If not, rename one of them."
            )


def as_word(value: object) -> str:
    """Write a cell as it was typed: 3 and not 3.0, a date with no midnight."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, pd.Timestamp):
        return str(value).removesuffix(" 00:00:00")
    return str(value)

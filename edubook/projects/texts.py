"""Which rows of a table of texts are empty, or repeat an earlier text."""

import re
import unicodedata

import numpy as np
import pandas as pd

from edubook.projects.columns import require_columns
from edubook.projects.labels import as_word


def check_texts(
    table: pd.DataFrame, text_column: str, target: str
) -> pd.Series:
    """Mark each row ``new``, ``no text``, ``no label`` or ``repeat``.

    A repeat has the letters and digits of an earlier labelled text, whatever
    its capitals, spaces, punctuation and label.

    Examples
    --------
    >>> table = pd.DataFrame({"t": ["Great!", "great", " "], "y": [1, 1, 0]})
    >>> check_texts(table, "t", "y").tolist()
    ['new', 'repeat', 'no text']
    """
    require_columns(table, [text_column, target])
    if text_column == target:
        raise ValueError("The texts and the target must be two columns.")
    cells = table[text_column]
    keys = cells.astype(object).map(_essence).where(cells.notna(), "")
    no_text, no_label = keys == "", table[target].isna()
    if not pd.api.types.is_string_dtype(cells.dropna()) or no_text.all():
        raise ValueError(
            f"{text_column!r} does not hold texts. Choose from {list(table)}, "
            f"or add text=[{text_column!r}] to read_table."
        )
    repeat = keys.mask(no_label).duplicated()
    status = np.select(
        [no_text, no_label, repeat], ["no text", "no label", "repeat"], "new"
    )
    return pd.Series(status, table.index, dtype=object, name="row")


def _essence(cell: object) -> str:
    text = unicodedata.normalize("NFKC", as_word(cell)).casefold()
    return re.sub(r"\W", "", text) or "".join(text.split())

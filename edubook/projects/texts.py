"""Which rows of a table of texts are empty, or repeat an earlier text."""

import unicodedata
from collections import Counter, defaultdict

import numpy as np
import pandas as pd

from edubook.projects.columns import require_columns
from edubook.projects.labels import as_word

_ALIKE = 0.75  # the share of their words that near repeats have in common
_NO_PUNCTUATION = {
    code: " "
    for code in range(0x10000)
    if unicodedata.category(chr(code)).startswith(("P", "Cf"))
}


def check_texts(
    table: pd.DataFrame, text_column: str, target: str
) -> pd.Series:
    """Mark each row ``new``, ``no text``, ``no label`` or ``repeat``.

    A repeat has the characters of an earlier labelled text, whatever
    its capitals, spaces, punctuation and label. Or it has that text's label
    and nearly all of its words, as a forwarded message does.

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
    words = cells.astype(object).map(_words)
    keys = words.map("".join).where(cells.notna(), "")
    no_text, no_label = keys == "", table[target].isna()
    if not pd.api.types.is_string_dtype(cells.dropna()) or no_text.all():
        raise ValueError(
            f"{text_column!r} does not hold texts. Choose from {list(table)}, "
            f"or add text=[{text_column!r}] to read_table."
        )
    repeat = keys.mask(no_label).duplicated().to_numpy(copy=True)
    new = ~(no_text | no_label | repeat).to_numpy()
    repeat[new] = _nearly_repeated(words[new], table[target][new])
    status = np.select(
        [no_text, no_label, repeat], ["no text", "no label", "repeat"], "new"
    )
    return pd.Series(status, table.index, dtype=object, name="row")


def _nearly_repeated(words: pd.Series, labels: pd.Series) -> list[bool]:
    """Compare each text with the last few that have one of its rare words."""
    bags = list(map(set, words))
    counts = Counter(word for bag in bags for word in bag)
    earlier: dict[tuple[object, str], list[set[str]]] = defaultdict(list)
    repeated = []
    for bag, label in zip(bags, labels):
        shared = sorted((counts[w], w) for w in bag if counts[w] > 1)
        shelves = [earlier[label, word] for _, word in shared[:3]]
        repeated.append(
            any(
                len(bag & other) > _ALIKE * len(bag | other) > 3
                for shelf in shelves
                for other in shelf[-5:]
            )
        )
        for shelf in shelves:
            shelf.append(bag)
    return repeated


def _words(cell: object) -> list[str]:
    """Drop capitals and punctuation, unless there is nothing else."""
    text = unicodedata.normalize("NFKC", as_word(cell)).casefold()
    return text.translate(_NO_PUNCTUATION).split() or text.split()

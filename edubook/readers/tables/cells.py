"""A file's cells before they have types, and the spellings of a gap."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

GAPS = frozenset(
    ["", "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null"]
    + ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"]
    + ["#SPILL!", "#CALC!", "#ERROR!"]
    + ["#N/D", "#N/D!", "#DZIEL/0!", "#ARG!", "#ADR!", "#NAZWA?", "#LICZBA!"]
)
# Gaps only among numbers, dates or booleans: beside "+", "-" is a class.
PUNCTUATION = frozenset(
    sign * count for sign in "-–—−־.,?*_/\\:;!#'…" for count in (1, 2, 3)
)
# Direction marks, zero-width spaces and the byte-order mark.
INVISIBLE = re.compile(
    "[\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)


class Cells(NamedTuple):
    """Each column is plain numbers already, or objects still to be typed."""

    names: list[str]
    columns: list[np.ndarray]
    place: Callable[[int], str]  # from a row's index to "line 7"
    by_commas: bool = False


def tidy(cells: list[str]) -> list[str]:
    """Drop what the eye cannot see, so that equal-looking cells are equal."""
    joined = "\0".join(cells)
    if not joined.isascii():
        visible = INVISIBLE.sub("", joined).replace("\u00a0", " ")
        visible = unicodedata.normalize("NFC", visible)
        cells = cells if visible == joined else visible.split("\0")
    return list(map(str.strip, cells))


def is_gap(cell: str) -> bool:
    return cell in GAPS or cell in PUNCTUATION

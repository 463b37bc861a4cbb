"""Give a column its type: number, date, boolean or text."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from edubook.readers.tables.cells import GAPS, PUNCTUATION, tidy
from edubook.readers.tables.errors import Doubts
from edubook.readers.tables.numbers import (
    Numeral,
    read_numeral,
    shapes_of,
    to_numbers,
    usual_mark,
)

ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d(\.\d{1,6})?)?)?")
IDENTIFIER = re.compile(r"0\d+|\d{16,}")  # a number would lose some digits
DEBT = re.compile(r"\([\d., ]+\)|[\d., ]+-")


class Column:
    """A column as its different cells, so that each is looked at once."""

    def __init__(self, name: str, cells: np.ndarray) -> None:
        self.name = name
        if len(set(cells[::500])) == len(cells[::500]) > 200:  # few repeats
            self.codes, kinds = np.arange(len(cells)), cells
        else:
            self.codes, kinds = pd.factorize(cells)
        self.stored = {}  # a workbook's numbers, which need no reading
        if pd.api.types.infer_dtype(kinds) != "string":
            self.stored = {
                i: c for i, c in enumerate(kinds) if not isinstance(c, str)
            }
            kinds = np.array(list(map(str, kinds)), object)
        self.kinds = np.array(tidy(kinds.tolist()), object)

    def among(self, cells: Collection[str]) -> np.ndarray:
        found = map(cells.__contains__, self.kinds.tolist())
        return np.fromiter(found, bool, len(self.kinds))

    def first_row(self, cell: str) -> int:
        return int(np.argmax((self.kinds == cell)[self.codes]))

    def as_text(self, gaps: Collection[str]) -> Any:
        text = np.where(self.among(gaps), np.nan, self.kinds)
        return pd.Series(text).array.take(self.codes)

    def typed(
        self,
        missing: set[str],
        decimal: str | None,
        by_commas: bool,
        doubts: Doubts,
    ) -> Any:
        """Return the values, and add whatever is unclear to `doubts`."""
        gaps, signs = GAPS | missing, GAPS | missing | PUNCTUATION
        step = len(self.kinds) // 200 + 1  # a few cells show a column of text
        spread = [cell for cell in self.kinds[::step] if cell not in signs]
        numeric = sum(map(bool, map(read_numeral, spread))) > len(spread) / 10
        if not spread:
            empty = np.full(len(self.codes), np.nan)
            return empty if self.among(gaps).all() else self.as_text(gaps)
        if _are_identifiers(spread):
            values = None
        elif numeric:
            values = self._as_numbers(signs, decimal, by_commas, doubts)
        elif re.fullmatch(r"true|false|\d+[-./ ]\w.*", spread[0], re.I):
            values = self._as_flags_or_dates(~self.among(signs))
        else:
            values = None
        return self.as_text(gaps) if values is None else values[self.codes]

    def _as_flags_or_dates(self, filled: np.ndarray) -> Any:
        cells = self.kinds[filled]
        if all(cell.lower() in ("true", "false") for cell in cells):
            true = np.array([cell.lower() == "true" for cell in self.kinds])
            return (
                true if filled.all() else pd.arrays.BooleanArray(true, ~filled)
            )
        if (found := _as_dates(cells)) is None:
            return None
        dates = np.full(len(filled), "NaT", found.dtype)
        dates[filled] = found
        return dates

    def _as_numbers(
        self,
        gaps: Collection[str],
        decimal: str | None,
        by_commas: bool,
        doubts: Doubts,
    ) -> np.ndarray | None:
        filled, cells = ~self.among(gaps), self.kinds.copy()
        stored = [i for i in self.stored if filled[i]]
        cells[stored] = "1"
        cells = cells[filled]
        shapes = shapes_of(cells.tolist())
        examples = dict(zip(shapes[::-1], self.kinds[filled][::-1].tolist()))
        if _are_identifiers(examples):
            return None
        numerals = {s: n for s in examples if (n := read_numeral(s))}
        if len(numerals) < len(examples):
            others = filled.copy()
            others[filled] = [shape not in numerals for shape in shapes]
            cells, filled = cells[~others[filled]], filled & ~others
            if not self._doubt_words(others, filled, doubts):
                return None
        written = {examples[s]: numerals[s] for s in reversed(numerals)}
        mark = self._choose_mark(written, decimal, by_commas, doubts)
        if mark is None:
            return None
        units = {numeral.unit for numeral in numerals.values()}
        found = to_numbers(cells.tolist(), mark, units)
        exact = all(type(self.stored[i]) is int for i in stored)
        whole = filled.all() and exact and found.dtype.kind == "i"
        values = np.full(len(filled), np.nan)
        values[filled] = found
        values[stored] = [self.stored[i] for i in stored]
        whole = whole and abs(values).max() < 2**53
        return values.astype(np.int64) if whole else values

    def _doubt_words(
        self, others: np.ndarray, numbers: np.ndarray, doubts: Doubts
    ) -> bool:
        """Report the cells that are no numbers, unless the column is text."""
        words = list(dict.fromkeys(self.kinds[others].tolist()))
        counts = np.bincount(self.codes)
        row = self.first_row(words[0])
        if all(map(DEBT.fullmatch, words)):
            fix = "Write a negative number as -5"
            doubts.add_fault(self.name, row, words[:1], fix)
        elif self.name in words:
            fix = "Delete the repeated header"
            doubts.add_fault(
                self.name, self.first_row(self.name), [self.name], fix
            )
        elif _are_classes(words, counts[others].sum(), counts[numbers]):
            return False
        else:
            doubts.words[self.name] = row, words
        return bool(numbers.any())

    def _choose_mark(
        self,
        numerals: dict[str, Numeral],
        decimal: str | None,
        by_commas: bool,
        doubts: Doubts,
    ) -> str | None:
        """Let the cells decide, then `decimal`. None if the cells clash."""
        marks = {n.marks: c for c, n in numerals.items() if len(n.marks) == 1}
        units = {
            "₪" if "ש" in n.unit else n.unit: c for c, n in numerals.items()
        }
        if "%" not in units:  # a bare 5 beside $5 is clear; beside 5% it isn't
            units.pop("", None)
        for found, what in (marks, "decimal mark"), (units, "unit"):
            if len(found) > 1:
                cells = list(found.values())[:2]
                row = max(map(self.first_row, cells))
                fix = f"Use one {what} in a column"
                doubts.add_fault(self.name, row, cells, fix)
                return None
        if marks or decimal:
            return next(iter(marks), decimal)
        for cell, numeral in numerals.items():
            unit = numeral.unit or next(iter(units), "")
            if numeral.doubtful and not usual_mark(cell, unit, by_commas):
                doubts.marks[self.name] = self.first_row(cell), cell
                break
        return "."


def _are_identifiers(cells: Collection[str]) -> bool:
    plain = sum(map(str.isdigit, cells)) > len(cells) / 2
    return plain and any(map(IDENTIFIER.fullmatch, cells))


def _are_classes(words: list[str], rows: int, numbers: np.ndarray) -> bool:
    """Tell text that includes numbers from numbers with a few stray words.

    The words fill `rows` rows; `numbers` counts the rows of each number.
    """
    if len(words) > 20:
        return True
    codes = [word for word in words if not re.fullmatch(r"\D{3,}", word)]
    sizes = all(re.search(r"\d", word) for word in words)  # 1, 2 and "3+"
    coded = rows > 1 and (sizes or len(codes) >= 4)  # 17, "A" and "B4"
    mixed = len(numbers) < 5 * len(words)
    return len(codes) > 10 or (mixed and (coded or rows >= numbers.sum()))


def _as_dates(cells: np.ndarray) -> np.ndarray | None:
    """Return the cells as dates, if all are dates with only one reading."""
    if ISO_DATE.fullmatch(cells[0]):
        with suppress(ValueError):
            if all(map(ISO_DATE.fullmatch, set(shapes_of(cells.tolist())))):
                return cells.astype("datetime64[us]")
    elif parts := re.fullmatch(r"\d+([-./ ])\w+\1\d+", cells[0]):
        readings = []
        for order in ("%d %m %Y", "%m %d %Y", "%Y %m %d", "%d %b %Y"):
            with suppress(ValueError):
                form = order.replace(" ", parts[1])
                dates = pd.to_datetime(cells, format=form)
                readings.append(dates.to_numpy("datetime64[us]"))
        if len(readings) == 1:
            return readings[0]
    return None

"""Give each column of a table its type: number, date, boolean or text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from edubook.readers.tables.numbers import (
    _INVISIBLE_MARKS,
    _NumberColumn,
    _proven_marks,
    _read_numeral,
)

_MISSING_CELLS = frozenset(
    ["", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"]
)
_MISSING_NUMBERS = _MISSING_CELLS | {"?"}
_CELL_SPELLING = str.maketrans("\u00a0", " ", _INVISIBLE_MARKS)
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d(\.\d{1,6})?)?)?")
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"000000000")


def _tidy_cell(cell: str) -> str:
    """Drop what the eye cannot see, so that equal-looking cells are equal."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.translate(_CELL_SPELLING))
    return cell.strip()


def _cell_batches(cells: np.ndarray) -> Iterator[list[str]]:
    for start in range(0, len(cells), 10_000):
        yield cells[start : start + 10_000].tolist()


def _tidy_cells(cells: np.ndarray) -> np.ndarray:
    """Tidy a column, and look at single cells only if some need it."""
    with suppress(TypeError):  # a workbook's numbers cannot be joined
        for batch in _cell_batches(cells):
            joined = "".join(batch)
            if list(map(str.strip, batch)) != batch or not (
                joined.isascii()
                or unicodedata.is_normalized("NFC", joined)
                and not any(chr(code) in joined for code in _CELL_SPELLING)
            ):
                break
        else:
            return cells
    tidy = [_tidy_cell(c) if isinstance(c, str) else c for c in cells]
    return np.array(tidy, dtype=object)


def _are_flags(cells: Collection[object]) -> bool:
    words = (str(cell).lower() in ("true", "false") for cell in cells)
    return len(cells) > 0 and all(words)


def _are_identifiers(cells: list[object]) -> bool:
    """Tell whether numbers would lose the zeros of 007, or late digits."""
    texts = [cell for cell in cells if isinstance(cell, str)]
    digits = [text for text in texts if text.isdigit()]
    return len(digits) > len(texts) / 2 and any(
        (text[0] == "0" and len(text) > 1) or len(text) > 15 for text in digits
    )


def _as_numbers(name: str, cells: list[object]) -> _NumberColumn | None:
    """Return a column of numbers; None for text; refuse a stray word."""
    counts = Counter(c for c in cells if c not in _MISSING_NUMBERS)
    if _are_identifiers(list(counts)):
        return None
    numerals = {cell: n for cell in counts if (n := _read_numeral(cell))}
    column = _NumberColumn(name, cells, numerals)
    words = [cell for cell in counts if cell not in numerals]
    if not words:
        column.check_units()
        return column
    # Sizes such as 1, 2 and "3+", or codes such as 17 and "B4", are text.
    word_count = sum(counts[word] for word in words)
    rare = word_count == 1 or len(numerals) >= 5 * len(words)
    debts = all(re.fullmatch(r"\(.*\d.*\)|.*\d-", str(w)) for w in words)
    if debts or (rare and word_count < counts.total() / 2):
        raise column.refuse(
            words[0],
            "among numbers. Write a plain number there or empty the cell; "
            f"if the column is text, pass text=[{name!r}].",
        )
    return None


def _as_dates(cells: np.ndarray) -> np.ndarray | None:
    """Return the cells as dates, if all are dates with only one reading."""
    first = str(cells[0])
    if _ISO_DATE.fullmatch(first):
        with suppress(ValueError, TypeError):
            shapes = set()
            for batch in _cell_batches(cells):
                joined = "\0".join(batch).encode().translate(_DIGITS_TO_ZERO)
                shape = joined[: len(batch[0])]
                alike = joined == b"\0".join([shape] * len(batch))
                shapes.update([shape] if alike else joined.split(b"\0"))
            if all(_ISO_DATE.fullmatch(shape.decode()) for shape in shapes):
                return cells.astype("datetime64[us]")
    elif parts := re.fullmatch(r"\d+([-./])\d\d?\1\d+", first):
        readings = []
        for order in ("%d %m %Y", "%m %d %Y", "%Y %m %d"):
            with suppress(ValueError, TypeError):
                form = order.replace(" ", parts[1])
                dates = pd.to_datetime(cells, format=form)
                readings.append(dates.to_numpy("datetime64[us]"))
        if len(readings) == 1:
            return readings[0]
    return None


def _kinds_of_cell(column: pd.Series) -> tuple[np.ndarray | None, np.ndarray]:
    """Return each row's kind and the kinds; or None and the cells."""
    if column.dtype == "category":
        return column.cat.codes.to_numpy(), column.cat.categories.to_numpy(
            object
        )
    cells = column.to_numpy()
    sample = cells[:: len(cells) // 2000 + 1]
    if len(set(sample)) < 0.95 * len(sample):
        return pd.factorize(cells, use_na_sentinel=False)
    return None, cells


def _type_cells(
    name: str, column: pd.Series, as_text: bool
) -> pd.Series | _NumberColumn:
    """Type one column. Where cells repeat, each kind is looked at once."""
    codes, kinds = _kinds_of_cell(column)

    def in_rows(values: Any) -> Any:
        return values if codes is None else values[codes]

    cells = _tidy_cells(kinds)
    missing = np.zeros(len(cells), bool)
    if not all(map(_MISSING_CELLS.isdisjoint, _cell_batches(cells))):
        missing |= pd.Index(cells, dtype=object).isin(_MISSING_CELLS)
    filled = cells[~missing] if missing.any() else cells
    # A spread of cells spares long columns of text the tests for numbers.
    spread = filled[:: len(filled) // 50 + 1].tolist()

    if as_text:
        missing = cells == ""
    elif _are_flags(filled):
        true = np.array([cell.lower() == "true" for cell in cells])
        flags = in_rows(pd.arrays.BooleanArray(true, missing))
        return pd.Series(flags, dtype="boolean" if missing.any() else bool)
    elif spread and (found := _as_dates(filled)) is not None:
        dates = np.full(len(cells), "NaT", dtype=found.dtype)
        dates[~missing] = found
        return pd.Series(in_rows(dates), copy=False)
    elif spread and all(re.fullmatch("[A-Z]{2}", str(c)) for c in spread):
        missing &= cells != "NA"  # Namibia, or North America
    elif not _are_identifiers(spread):
        numbers = sum(_read_numeral(cell) is not None for cell in spread)
        if numbers >= len(spread) / 4 and (
            read := _as_numbers(name, in_rows(cells).tolist())
        ):
            return read

    if codes is None and cells is kinds and not missing.any():
        return pd.Series(cells, copy=False)
    text = np.array(list(map(str, cells)), dtype=object)
    text[missing] = np.nan
    return pd.Series(in_rows(pd.Series(text, copy=False).array), copy=False)


def _type_columns(
    raw: dict[str, pd.Series],
    *,
    decimal: str | None,
    text: list[str],
    marks: set[str],
    by_commas: bool,
) -> pd.DataFrame:
    """Build the table. `marks` are the decimal marks seen in it so far."""
    typed: dict[str, pd.Series | _NumberColumn] = {}
    for name, cells in raw.items():
        if cells.dtype.kind == "O":
            typed[name] = _type_cells(name, cells, name in text)
        else:
            typed[name] = cells

    waiting = [c for c in typed.values() if isinstance(c, _NumberColumn)]
    marks = marks.union(*(_proven_marks(c.numerals.values()) for c in waiting))
    for column in waiting:
        mark = column.choose_mark(decimal, marks, by_commas)
        value = {cell: n.values[mark] for cell, n in column.numerals.items()}
        numbers = pd.Series([value.get(c, np.nan) for c in column.cells])
        typed[column.name] = (
            numbers if numbers.dtype == np.int64 else numbers.astype(float)
        )
    return pd.DataFrame(typed, copy=False)

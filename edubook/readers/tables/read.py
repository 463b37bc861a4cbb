"""Read the reader's own table, or say why it cannot be read."""

import codecs
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from edubook.readers.paths import existing_file
from edubook.readers.tables.cells import Cells, tidy
from edubook.readers.tables.columns import Column
from edubook.readers.tables.csv import read_csv_cells
from edubook.readers.tables.errors import Doubts, TableError
from edubook.readers.tables.totals import find_summaries
from edubook.readers.tables.workbook import (
    XLS_START,
    XLSX_START,
    read_workbook_cells,
)

MAX_BYTES = 500_000_000
# Some programs save plain text under the name .xls.
TEXT_SUFFIXES = ("", ".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".xls")


def read_table(
    path: str | Path,
    *,
    encoding: str = "utf-8",
    decimal: str | Mapping[str, str] | None = None,
    sheet: str | None = None,
    text: Sequence[str] = (),
    missing: Sequence[str | float] = (),
    header: int | None = None,
    allow_totals: bool = False,
) -> pd.DataFrame:
    """Read a CSV, TSV or Excel file as people really save it.

    The separator and the header are found, and a title and empty rows are
    skipped. Whatever could be misread is refused, with its line and a fix.
    So is a row of totals or averages, which is not data.

    Parameters
    ----------
    path : str or Path
        A text file or an ``.xls`` workbook of up to 500 MB, or an ``.xlsx``
        workbook that unpacks to at most 200 MB (about five million cells).
        It is never changed.
    encoding : str, default "utf-8"
        The encoding of a text file, such as ``"cp1255"``. Never guessed.
    decimal : {".", ","} or dict, optional
        The decimal mark, or one for each column: ``{"price": ","}``. Used
        only where a column's own cells do not show whether ``1,200`` is
        1200 or 1.2. In a comma-separated file, ``1.200`` is 1.2.
    sheet : str, optional
        The name of a sheet, when several in a workbook hold tables.
    text : list of str, optional
        Columns to keep as text, whatever they hold, ``NA`` included.
    missing : list, optional
        More words or numbers that mean "no value": ``["absent", -999]``.
    header : int, optional
        The number of the line that names the columns, counting from 1, as
        an editor or a spreadsheet does. All lines above it are skipped.
    allow_totals : bool, default False
        Read rows that look like totals or averages as data.

    Returns
    -------
    pandas.DataFrame
        Columns of numbers, dates, booleans and text. A currency sign is
        dropped and ``12%`` is 0.12, as in a spreadsheet. Identifiers such
        as ``007`` stay text, and so do dates such as ``01/02/2024`` unless
        the column shows which part is the day. A merged cell fills its
        rows. Empty cells, ``NA``, ``N/A``, ``NaN``, ``NULL`` and errors such
        as ``#DIV/0!`` are missing values; ``None`` is a word. Lone
        punctuation, such as ``-`` or ``?``, is missing except among text.

    Raises
    ------
    ValueError
        Names the file, the cause and the fix.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = Path(folder, "flats.csv")
    ...     _ = path.write_text("size;price\\n76,4;977 608\\n19,4;553 484")
    ...     read_table(path)
       size   price
    0  76.4  977608
    1  19.4  553484
    """
    marks = dict(decimal) if isinstance(decimal, Mapping) else {}
    default = None if isinstance(decimal, Mapping) else decimal
    if any(
        mark not in (None, ".", ",") for mark in (default, *marks.values())
    ):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    if header is not None and (type(header) is not int or header < 1):
        raise ValueError(
            f"header must be a line number, counting from 1, not {header!r}."
        )
    path, as_text = existing_file(path), set(_words(text))
    try:
        cells = _read_cells(path, encoding, sheet, header, as_text, decimal)
        gaps = set(_words(missing))
        return _build(cells, as_text, gaps, marks, default, allow_totals)
    except TableError as error:
        problem = str(error)
    except UnicodeError:
        problem = (
            f"it is not {encoding.upper()} text. In Excel, save it as "
            '"CSV UTF-8". Or pass its encoding: encoding="cp1255" (Hebrew), '
            '"cp1250" (Polish), "cp1252" (Western European) or "utf-16".'
        )
    except OSError as error:
        problem = f"{error.strerror}. Close any program that has it open."
    raise ValueError(f"Cannot read {path}: {problem}")


def _words(given: Any) -> list[str]:
    several = isinstance(given, Iterable) and not isinstance(given, str)
    return tidy([str(word) for word in (given if several else [given])])


def _read_cells(
    path: Path,
    encoding: str,
    sheet: str | None,
    header: int | None,
    text: set[str],
    decimal: object,
) -> Cells:
    if path.stat().st_size > MAX_BYTES:
        raise TableError(
            f"it is over the limit of {MAX_BYTES // 10**6} MB. "
            "Keep fewer rows, or read it with pandas."
        )
    with path.open("rb") as file:
        start = file.read(4)
    if start in (XLSX_START, XLS_START):
        return read_workbook_cells(path, start == XLS_START, sheet, header)
    if path.suffix.lower() not in TEXT_SUFFIXES:
        raise TableError(
            "it is not a CSV, TSV or Excel file. In a spreadsheet program, "
            'save it as .xlsx or as "CSV UTF-8".'
        )
    if sheet is not None:
        raise TableError("a text file has no sheets. Leave sheet= out.")
    try:
        utf8 = codecs.lookup(encoding).name.startswith("utf-8")
    except LookupError:
        raise UnicodeError from None
    if start.startswith(codecs.BOM_UTF8) and not utf8:
        raise TableError("it is marked as UTF-8. Leave encoding= out.")
    return read_csv_cells(path, encoding, header, text, bool(decimal))


def _build(
    cells: Cells,
    text: set[str],
    missing: set[str],
    marks: dict[str, str],
    decimal: str | None,
    allow_totals: bool,
) -> pd.DataFrame:
    """Type every column, then refuse all that is in doubt together."""
    columns = _label_columns(cells)
    for option, names in ("text", text), ("decimal", marks):
        if unknown := [name for name in names if name not in columns]:
            raise TableError(
                f"no column is named {unknown[0]!r}. "
                f"Choose {option}= from {list(columns)}."
            )
    codes = pd.to_numeric(np.array(list(missing), object), errors="coerce")
    doubts, table, texts, numbers = Doubts(cells.place), {}, [], []
    for name, values in columns.items():
        if values.dtype == object:
            column, mark = Column(name, values), marks.get(name, decimal)
            if name in text:
                values = column.as_text(missing | {""})
            else:
                values = column.typed(missing, mark, cells.by_commas, doubts)
            # The word Total may stand among numbers, as a stray or a gap.
            if values.dtype.kind not in "if" or np.isnan(values).any():
                texts.append(column)
        if values.dtype.kind in "if":
            if missing and (gaps := np.isin(values, codes)).any():
                values = np.where(gaps, np.nan, values)
            numbers.append(values)
        table[name] = values
    if not allow_totals and (rows := find_summaries(texts, numbers)):
        doubts.add_summaries(rows)
    doubts.refuse()
    return pd.DataFrame(table, copy=False)


def _label_columns(cells: Cells) -> dict[str, np.ndarray]:
    """Drop the nameless empty columns, and number the nameless others."""
    labelled, taken = {}, set(cells.names)
    for number, (name, values) in enumerate(
        zip(cells.names, cells.columns), 1
    ):
        if not name:
            filled = values[pd.notna(values)]
            if not any(str(cell).strip() for cell in filled):
                continue
            name = f"column {number}"
            while name in taken:
                name += "_"
        labelled[name] = values
    return labelled

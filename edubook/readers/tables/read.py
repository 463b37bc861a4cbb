"""Read the reader's own table, or say why it cannot be read."""

import codecs
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from edubook.readers.tables.columns import _type_columns
from edubook.readers.tables.csv import _CsvTable
from edubook.readers.tables.numbers import _TableError
from edubook.readers.tables.workbook import _WorkbookTable

_MAX_TABLE_BYTES = 500_000_000
_TEXT_SUFFIXES = ("", ".csv", ".tsv", ".tab", ".txt", ".dat", ".data")
_TOTAL_LABEL = re.compile(
    r"(grand )?(totals?|sum|suma|razem|ogółem|סה.?כ|סך|סכום)\b", re.IGNORECASE
)


def read_table(
    path: str | Path,
    *,
    encoding: str = "utf-8",
    decimal: str | None = None,
    sheet: str | None = None,
    text: Sequence[str] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV or Excel file as people really save it.

    The separator and the header are found, and a title and empty rows are
    skipped. Whatever could be misread is refused, with its line and a fix.

    Parameters
    ----------
    path : str or Path
        A text file of up to 500 MB, or an ``.xlsx`` workbook that unpacks
        to at most 200 MB (about five million cells). It is never changed.
    encoding : str, default "utf-8"
        The encoding of a text file, such as ``"cp1255"``. Never guessed.
    decimal : {".", ","}, optional
        The decimal mark. Needed only where neither its own column nor
        another shows whether ``1,200`` is 1200 or 1.2. In a comma-separated
        file, ``1.200`` is 1.2.
    sheet : str, optional
        The name of a sheet, when several in a workbook hold tables.
    text : list of str, optional
        Columns to keep as text, whatever they hold.

    Returns
    -------
    pandas.DataFrame
        Columns of numbers, dates, booleans and text. A currency sign is
        dropped and ``12%`` is 0.12, as in a spreadsheet. Identifiers such
        as ``007`` stay text, and so do dates such as ``01/02/2024`` unless
        the column shows which part is the day. Empty cells, ``NA``,
        ``N/A``, ``NaN`` and ``NULL`` are missing values; ``None`` is a word.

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
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    path = Path(path).expanduser()
    text = [text] if isinstance(text, str) else list(text)
    try:
        source = _open_table(path, encoding, sheet)
        if unknown := [name for name in text if name not in source.names]:
            raise _TableError(
                f"no column is named {unknown[0]!r}. "
                f"Choose text= from {source.names}."
            )
        table = _type_columns(
            _label_columns(source.names, source.read(decimal, text)),
            decimal=decimal,
            text=text,
            marks=source.marks,
            by_commas=source.separator == ",",
        )
        _refuse_totals(table)
        return table
    except _TableError as error:
        place = "" if error.row is None else f", {source.locate(error.row)}"
        problem = f"{place}: {error}"
    except UnicodeError:
        problem = (
            f": it is not {encoding.upper()} text. In Excel, save it as "
            '"CSV UTF-8". Or pass its encoding: encoding="cp1255" (Hebrew), '
            '"cp1250" (Polish), "cp1252" (Western European) or "utf-16".'
        )
    except OSError as error:
        problem = (
            f": {error.strerror}. Check the path, and close any program "
            "that has the file open."
        )
    raise ValueError(f"Cannot read {path}{problem}")


def _open_table(
    path: Path, encoding: str, sheet: str | None
) -> _CsvTable | _WorkbookTable:
    if not path.is_file():
        raise _TableError(
            f"there is no file {str(path.absolute())!r}. Check the path."
        )
    if path.stat().st_size > _MAX_TABLE_BYTES:
        raise _TableError(
            f"it is over the limit of {_MAX_TABLE_BYTES // 10**6} MB. "
            "Keep fewer rows, or read it with pandas."
        )
    with path.open("rb") as file:
        start = file.read(4)
    if start == b"PK\x03\x04":
        return _WorkbookTable(path, sheet)
    if (
        path.suffix.lower() not in _TEXT_SUFFIXES
        or start == b"\xd0\xcf\x11\xe0"
    ):
        raise _TableError(
            "it is not a CSV, TSV or .xlsx file, or it has a password. "
            'In Excel, save it as .xlsx or as "CSV UTF-8".'
        )
    if sheet is not None:
        raise _TableError("a text file has no sheets. Leave sheet= out.")
    try:
        utf8 = codecs.lookup(encoding).name.startswith("utf-8")
    except LookupError:
        raise UnicodeError from None
    if start.startswith(codecs.BOM_UTF8) and not utf8:
        raise _TableError("it is marked as UTF-8. Leave encoding= out.")
    return _CsvTable(path, "utf-8-sig" if utf8 else encoding)


def _label_columns(
    names: list[str], columns: list[pd.Series]
) -> dict[str, pd.Series]:
    """Drop the nameless empty columns, and number the nameless others."""
    labelled = {}
    for number, (name, cells) in enumerate(zip(names, columns), 1):
        if not name:
            if not any(str(cell).strip() for cell in cells.unique()):
                continue
            name = f"column {number}"
            while name in names:
                name += "_"
        labelled[name] = cells
    return labelled


def _refuse_totals(table: pd.DataFrame) -> None:
    """Refuse a last row that sums the others, and says so or has no name."""
    last = {name: cells.array[-1] for name, cells in table.items()}
    numbers = [n for n, dtype in table.dtypes.items() if dtype.kind in "if"]
    others = [cell for name, cell in last.items() if name not in numbers]
    labelled = any(_TOTAL_LABEL.match(str(cell)) for cell in others)
    if not labelled and not (others and all(map(pd.isna, others))):
        return
    for name in numbers:
        above = table[name].iloc[:-1]
        terms = np.count_nonzero(above.fillna(0))
        if terms > (0 if labelled else 4) and np.isclose(
            above.sum(), last[name], rtol=1e-3 if labelled else 1e-9, atol=0
        ):
            raise _TableError(
                f"the last row holds the total of {name!r}, so it is not "
                "data. Delete that row.",
                len(table) - 1,
            )

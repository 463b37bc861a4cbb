"""Read the cells of an Excel workbook."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

import openpyxl
import pandas as pd
from openpyxl.cell.read_only import EMPTY_CELL

from edubook.readers.tables.header import (
    _HEAD_ROWS,
    _find_header,
    _name_columns,
)
from edubook.readers.tables.numbers import _TableError

_MAX_WORKBOOK_BYTES = 200_000_000  # unpacked: about five million cells


@contextmanager
def _open_workbook(path: Path, *, results: bool) -> Iterator[Any]:
    """Open a workbook to see its formulas, or their saved results."""
    with path.open("rb") as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles, which we do not read
        try:
            parts = zipfile.ZipFile(file).infolist()
            if sum(part.file_size for part in parts) > _MAX_WORKBOOK_BYTES:
                raise _TableError(
                    f"it unpacks to over {_MAX_WORKBOOK_BYTES // 10**6} MB, "
                    'the limit for a workbook. Save it as "CSV UTF-8".'
                )
            book = openpyxl.load_workbook(file, True, data_only=results)
            with closing(book):
                for sheet in book.worksheets:
                    sheet.reset_dimensions()  # some programs record them wrong
                yield book
        except _TableError:
            raise
        except Exception as error:  # zip, zlib, XML and openpyxl share no base
            raise _TableError(
                f"it is damaged, or is not an Excel workbook ({error}). "
                "Open it in a spreadsheet program and save it as .xlsx."
            ) from error


def _holds_table(sheet: Any) -> bool:
    """Tell a table from a sheet of notes: one column, and only words."""
    for row in islice(sheet.values, _HEAD_ROWS):
        cells = [cell for cell in row if cell is not None]
        if len(cells) > 1 or (cells and not isinstance(cells[0], str)):
            return True
    return False


def _choose_sheet(book: Any, name: str | None) -> Any:
    sheets = [s for s in book.worksheets if s.title == name]
    if name is None:
        shown = [s for s in book.worksheets if s.sheet_state == "visible"]
        used = [s for s in shown if any(map(any, s.values))]
        sheets = list(filter(_holds_table, shown)) or used or shown[:1]
    if len(sheets) == 1:
        return sheets[0]
    cause = "several sheets hold data" if sheets else f"no sheet is {name!r}"
    titles = [sheet.title for sheet in sheets or book.worksheets]
    raise _TableError(f"{cause}. Pass sheet= with one of {titles}.")


def _workbook_value(value: object) -> object:
    """Keep a number; write dates, booleans and empty cells as text."""
    if type(value) in (int, float):
        return value
    return "" if value is None else str(value)


class _WorkbookTable:
    """One sheet of a workbook."""

    separator = None

    def __init__(self, path: Path, sheet_name: str | None) -> None:
        self.marks: set[str] = set()
        rows, unsaved = {}, set[tuple[int, int]]()
        with _open_workbook(path, results=True) as book:
            sheet = _choose_sheet(book, sheet_name)
            for number, cells in enumerate(sheet.iter_rows(), 1):
                unsaved.update(
                    (cell.row, cell.column)
                    for cell in cells
                    if cell.value is None
                    and cell is not EMPTY_CELL
                    and cell.data_type != "str"
                )
                row = [_workbook_value(cell.value) for cell in cells]
                while row and not str(row[-1]).strip():
                    row.pop()
                if row:
                    rows[number] = row
        if unsaved:
            _refuse_unsaved_formulas(path, sheet.title, unsaved)

        top = min(rows, default=1)
        width = max(map(len, rows.values()), default=0)
        head = [
            [str(cell) for cell in rows.get(number, [])]
            for number in range(top, top + _HEAD_ROWS)
        ]
        head = [row + [""] * (width - len(row)) for row in head]
        place = _find_header(head)
        self.names = _name_columns(head[place:], width)
        self.rows = {n: row for n, row in rows.items() if n > top + place}

    def locate(self, row: int) -> str:
        return f"row {list(self.rows)[row]}"

    def read(self, decimal: str | None, text: list[str]) -> list[pd.Series]:
        """Return each column as it is stored."""
        columns = zip_longest(self.names, *self.rows.values(), fillvalue="")
        return [pd.Series(cells[1:], dtype=object) for cells in columns]


def _refuse_unsaved_formulas(
    path: Path, title: str, empty: set[tuple[int, int]]
) -> None:
    with _open_workbook(path, results=False) as book:
        for cells in book[title].iter_rows():
            for cell in cells:
                if cell.data_type == "f" and (cell.row, cell.column) in empty:
                    raise _TableError(
                        f"the formula in cell {cell.coordinate} has no saved "
                        "result. Open the file in a spreadsheet program and "
                        "save it again."
                    )

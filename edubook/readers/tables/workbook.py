"""Read the cells of an Excel workbook: .xlsx, or the older .xls."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import openpyxl
import xlrd
from openpyxl.utils import range_boundaries

from edubook.readers.tables.cells import Cells
from edubook.readers.tables.errors import TableError
from edubook.readers.tables.header import HEAD_ROWS, find_header

XLSX_START, XLS_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_UNPACKED_BYTES = 200_000_000  # about five million cells
MAX_CELLS = 20_000_000  # filled rows times filled columns
MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
UNSAVED_FORMULA = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)'
    rb"(?:<v ?/>|<v></v>)?</c>"
)

Rows = dict[int, dict[int, object]]  # the filled cells, counting from 1


class Sheet(NamedTuple):
    name: str
    visible: bool
    values: Callable[[], Iterable[Iterable[object]]]


def read_workbook_cells(
    path: Path, is_xls: bool, sheet: str | None, header: int | None
) -> Cells:
    """Read one sheet. Stored numbers stay numbers, and the rest is text."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles, which go unread
            rows, merged = (_read_xls if is_xls else _read_xlsx)(path, sheet)
    except (TableError, OSError):
        raise
    except Exception as error:  # zip, XML, openpyxl and xlrd share no base
        raise TableError(
            "it is damaged, has a password, or is not an Excel workbook "
            f"({error}). Open it in a spreadsheet program, and save it as "
            ".xlsx with no password."
        ) from error
    last = max(rows, default=0)
    for left, top, _, bottom in merged:
        for number in range(top, min(bottom, last) + 1):
            if number in rows and left in rows.get(top, ()):
                rows[number][left] = rows[top][left]

    rows = {n: row for n, row in rows.items() if n >= (header or 0)}
    used = sorted({place for row in rows.values() for place in row})
    if len(used) * len(rows) > MAX_CELLS:
        raise TableError(
            f"its {len(rows):,} rows of {len(used):,} columns are over the "
            f"limit of {MAX_CELLS:,} cells. Delete what is not the table."
        )
    head = {
        number: [str(row.get(place, "")) for place in used]
        for number, row in islice(rows.items(), HEAD_ROWS)
    }
    top, names = find_header(head, header, "row")
    below = [number for number in rows if number > top]
    columns = [
        np.array([rows[number].get(place, "") for number in below], object)
        for place in used
    ]
    return Cells(names, columns, lambda row: f"row {below[row]}")


def _read_xlsx(path: Path, name: str | None) -> tuple[Rows, list[Any]]:
    with path.open("rb") as file, zipfile.ZipFile(file) as archive:
        if sum(p.file_size for p in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise TableError(
                f"it unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB, "
                'the limit for a workbook. Save it as "CSV UTF-8".'
            )
        book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        with closing(book):
            sheets = []
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs record them wrong
                values = partial(sheet.iter_rows, values_only=True)
                visible = sheet.sheet_state == "visible"
                sheets.append(Sheet(sheet.title, visible, values))
            chosen = _choose_sheet(sheets, name)
            rows = dict(_filled_rows(chosen))
            # A read-only sheet shows neither its merges nor its formulas.
            xml = archive.read(book[chosen.name]._worksheet_path)
    if formula := UNSAVED_FORMULA.search(xml):
        raise TableError(
            f"the formula in cell {formula[1].decode()} has no saved result. "
            "Open the file in a spreadsheet program and save it again."
        )
    return rows, [range_boundaries(r.decode()) for r in MERGED.findall(xml)]


def _read_xls(path: Path, name: str | None) -> tuple[Rows, list[Any]]:
    book = xlrd.open_workbook(
        file_contents=path.read_bytes(),
        logfile=io.StringIO(),
        formatting_info=True,  # for the merged cells
        ragged_rows=True,
    )

    def value(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return moment.time() if cell.value < 1 else moment
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        whole = cell.ctype == xlrd.XL_CELL_NUMBER and cell.value.is_integer()
        return int(cell.value) if whole else cell.value

    def values(sheet: Any) -> Iterator[Iterator[object]]:
        return (map(value, row) for row in sheet.get_rows())

    chosen = _choose_sheet(
        [Sheet(s.name, not s.visibility, partial(values, s)) for s in book],
        name,
    )
    return dict(_filled_rows(chosen)), [
        (left + 1, top + 1, right, bottom)
        for top, bottom, left, right in book[chosen.name].merged_cells
    ]


def _filled_rows(sheet: Sheet) -> Iterator[tuple[int, dict[int, object]]]:
    for number, values in enumerate(sheet.values(), 1):
        if row := {
            place: value if type(value) in (int, float) else str(value)
            for place, value in enumerate(values, 1)
            if value is not None and str(value).strip()
        }:
            yield number, row


def _choose_sheet(sheets: list[Sheet], name: str | None) -> Sheet:
    """Take the one named, or the only one that holds more than notes."""
    found = [sheet for sheet in sheets if sheet.name == name]
    if name is None:
        used = [s for s in sheets if s.visible and any(_filled_rows(s))]
        found = list(filter(_holds_table, used)) or used or sheets[:1]
    if len(found) == 1:
        return found[0]
    cause = "several sheets hold data" if found else f"no sheet is {name!r}"
    names = [sheet.name for sheet in found or sheets]
    raise TableError(f"{cause}. Pass sheet= with one of {names}.")


def _holds_table(sheet: Sheet) -> bool:
    return any(
        [type(cell) for cell in row.values()] != [str]
        for _, row in islice(_filled_rows(sheet), HEAD_ROWS)
    )

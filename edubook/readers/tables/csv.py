"""Read the cells of a CSV or TSV file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from edubook.readers.tables.cells import Cells, is_gap, tidy
from edubook.readers.tables.errors import TableError
from edubook.readers.tables.header import HEAD_ROWS, find_header
from edubook.readers.tables.numbers import read_numeral
from edubook.readers.tables.shortcut import read_regular_rows

Record = tuple[int, list[str], list[str]]  # line number, cells, source lines


def read_csv_cells(
    path: Path,
    encoding: str,
    header: int | None,
    text: set[str],
    decimal_given: bool,
) -> Cells:
    """Read a text file. The columns named in `text` are left as written."""
    data = path.read_text(encoding).removeprefix("\ufeff").encode()
    data += b"" if data.endswith(b"\n") else b"\n"
    _refuse_other_content(data)
    hint = re.match(rb'"?sep=([\t;,|])', data)
    skip = header - 1 if header else int(bool(hint))
    separator = hint[1].decode() if hint else _choose_separator(data, skip)

    records = islice(_records(data, separator, skip), HEAD_ROWS)
    head = {line: row for line, row, _ in records}
    top, names = find_header(head, header, "line")
    start, *_ = below = [line for line in head if line > top]
    # Either the header or the rows may end with a spare separator.
    first = head[start]
    if not any(names[len(first) :] + first[len(names) :]):
        names = (names + [""] * len(first))[: len(first)]

    def checked_rows() -> Iterator[list[str]]:
        for line, row, _ in _records(data, separator, start - 1):
            if len(row) != len(names) or any(row[len(head[top]) :]):
                raise _wrong_length(line, row, top, head[top], separator)
            yield row

    @cache
    def lines() -> list[int]:
        return [line for line, *_ in _records(data, separator, start - 1)]

    def check_quotes() -> None:
        records = _records(data, separator, top - 1)
        _refuse_swallowed_rows(records, separator, names, text)

    sample = list(islice(checked_rows(), len(below)))
    offset = sum(map(len, islice(io.BytesIO(data), start - 1)))
    as_text = {place for place, name in enumerate(names) if name in text}
    points = separator == "," and not decimal_given
    columns = read_regular_rows(
        data[offset - 1 :], separator, sample, as_text, points, check_quotes
    )
    if columns is None or any(
        pd.notna(spare).any() for spare in columns[len(head[top]) :]
    ):
        cells = [cell for row in checked_rows() for cell in row]
        columns = list(np.array(cells, object).reshape(-1, len(names)).T)
        check_quotes()
    return Cells(
        names, columns, lambda row: f"line {lines()[row]}", separator == ","
    )


def _refuse_other_content(data: bytes) -> None:
    if re.match(rb"\s*<(!doctype|html|\?xml|table|meta|head)", data, re.I):
        raise TableError(
            "it is a web page (HTML or XML), whatever its name says. Download "
            "the table itself, with the site's Download or Raw button. Or "
            'open this file in Excel, and save it as "CSV UTF-8".'
        )
    if (place := data.find(b"\0")) >= 0:
        line = data.count(b"\n", 0, place) + 1
        if line == 1:
            raise UnicodeError  # UTF-16 is full of them
        raise TableError(
            f"line {line} holds a NUL character, so the file may be "
            'damaged. Save it again as "CSV UTF-8".'
        )


def _choose_separator(data: bytes, skip: int) -> str:
    """Return the separator that gives the most rows of one length."""
    head = islice(io.BytesIO(data), skip, skip + HEAD_ROWS)
    lines = [line.decode() for line in head if line.strip()] or [""]
    if "," not in lines[0] and any("," in line for line in lines):
        with_commas = tidy([line for line in lines if "," in line])
        if all(map(read_numeral, with_commas)):
            return ";"  # one column of numbers such as 1,75
    scores = {}
    for mark in "\t;,|":
        lengths: list[int] = []
        with suppress(csv.Error):
            rows = csv.reader(lines, delimiter=mark, skipinitialspace=True)
            lengths.extend(len(row) for row in rows if len(row) > 1)
        if len(lengths) > 1 or (lengths and mark in lines[0]):
            scores[mark] = max(Counter(lengths).values())
    return max(scores, key=scores.__getitem__, default=",")


def _records(data: bytes, separator: str, skip: int) -> Iterator[Record]:
    """Yield each row that holds anything. Refuse an unclosed quote."""
    source: list[str] = []

    def remember() -> Iterator[str]:
        for line in map(bytes.decode, islice(io.BytesIO(data), skip, None)):
            source.append(line)
            yield line

    rows = csv.reader(remember(), delimiter=separator, skipinitialspace=True)
    number = skip + 1
    try:
        for row in rows:
            if len(source) > 1 or (row and "\n" in row[-1]):
                list(csv.reader(source, rows.dialect, strict=True))
            if "".join(row).strip():
                yield number, row, source
            number, source = number + len(source), []
    except csv.Error:
        raise TableError(
            f'line {number} opens a quotation mark (") and does not close '
            f"it within the cell, or within {csv.field_size_limit():,} "
            "characters. Close it or delete it."
        ) from None


def _wrong_length(
    line: int, row: list[str], top: int, names: list[str], separator: str
) -> TableError:
    fix = "Give every row as many cells as the first, or delete this one."
    if len(row) > len(names):
        fix = (
            f"A cell that holds {separator!r}, as a decimal mark or in text, "
            f"needs quotation marks round it. If line {top} is a title, pass "
            "header= with the number of the line that names the columns."
        )
    count = f"{len(row)} cell" + "s" * (len(row) > 1)
    return TableError(
        f"line {line} has {count}, which does not fit the table that starts "
        f"on line {top} with {len(names)}. {fix}"
    )


def _refuse_swallowed_rows(
    records: Iterator[Record], separator: str, names: list[str], text: set[str]
) -> None:
    """Refuse a quoted cell whose lines are each shaped like a whole row."""
    sure, possible, answers = [], [], 0
    for number, row, source in records:
        if len(source) == 1:
            continue
        long = [name for name, cell in zip(names, row) if "\n" in cell]
        if text.issuperset(long):
            continue
        lines = [line.replace('"', "") for line in source if line.strip()]
        rows = [tidy(line.split(separator)) for line in lines]
        if any(len(cells) != len(row) for cells in rows):
            answers += 1
        elif any(
            all(read_numeral(cell) or is_gap(cell) for cell in column)
            for column in zip(*rows)
        ):
            sure.append((number, long))
        elif not any(map(read_numeral, tidy(row))):
            possible.append((number, long))
    # With no numbers to go by, other cells of several lines speak for it.
    if found := sure or ([] if answers else possible):
        number, long = found[0]
        raise TableError(
            f'line {number} opens a quotation mark (") that joins several '
            "lines into one cell, yet each looks like a row. Delete the mark. "
            f"If they are one cell, pass text={long}."
        )

"""Read the cells of a CSV or TSV file.

pandas does the reading. It pads short rows, lets an open quote swallow
lines and drops leading zeros, all in silence. So the file's separators
and leading zeros are counted too. Only when the table does not account
for them, or a cell spans lines, is the file read again, row by row.
"""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import TextIO

import numpy as np
import pandas as pd

from edubook.readers.tables.columns import (
    _MISSING_NUMBERS,
    _are_flags,
    _cell_batches,
)
from edubook.readers.tables.header import (
    _HEAD_ROWS,
    _count_filled,
    _find_header,
    _name_columns,
)
from edubook.readers.tables.numbers import _read_numeral, _TableError

_PLAIN_CELLS = re.compile(
    r"(?:[-+]?(?:(?:0|[1-9]\d{0,14})(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?\n)+",
    re.ASCII | re.IGNORECASE,
)
# In a plain number, a mark that cannot be separating thousands.
_PROVEN_MARK = re.compile(r"([.,])(?!\d{3}\n)|\d{4}([.,])|(?<!\d)0?([.,])")


def _csv_records(
    lines: Iterable[str], separator: str, padded: bool, start: int
) -> Iterator[tuple[int, list[str]]]:
    """Yield each row with its line number. Refuse an unclosed quote."""
    source: list[str] = []

    def remember() -> Iterator[str]:
        for line in lines:
            source.append(line if line.endswith("\n") else line + "\n")
            yield source[-1]

    form = csv.reader([], delimiter=separator, skipinitialspace=padded).dialect
    try:
        for row in csv.reader(remember(), form):
            if len(source) > 1 or (row and "\n" in row[-1]):
                list(csv.reader(source, form, strict=True))
            yield start + 1, row
            start += len(source)
            source.clear()
    except csv.Error:
        raise _TableError(
            f'line {start + 1} opens a quotation mark (") and does not close '
            f"it within the cell, or within {csv.field_size_limit():,} "
            "characters. Close it or delete it."
        ) from None


def _choose_separator(lines: list[str]) -> str:
    """Return the separator under which most rows match their header."""
    scores = {",": (0, 0)}
    for separator in "\t;,|":
        if not any(separator in line for line in lines):
            continue
        rows = []
        with suppress(csv.Error):
            for row in csv.reader(
                lines, delimiter=separator, skipinitialspace=True
            ):
                rows.append(row)
        if any(map(_count_filled, rows)):
            place = _find_header(rows)
            width = len(rows[place])
            widths = [len(row) for row in rows[place:] if row]
            split = len(widths) - widths.count(1)
            if width > 1 or split >= len(widths) / 2:
                scores[separator] = (widths.count(width) * (width > 1), split)
    best = max("\t;,|", key=lambda s: scores.get(s, (-1, 0))[0])
    if scores[best][0]:
        return best
    with_commas = [line for line in lines[1:] if "," in line]
    unquoted = [line for line in with_commas if not line.startswith('"')]
    if unquoted and all(map(_read_numeral, unquoted)):
        return ";"  # one column of numbers such as 1,75
    return max(scores, key=lambda s: scores[s][1])


def _count_signs(block: bytes, separator: str) -> tuple[int, int]:
    """Count the separators, and the zeros that start a run of digits."""
    data = np.frombuffer(b"\n" + block, np.uint8)
    separators = data == ord(separator)
    zeros = data[:-2] <= ord('"')  # line ends, spaces and quotes
    zeros |= separators[:-2]
    zeros &= data[1:-1] == ord("0")
    zeros &= data[2:] - ord("0") < 10
    return int(np.count_nonzero(separators)), int(np.count_nonzero(zeros))


class _CsvTable:
    """A text file, with the layout that its first rows show."""

    def __init__(self, path: Path, encoding: str) -> None:
        self.path, self.encoding, self.skipped_lines = path, encoding, 0
        with self.open() as file:
            lines = list(islice(file, _HEAD_ROWS))
            usual_ends = file.newlines in ("\n", "\r\n")
        if "".join(lines).count("\0") > len(lines):
            raise UnicodeError  # UTF-16 is full of them
        if lines and (hint := re.match(r'"?sep=([\t;,|])', lines[0])):
            self.separator, self.skipped_lines = hint[1], 1
        else:
            self.separator = _choose_separator(lines)
        self.padded = any(f'{self.separator} "' in line for line in lines)

        head = list(islice(self.records(), _HEAD_ROWS))
        place = _find_header([row for _, row in head])
        (self.header_line, self.header), *body = head[place:]
        self.rows = [row for _, row in body if _count_filled(row)]
        # Either the header or the rows may end with a spare separator.
        named = max(i for i, name in enumerate(self.header) if name.strip())
        first = self.rows[0] if self.rows else self.header
        spare = len(first) > named and not any(first[len(self.header) :])
        self.width = len(first if spare else self.header)
        self.check_rows(body)
        self.names = _name_columns([self.header, *self.rows], self.width)
        self.skipped_lines = min(n for n, r in body if _count_filled(r)) - 1
        self.marks: set[str] = set()
        unbroken = self.skipped_lines == place + 1  # a line for each row
        self.plain_bytes = encoding == "utf-8-sig" and usual_ends and unbroken

    @contextmanager
    def open(self) -> Iterator[TextIO]:
        with self.path.open(encoding=self.encoding) as file:
            for _ in range(self.skipped_lines):
                file.readline()
            yield file

    def records(self) -> Iterator[tuple[int, list[str]]]:
        with self.open() as file:
            yield from _csv_records(
                file, self.separator, self.padded, self.skipped_lines
            )

    def locate(self, row: int) -> str:
        lines = (n for n, cells in self.records() if _count_filled(cells))
        return f"line {next(islice(lines, row, None))}"

    def check_rows(
        self, records: Iterable[tuple[int, list[str]]]
    ) -> list[int]:
        """Refuse a row of the wrong length; return the empty rows' places."""
        empty, named = [], len(self.header)
        for place, (line, row) in enumerate(records):
            if not "".join(row).strip():
                empty.append(place)
            elif "\0" in "".join(row):
                raise _TableError(
                    f"line {line} holds a NUL character, so the file may be "
                    'damaged. Save it again as "CSV UTF-8".'
                )
            elif len(row) != self.width or any(row[named:]):
                expected = self.width if len(row) == named else named
                fix = (
                    f"A cell that holds {self.separator!r}, as a decimal "
                    "mark or in text, needs quotation marks round it"
                    if len(row) > expected
                    else "Complete the row or delete it"
                )
                count = f"{len(row)} cell" + "s" * (len(row) > 1)
                raise _TableError(
                    f"line {line} has {count}, where the table that "
                    f"starts on line {self.header_line} has {expected}. {fix}."
                )
        return empty

    def find_words(self, text: list[str]) -> set[int]:
        """Return the columns that start with anything but plain values."""
        words = set()
        for place, column in enumerate(zip(*self.rows)):
            cells = set(map(str.strip, column)) - _MISSING_NUMBERS
            joined = "\n".join(cells) + "\n"
            plain = _PLAIN_CELLS.fullmatch(joined) or _are_flags(cells)
            if self.names[place] in text or not plain:
                words.add(place)
            elif proof := _PROVEN_MARK.search(joined):
                self.marks.add(proof[1] or proof[2] or proof[3])
        return words

    def parse(
        self, words: set[int], mark: str, empty: Sequence[int] = ()
    ) -> pd.DataFrame:
        """Read the rows with pandas, leaving the `words` columns as text."""
        numbers = set(range(self.width)) - words
        # pandas is quick to sort cells that repeat into categories. It would
        # turn 007 into 7 there, unless some cell can only be text.
        repeating = {
            place
            for place, column in enumerate(zip(*self.rows))
            if len(kinds := set(column)) < len(column) / 2
            and any(map(_is_plainly_text, kinds))
        }
        types = {p: "category" if p in repeating else object for p in words}
        pandas_2 = pd.__version__.startswith("2.")
        direct = self.plain_bytes  # pandas is quicker with a path
        with self.open() as file, warnings.catch_warnings():
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)
            rows = pd.read_csv(  # type: ignore[call-overload]
                self.path if direct else file,
                skiprows=self.skipped_lines if direct else empty,
                sep=self.separator,
                skipinitialspace=self.padded,
                names=range(self.width),
                dtype=types,
                decimal=mark,
                keep_default_na=False,
                na_values=dict.fromkeys(numbers, list(_MISSING_NUMBERS)),
                iterator=pandas_2,
            )
            if isinstance(rows, pd.DataFrame):
                return rows
            # pandas 2 would apply the types again, boxing every number.
            with rows:
                vars(rows)["orig_options"]["dtype"] = None
                return rows.read()

    def blocks(self) -> Iterator[bytes]:
        """Yield the rows as UTF-8, in blocks of whole lines."""
        if self.plain_bytes:
            with self.path.open("rb") as raw:
                list(islice(raw, self.skipped_lines))
                while block := raw.read(2**17) + raw.readline():
                    yield block
        else:
            with self.open() as file:
                while lines := file.read(2**17) + file.readline():
                    yield lines.encode()

    def count_unexplained(
        self, cells: pd.DataFrame, words: set[int]
    ) -> tuple[bool, bool]:
        """Tell whether rows may be broken, and leading zeros lost."""
        separators, zeros, quotes = -(self.width - 1) * len(cells), 0, False
        for block in self.blocks():
            if b"\0" in block:
                return True, True
            more = _count_signs(block, self.separator)
            separators, zeros = separators + more[0], zeros + more[1]
            quotes = quotes or b'"' in block
        line_breaks = False
        for place in words if separators or zeros or quotes else ():
            for batch in _cell_batches(cells[place].to_numpy()):
                block = "\0".join(batch).encode()
                fewer = _count_signs(block, self.separator)
                separators, zeros = separators - fewer[0], zeros - fewer[1]
                line_breaks = line_breaks or b"\n" in block or b"\r" in block
        return bool(separators or line_breaks), bool(zeros)

    def read(self, decimal: str | None, text: list[str]) -> list[pd.Series]:
        """Return each column: plain numbers as numbers, the rest as text."""
        words = self.find_words(text)
        marks = self.marks | {"."} if self.separator == "," else self.marks
        # With no mark known, 1.200 must fail as a number and stay text.
        mark = decimal or (min(marks) if len(marks) == 1 else "\x01")
        empty: list[int] = []
        try:
            cells = self.parse(words, mark)
            broken, lost_zeros = self.count_unexplained(cells, words)
        except pd.errors.ParserError:
            broken = None
        if broken is not False or _has_empty_row(cells, words):
            empty = self.check_rows(self.records())
            if empty or broken is None:
                self.plain_bytes = False
                cells = self.parse(words, mark, empty)
                _, lost_zeros = self.count_unexplained(cells, words)

        columns = [column for _, column in cells.items()]
        doubtful = {
            place
            for place, column in enumerate(columns)
            if place not in words
            and _may_be_misread(column.to_numpy(), lost_zeros)
        }
        if doubtful:
            del cells, columns
            cells = self.parse(words | doubtful, mark, empty)
            columns = [column for _, column in cells.items()]
        return columns


def _is_plainly_text(cell: str) -> bool:
    with suppress(ValueError):
        float(cell.replace(",", "."))
        return False
    cell = cell.strip()
    return not (
        cell in _MISSING_NUMBERS or _read_numeral(cell) or _are_flags([cell])
    )


def _has_empty_row(cells: pd.DataFrame, words: set[int]) -> bool:
    empty = np.ones(len(cells), bool)
    for place in sorted(range(cells.shape[1]), key=words.__contains__):
        if place in words:  # empty, or led by a space
            empty[empty] = cells[place][empty].to_numpy() < "!"
        else:
            empty &= pd.isna(cells[place].to_numpy())
        if not empty.any():
            return False
    return True


def _may_be_misread(values: np.ndarray, lost_zeros: bool) -> bool:
    """Tell whether a column that began as numbers needs a second look."""
    if values.dtype.kind not in "if":
        return values.dtype.kind != "b"
    if not lost_zeros and not (values >= 10**15).any():
        return False
    finite = values[np.isfinite(values)]
    return bool((finite % 1 == 0).all())

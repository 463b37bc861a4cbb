"""Let pandas read a regular file, which it does ten times as fast.

It pads short rows, lets a quote swallow lines and reads 007 as 7, all in
silence. So its table must account for every line, separator and zero.
"""

import io
import re
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from edubook.readers.tables.cells import GAPS
from edubook.readers.tables.numbers import read_numeral

PLAIN = re.compile(r" *-?(0|[1-9]\d*)([.,]\d+)?([eE][-+]?\d+)? *")


def read_regular_rows(
    data: bytes,
    separator: str,
    sample: list[list[str]],
    as_text: set[int],
    points: bool,
    check_quotes: Callable[[], None],
) -> list[np.ndarray] | None:
    """Return the columns, or None if the rows need to be read one by one.

    `data` starts and ends with a line break; `sample` is its first rows.
    `points` says that 1.200 is 1.2 in any column. `check_quotes` is called
    if a cell holds a line break.
    """
    blank = rb'\n(?:[\s%b]|\xc2\xa0|" *"(?!"))*\n' % re.escape(
        separator.encode()
    )
    data, blanks = re.subn(blank, b"\n", data)
    head = [set(cells) - GAPS for cells in zip(*sample)]
    plain = {
        place: {n.marks for cell in cells if (n := read_numeral(cell.strip()))}
        for place, cells in enumerate(head)
        if place not in as_text and all(map(PLAIN.fullmatch, cells))
    }
    commas = separator != "," and any("," in m for m in plain.values())
    mark = "," if commas else "."

    def parse(**options: Any) -> dict[Any, np.ndarray]:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)
            table = pd.read_csv(
                io.BytesIO(data),
                sep=separator,
                decimal=mark,
                skipinitialspace=True,
                names=range(len(head)),
                keep_default_na=False,
                **options,
            )
        return {place: cells.to_numpy() for place, cells in table.items()}

    words = [place for place in range(len(head)) if place not in plain]
    try:
        columns = parse(
            dtype=dict.fromkeys(words, object),
            na_values=dict.fromkeys(plain, list(GAPS)),
        )
    except pd.errors.ParserError:
        return None
    rows = len(columns[0])
    text = "".join("\0".join(["", *columns[p]]) for p in words).encode()
    lines, separators, zeros = _count(data, separator) - _count(
        text, separator
    )
    if (lines, separators) != (rows + 1, rows * (len(head) - 1)):
        return None
    if b"\n" in text:
        if blanks:  # one may have been inside a cell
            return None
        check_quotes()

    def is_exact(values: np.ndarray, marks: set[str]) -> bool:
        sure = "i" + "f" * (points or mark in marks)
        return values.dtype.kind in sure and not (abs(values) >= 1e15).any()

    if again := [
        p for p in plain if zeros or not is_exact(columns[p], plain[p])
    ]:
        columns |= parse(usecols=again, dtype=object)
    return list(columns.values())


def _count(data: bytes, separator: str) -> np.ndarray:
    """Count line breaks, separators, and zeros that start a run of digits."""
    codes, counts = np.frombuffer(data, np.uint8), np.zeros(3, int)
    for start in range(0, len(codes), 2**17):
        block = codes[start : start + 2**17 + 2]
        separators = block == ord(separator)
        zeros = separators[:-2] | (block[:-2] <= ord('"'))  # or a blank
        zeros &= (block[1:-1] == ord("0")) & (block[2:] - ord("0") < 10)
        signs = block[: 2**17] == ord("\n"), separators[: 2**17], zeros
        counts += [np.count_nonzero(found) for found in signs]
    return counts

"""Find a table's header among its first rows, and name its columns."""

import re
from collections import Counter
from itertools import zip_longest

from edubook.readers.tables.cells import is_gap, tidy
from edubook.readers.tables.errors import TableError
from edubook.readers.tables.numbers import read_numeral

HEAD_ROWS = 100  # how many rows show the layout of a table
MAX_TITLE_ROWS = 10
YEAR = re.compile(r"(19|20)\d\d")


def find_header(
    head: dict[int, list[str]], header: int | None, word: str
) -> tuple[int, list[str]]:
    """Return the header's number and its names, "" for a missing one.

    `head` has the first filled rows by their numbers, from `header` on.
    """
    rows = {number: tidy(row) for number, row in head.items()}
    if header and header not in rows:
        raise TableError(
            f"there are no names on {word} {header}. Correct header=, which "
            "counts from 1."
        )
    if not rows:
        raise TableError("there is no table in it. Choose another file.")
    number = header or _choose_header(rows, word)
    if number == max(rows):
        raise TableError("it has a header but no rows. Add the data.")
    names = [" ".join(name.split()) for name in rows[number]]
    for name, count in Counter(filter(None, names)).items():
        if count > 1:
            raise TableError(
                f"on {word} {number}, {count} columns are named {name!r}. "
                f"Give each its own name, or pass another {word} as header=."
            )
    return number, names


def _choose_header(head: dict[int, list[str]], word: str) -> int:
    """Take the first row, unless a later one is plainly the header."""
    numbers, rows = list(head), list(head.values())
    filled = [{i for i, cell in enumerate(row) if cell} for row in rows]
    wide = [places for places in filled if len(places) > 1]
    counts = Counter(place for places in wide for place in places)
    # The first column often has no name; any other that is in use has one.
    usual = {place for place in counts if counts[place] > len(wide) / 2}
    usual.discard(min(counts, default=0))
    full = next((i for i, got in enumerate(filled[:-1]) if usual <= got), 0)

    if full and (named := _named_numbers(rows[full:])) is not None:
        titles = [
            i
            for i in range(full)
            if len(filled[i]) > 1 and not rows[i][0].startswith("#")
        ]
        if titles:  # of several cells: these could be names, or data
            apart = numbers[full] > numbers[full - 1] + 1
            plain = apart and all(named & filled[i] for i in titles)
        else:
            plain = bool(named) or max(map(len, rows[:full])) == 1
        if plain and full <= MAX_TITLE_ROWS:
            return numbers[full]
    elif _named_numbers(rows) is None:
        raise TableError(
            f"{word} {numbers[0]}, which starts {rows[0][:3]}, looks like "
            "data. Add a header row that names each column, or pass "
            f"header={numbers[0]} if these are the names."
        )
    elif _are_years(_above_numbers(rows[1:]), at_least=2):
        full = 1
    else:
        return numbers[0]
    raise TableError(
        f"it is not clear which {word} names the columns. Pass "
        f"header={numbers[full]} for {rows[full][:4]}, skipping all above it, "
        f"or header={numbers[0]} for {rows[0][:4]}."
    )


def _above_numbers(rows: list[list[str]]) -> dict[int, list[str]]:
    """Return each column that is numbers under its top cell, by place."""
    found = {}
    for place, (top, *cells) in enumerate(zip_longest(*rows, fillvalue="")):
        under = [cell for cell in cells if not is_gap(cell)]
        if under and not is_gap(top) and all(map(read_numeral, under[:5])):
            found[place] = [top, *under]
    return found


def _are_years(columns: dict[int, list[str]], at_least: int) -> bool:
    """Tell whether different years stand over numbers that are no years."""
    tops = {cells[0] for cells in columns.values()}
    return len(tops) == len(columns) >= at_least and all(
        YEAR.fullmatch(top) and not any(map(YEAR.fullmatch, under[:5]))
        for top, *under in columns.values()
    )


def _named_numbers(rows: list[list[str]]) -> set[int] | None:
    """Return the columns of numbers that the top row names; None for data."""
    columns = _above_numbers(rows)
    tops = [cells[0] for cells in columns.values()]
    words = {p for p, cells in columns.items() if not read_numeral(cells[0])}
    if words or not columns:
        return words
    start = int(len(tops) < sum(map(bool, rows[0])))
    numbered = [str(start + step) for step in range(max(len(tops), 3))]
    return set(columns) if tops == numbered or _are_years(columns, 1) else None

"""Find a table's header among its first rows, and name its columns."""

from collections import Counter
from itertools import zip_longest

from edubook.readers.tables.columns import _MISSING_NUMBERS, _tidy_cell
from edubook.readers.tables.numbers import _read_numeral, _TableError

_HEAD_ROWS = 100  # how many rows show the layout of a table


def _count_filled(row: list[str]) -> int:
    return sum(map(bool, map(str.strip, row)))


def _looks_like_data(row: list[str], below: list[list[str]]) -> bool:
    """Tell whether every column of numbers has a number in `row` too."""
    tops, unders = [], []
    for top, *cells in zip_longest(row, *below[:5], fillvalue=""):
        filled = [c for c in cells if c.strip() not in _MISSING_NUMBERS]
        if top.strip() not in _MISSING_NUMBERS and (
            filled and all(map(_read_numeral, filled))
        ):
            if not _read_numeral(top):
                return False
            tops.append(top.strip())
            unders.append(filled[0].strip())

    # Years, and columns numbered in order, are names all the same.
    years = [len(c) == 4 and "1900" <= c <= "2100" for c in tops + unders]
    if all(years[: len(tops)]) and not any(years[len(tops) :]):
        return False
    start = 0 if len(tops) == _count_filled(row) else 1
    counting = [str(number + start) for number in range(len(tops))]
    return len(tops) < 3 or tops != counting


def _find_header(rows: list[list[str]]) -> int:
    """Return the place of the header, past any title and empty rows."""
    filled = [_count_filled(row) for row in rows]
    used = [i for i, count in enumerate(filled) if count]
    if not used:
        raise _TableError("there is no table in it. Choose another file.")
    wide = [i for i in used if filled[i] > 1]
    usual_width = Counter(len(rows[i]) for i in used).most_common(1)[0][0]
    while len(wide) > 1 and (
        rows[wide[0]][0].startswith("#") and len(rows[wide[0]]) != usual_width
    ):
        del wide[0]  # a comment that happens to hold the separator

    def is_header(place: int) -> bool:
        below = [rows[i] for i in used if i > place]
        return bool(below) and not _looks_like_data(rows[place], below)

    # An empty row sets off a title of several cells, or of a lone column.
    start = next((i for i in used[1:20] if not filled[i - 1]), None)
    if start and is_header(start):
        above = [rows[i] for i in used if i < start]
        if wide:
            if max(filled[:start]) < filled[start] == max(filled):
                words = not any(map(_read_numeral, rows[start]))
                if words and max(map(_count_filled, above[1:] + [[]])) < 3:
                    wide = [i for i in wide if i >= start]
        elif not any(_read_numeral("".join(row)) for row in above) and (
            _read_numeral("".join(rows[used[len(above) + 1]]))
        ):
            return start

    if not wide or wide[0] == used[0]:
        return used[0]
    below = [i for i in used if i > wide[0]]
    if len(wide) - 1 < len(below) / 2 or not below:
        return used[0]  # one column, with a few longer rows
    before = used[used.index(wide[0]) - 1]
    if len(rows[before]) == 2 and not rows[before][0]:
        return before  # pandas leaves its index without a name
    unpadded = len(rows[before]) == 1 or not rows[before][0].strip()
    return before if unpadded and not is_header(wide[0]) else wide[0]


def _name_columns(rows: list[list[str]], width: int) -> list[str]:
    """Return `width` names from `rows[0]`; a nameless column's is ""."""
    header, *below = (row for row in rows if _count_filled(row))
    if not below:
        raise _TableError("it has a header but no rows. Add the data.")
    if _looks_like_data(header, below):
        raise _TableError(
            f"the first row, which starts {header[:3]}, looks like data. "
            "Add a header row that names each column with a word."
        )
    names = [" ".join(_tidy_cell(name).split()) for name in header]
    for name, count in Counter(filter(None, names)).items():
        if count > 1:
            raise _TableError(
                f"{count} columns are named {name!r}. Give each its own name."
            )
    return (names + [""] * width)[:width]

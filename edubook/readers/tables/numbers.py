"""Numbers as people write them: 10 237,65 and ₪1,200 and 12%."""

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

# Direction marks, zero-width spaces and the byte-order mark.
_INVISIBLE_MARKS = (
    "\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2066\u2067\u2068\u2069\ufeff"
)
_NUMBER_SPELLING = str.maketrans(
    "\u2212\u2013\u00a0\u202f\u2009\u2019\u05f4", "--   '\"", _INVISIBLE_MARKS
)
_NUMBER_UNITS = '[%₪$€£¥]|zł|ש"ח|שח'
_NUMBER_PARTS = re.compile(
    rf"([-+]?) ?({_NUMBER_UNITS})? ?([-+]?)([0-9.,][0-9.,' ]*?)"
    rf"([eE][-+]?[0-9]{{1,3}})? ?({_NUMBER_UNITS})?"
)
_DIGITS_BY_MARK = {
    mark: re.compile(
        rf"(?:\d+|[1-9]\d?\d?([{group} '])\d{{3}}(?:\1\d{{3}})*)"
        rf"(?:[{mark}]\d*)?|[{mark}]\d+"
    )
    for mark, group in (".,", ",.")
}


class _TableError(ValueError):
    """A cause and its fix. `row` counts the data rows from 0."""

    def __init__(self, message: str, row: int | None = None) -> None:
        super().__init__(message)
        self.row = row


class _Numeral(NamedTuple):
    """A cell's value under each decimal mark that fits it, and its unit."""

    values: dict[str, float]
    unit: str = ""

    @property
    def ambiguous(self) -> bool:
        return len(set(self.values.values())) > 1


def _read_numeral(cell: object) -> _Numeral | None:
    """Return the number in a cell, or None if it holds anything else."""
    if isinstance(cell, int | float):  # a workbook stores these as numbers
        return _Numeral({".": cell, ",": cell})
    text = str(cell).translate(_NUMBER_SPELLING).strip()
    if text.lower().removeprefix("-") in ("inf", "infinity"):
        return _read_numeral(float(text))
    parts = _NUMBER_PARTS.fullmatch(text) if len(text) < 400 else None
    if not parts:
        return None
    sign, before, late_sign, digits, exponent, after = parts.groups("")
    if (sign and late_sign) or (before and after):
        return None
    unit, values = before + after, dict[str, float]()
    for mark, pattern in _DIGITS_BY_MARK.items():
        if pattern.fullmatch(digits):
            plain = re.sub(f"[^0-9{mark}]", "", digits).replace(mark, ".")
            exact = Decimal(sign + late_sign + plain + exponent)
            if unit == "%":
                values[mark] = float(exact / 100)
            else:
                whole = mark not in digits and not exponent
                values[mark] = int(exact) if whole else float(exact)
    return _Numeral(values, "₪" if "ש" in unit else unit) if values else None


def _proven_marks(numerals: Iterable[_Numeral]) -> set[str]:
    """Return the decimal marks that some cell leaves no doubt about."""
    return {mark for n in numerals if len(n.values) == 1 for mark in n.values}


class _NumberColumn(NamedTuple):
    """A column of numbers whose decimal mark is not yet chosen."""

    name: str
    cells: list[object]
    numerals: dict[object, _Numeral]

    def refuse(self, cell: object, cause: str) -> _TableError:
        message = f"column {self.name!r} holds {cell!r}, {cause}"
        return _TableError(message, self.cells.index(cell))

    def check_units(self) -> None:
        """Refuse two currencies, or percentages beside other numbers."""
        units = {n.unit: cell for cell, n in self.numerals.items()}
        if "%" not in units:
            units.pop("", None)
        if len(units) > 1:
            first, second, *_ = units.values()
            raise self.refuse(
                second, f"and also {first!r}. Use one unit in a column."
            )

    def choose_mark(
        self, decimal: str | None, elsewhere: set[str], by_commas: bool
    ) -> str:
        """Choose by the column, then `decimal`, then the rest of the file."""
        proven = _proven_marks(self.numerals.values())
        doubts = [cell for cell, n in self.numerals.items() if n.ambiguous]
        if doubts and decimal:
            proven.add(decimal)
        if len(proven) > 1:
            votes = Counter(
                m for n in self.numerals.values() for m in n.values
            )
            mark = decimal or votes.most_common(1)[0][0]
            odd = [c for c, n in self.numerals.items() if mark not in n.values]
            raise self.refuse(
                odd[0],
                f"which does not fit decimal={mark!r}. "
                "Use one decimal mark in a column.",
            )
        if proven or not doubts:
            return min(proven, default=".")

        cell, numeral = doubts[0], self.numerals[doubts[0]]
        if "," in str(cell):
            usual = numeral.unit in ("₪", "$", "£")  # these go with points
        else:
            usual = by_commas and numeral.unit in ("", "%", "₪", "$", "£")
        hints = elsewhere | {"."} if usual else elsewhere
        if len(hints) == 1:
            return min(hints)
        raise self.refuse(
            cell,
            "which could mean two things. "
            f"Pass decimal='.' to read it as {numeral.values['.']}, "
            f"or decimal=',' to read it as {numeral.values[',']}.",
        )

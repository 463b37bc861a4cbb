"""Numbers as people write them: 10 237,65 and ₪1,200 and 12%.

A long column has few shapes, such as 1,101.11 for 2,409.75. Each shape is
examined once, and then the whole column is converted together.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

SIGNS = "".join(
    chr(code)
    for code in range(0x10000)
    if unicodedata.category(chr(code)) == "Sc"
)
UNIT = rf'%|[A-Z]{{0,2}}\$|[{SIGNS}]|zł|ש["״]?ח|Kč|kr'
SPELLING = str.maketrans("\u2212\u2013\u202f\u2009\u2019", "--  '")
PARTS = re.compile(
    rf"([-+]?) *({UNIT})? *([-+]?)([0-9.,][0-9.,' ]*?|-)"
    rf"([eE][-+]?[0-9]{{1,3}})? *({UNIT})?"
)
MONEY = re.compile(rf"[{SIGNS}]|\d[.,]\d\d(?!\d)")
DIGITS = {
    ".": re.compile(
        r"(\d+|[1-9]\d?\d?([, '])\d{3}(\2\d{3})*"
        r"|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?|\.\d+"  # India's 1,10,990
    ),
    ",": re.compile(r"(\d+|[1-9]\d?\d?([. '])\d{3}(\2\d{3})*)(,\d*)?|,\d+"),
}
SHAPE = bytes.maketrans(b"23456789", b"11111111")


class Numeral(NamedTuple):
    """How a number is written."""

    marks: str  # the decimal marks that fit it
    doubtful: bool = False  # both fit, and give different values
    unit: str = ""


@lru_cache(maxsize=4096)
def read_numeral(cell: str) -> Numeral | None:
    """Return how a tidy cell writes its number, or None if it holds none."""
    text = cell.translate(SPELLING) if len(cell) < 400 else ""
    if text.lower().removeprefix("-") in ("inf", "infinity"):
        return Numeral(".,")
    if MONEY.search(text):  # a debt is (5.00) or 5.00-, but (1999) is a year
        text = re.sub(
            r"^([^(\d]*)\((.*)\)(?=\D*$)|^(.*\d)-$", r"-\1\2\3", text
        )
    parts = PARTS.fullmatch(text)
    if not parts:
        return None
    sign, before, late_sign, digits, exponent, after = parts.groups("")
    unit = before + after
    if (sign and late_sign) or (before and after) or (unit and exponent):
        return None
    if digits == "-":  # an accountant's zero
        fits = unit not in ("", "%") and not sign + late_sign
        return Numeral(".,", unit=unit) if fits else None
    marks = "".join(m for m in DIGITS if DIGITS[m].fullmatch(digits))
    doubtful = len(marks) == 2 and ("." in digits or "," in digits)
    return Numeral(marks, doubtful, unit) if marks else None


def shapes_of(cells: Iterable[str]) -> list[str]:
    """Return the cells with a 1 for each digit but 0."""
    return "\0".join(cells).encode().translate(SHAPE).decode().split("\0")


def usual_mark(cell: str, unit: str, by_commas: bool) -> str | None:
    """Return the decimal mark of a cell like 1,200, if custom settles it."""
    with_points = unit in ("$", "£", "₪", "₹", "¥") or unit.startswith("ש")
    if "," in cell:
        return "." if with_points else None
    return "." if by_commas and (with_points or unit in ("", "%")) else None


def to_numbers(cells: list[str], mark: str, units: set[str]) -> np.ndarray:
    """Convert numerals, giving integers if all are written as integers."""
    text = "\n".join(cells) + "\n"
    for unit in sorted(units, key=len, reverse=True):
        text = text.replace(unit, "") if unit else text
    for code, plain in SPELLING.items():
        text = text.replace(chr(code), chr(plain))
    spelling = bytes.maketrans(mark.encode() + b"(", b".-")
    groups = b" ')" + (b"," if mark == "." else b".")
    data = text.encode().translate(spelling, groups)
    if b"-\n" in data:  # a lone minus is zero, and a late one is a debt
        lines = [b"-0" + n[:-1] if n[-1:] == b"-" else n for n in data.split()]
        data = b"\n".join(lines) + b"\n"
    if "%" in units:
        data = data.replace(b"\n", b"e-2\n")
    values = (
        np.fromiter(map(float, data.split()), float, len(cells)) + 0
    )  # no -0
    whole = not data.strip(b"0123456789+-\n") and abs(values).max() < 2**53
    return values.astype(np.int64) if whole else values

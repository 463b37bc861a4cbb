"""Read the lines of a plain text file."""

import codecs
import textwrap
from pathlib import Path

from edubook.readers.paths import existing_file

_SAVE_AS = "Save it as plain text (.txt), with the encoding UTF-8."
# How other kinds of file begin. Some of them would pass for UTF-8.
_SIGNATURES = {
    b"PK\x03\x04": "a Word document or another packed file",
    b"\xd0\xcf\x11\xe0": "an old Word or Excel document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    codecs.BOM_UTF16_LE: "in UTF-16",
    codecs.BOM_UTF16_BE: "in UTF-16",
}


def read_lines(
    path: str | Path, *, width: int = 60, limit: int = 200_000
) -> list[str]:
    r"""Read the lines of a UTF-8 text file, without the blank ones.

    Parameters
    ----------
    path
        The file.
    width
        A longer line is broken into several, between words where possible.
    limit
        Of a longer file, only this many characters are read, from its
        start. A printed line says so.

    Raises
    ------
    ValueError
        If the file is missing, is not UTF-8 text, or has no text in it.

    Examples
    --------
    >>> path = Path("cities.txt")
    >>> _ = path.write_text("Haifa\n\nRio de Janeiro\n", encoding="utf-8")
    >>> read_lines(path, width=10)
    ['Haifa', 'Rio de', 'Janeiro']
    >>> path.unlink()
    """
    if width < 1 or limit < 1:
        raise ValueError(
            f"width and limit must be at least 1, not {width} and {limit}."
        )
    path = existing_file(path)
    with path.open("rb") as file:
        start = file.read(8)
    for signature, kind in _SIGNATURES.items():
        if start.startswith(signature):
            raise ValueError(f"Cannot read {path}: it is {kind}. {_SAVE_AS}")

    # surrogateescape keeps a bad byte in its place, so its line can be named.
    with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
        text, is_cut = file.read(limit), bool(file.read(1))
    lines: list[str] = []
    for number, line in enumerate(text.split("\n"), start=1):
        if any(c == "\0" or "\udc80" <= c <= "\udcff" for c in line):
            raise ValueError(
                f"Cannot read {path}: line {number} is not UTF-8 text. "
                f"{_SAVE_AS}"
            )
        lines += filter(str.strip, textwrap.wrap(line.strip(), width))
    if not lines:
        where = f"its first {limit:,} characters" if is_cut else "it"
        raise ValueError(f"Cannot read {path}: there is no text in {where}.")
    if is_cut:
        print(f"The file is long: using its first {limit:,} characters.")
    return lines

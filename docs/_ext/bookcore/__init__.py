"""What the build and the pages share: scripts, records and editions."""

from pathlib import Path


class BookError(Exception):
    """A fault in the book, worded for its author: file, line and fix."""


def read_source(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeError:
        raise BookError(f"{path}: save this file as UTF-8.") from None

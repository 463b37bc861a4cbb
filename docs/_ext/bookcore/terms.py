"""An edition's glossary entries: a file under terms/ for each chapter."""

import re
from functools import cache
from pathlib import Path

from bookcore import read_source
from bookcore.editions import Edition


def split_entry(entry: str) -> tuple[str, str]:
    """'name (key)', or just 'key', as the key and the name."""
    match = re.fullmatch(r"(.+) \(([^()]+)\)", entry.strip())
    return (match[2], match[1]) if match else (entry.strip(), entry.strip())


@cache
def _parse(source: str) -> dict[str, str]:
    return dict(map(split_entry, re.findall(r"(?m)^(.+)\n: ", source)))


def term_files(edition: Edition) -> list[Path]:
    return sorted(edition.folder.glob("terms/*.md"))


def term_names(edition: Edition) -> dict[str, str]:
    """The edition's name for each key."""
    return {
        key: name
        for path in term_files(edition)
        for key, name in _parse(read_source(path)).items()
    }

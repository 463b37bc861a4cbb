"""An edition's table of contents, read from the toctrees of its index."""

import re
from dataclasses import dataclass
from itertools import count

from bookcore import BookError
from bookcore.editions import Edition

TOCTREE = re.compile(r"(?ms)^([`:]{3,})\{toctree\}\n(.*?)^\1")


@dataclass(frozen=True)
class Part:
    caption: str
    pages: list[str]
    is_lettered: bool = False  # its chapters take letters, not numbers


def read_contents(edition: Edition) -> list[Part]:
    parts = []
    for _, body in TOCTREE.findall(edition.read("index")):
        caption = re.search(r"(?m)^:caption: *(.+)$", body)
        entries = re.findall(r"(?m)^ *([^:\s].*?)(?:\.md)? *$", body)
        if odd := [e for e in entries if not re.fullmatch(r"[\w-]+", e)]:
            raise BookError(
                f"{edition.source('index')}: the toctree has {odd[0]!r}. "
                "Write only a page's name; its heading is its title."
            )
        pages = list(filter(edition.has, entries))  # Sphinx names the others
        is_lettered = ":class: lettered" in body
        parts.append(Part(caption[1] if caption else "", pages, is_lettered))
    return parts


def page_order(edition: Edition) -> list[str]:
    return [page for part in read_contents(edition) for page in part.pages]


def chapters(edition: Edition) -> dict[str, str]:
    """Each chapter's number or letter. A chapter is a page with exercises."""
    numbers, letters = map(str, count(1)), iter(edition.text["letters"])
    return {
        page: next(letters if part.is_lettered else numbers)
        for part in read_contents(edition)
        for page in part.pages
        if "{exercise}" in edition.read(page)
    }

"""An edition's table of contents, read from the toctrees of its index."""

import re
from dataclasses import dataclass

from bookcore.editions import Edition

TOCTREE = re.compile(r"^```\{toctree\}\n(.*?)^```", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Part:
    caption: str
    pages: list[str]


def read_contents(edition: Edition) -> list[Part]:
    parts = []
    for body in TOCTREE.findall(edition.read("index")):
        caption = re.search(r"^:caption: *(.+)$", body, re.MULTILINE)
        pages = re.findall(r"^([\w-]+)(?:\.md)?\s*$", body, re.MULTILINE)
        pages = list(filter(edition.has, pages))
        parts.append(Part(caption[1] if caption else "", pages))
    return parts


def page_order(edition: Edition) -> list[str]:
    return [page for part in read_contents(edition) for page in part.pages]

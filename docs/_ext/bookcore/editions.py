"""Editions: each is a folder of prose with a catalogue of interface text."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bookcore import BookError, read_source

REFERENCE = "en"  # the complete edition, which the others are held to


@dataclass(frozen=True)
class Edition:
    folder: Path
    name: str
    direction: str
    decimal_mark: str
    thousands_mark: str
    text: dict[str, str]
    search: dict[str, Any]
    feedback: dict[str, str] = field(default_factory=dict)  # check_answer's

    @property
    def code(self) -> str:
        return self.folder.name

    def source(self, page: str) -> Path:
        return self.folder / f"{page}.md"

    def feedback_file(self, page: str) -> Path:
        return self.folder / "feedback" / f"{page}.toml"

    def has(self, page: str) -> bool:
        return self.source(page).is_file()

    def read(self, page: str) -> str:
        return read_source(self.source(page))

    def title(self, page: str) -> str:
        heading = re.search(r"^# (.+)$", self.read(page), re.MULTILINE)
        return re.sub("[`*$]", "", heading[1]).strip() if heading else page


def read_editions(docs: Path) -> dict[str, Edition]:
    editions = {}
    for path in sorted(docs.glob("*/catalogue.toml")):
        try:
            fields = tomllib.loads(read_source(path))
            editions[path.parent.name] = Edition(path.parent, **fields)
        except (tomllib.TOMLDecodeError, TypeError) as error:
            raise BookError(f"{path}: {error}") from None
    for edition in editions.values():
        if missing := editions[REFERENCE].text.keys() - edition.text.keys():
            raise BookError(
                f"{edition.folder / 'catalogue.toml'}: translate these "
                f"under [text]: {', '.join(sorted(missing))}."
            )
    return editions

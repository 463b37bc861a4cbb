"""Find the file or folder that a typed or pasted path names."""

import difflib
import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

WEB_ADDRESS = re.compile(r"(https?|ftp):[/\\]|www\.", re.IGNORECASE)
ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz")
UNPACK = "Unpack it (Extract All, or !unzip in a notebook)"


def existing_file(path: str | Path) -> Path:
    """Return the file at `path`, or raise a ValueError that says why not."""
    return _existing(path, "file")


def existing_folder(path: str | Path) -> Path:
    """Return the folder at `path`, or raise a ValueError that says why not."""
    return _existing(path, "folder")


def _existing(typed: str | Path, kind: str) -> Path:
    if not isinstance(typed, str | os.PathLike):
        raise ValueError(
            f"Expected the path of a {kind}, in quotation marks, "
            f"not a value of type {type(typed).__name__}."
        )
    name = os.fspath(typed)
    # os.path, unlike pathlib, never raises for a name that cannot exist.
    if not os.path.exists(name):  # noqa: PTH110
        name = _as_meant(name)
    if not name:
        raise ValueError(f"The path is empty. Name a {kind}.")
    path = Path(os.path.expanduser(name))  # noqa: PTH111
    try:
        cause = _fault(path, kind)
    except OSError as error:
        cause = f"{error.strerror}. Check the path, and who may read it."
    if cause:
        shown = name if name.isprintable() else repr(name)
        raise ValueError(f"Cannot read {shown}: {cause}")
    return path


def _as_meant(name: str) -> str:
    """Drop the hidden marks, spaces and quotes that pasting brings along."""
    visible = "".join(c for c in name if unicodedata.category(c) != "Cf")
    # A file's own name may hold a direction mark, so those at the ends first.
    inner = name.strip("".join(set(name) - set(visible)) + " \"'")
    if os.path.exists(os.path.expanduser(inner)):  # noqa: PTH110, PTH111
        return inner
    return visible.strip(" \"'“”")


def _fault(path: Path, kind: str) -> str | None:
    """Return what is wrong with `path`, and how to mend it."""
    if escape := re.search(r"[\x00-\x1f]", str(path)):
        return (
            f"the path holds {escape[0]!r}, since a backslash has a meaning "
            "in Python. Write the path with / instead."
        )
    if WEB_ADDRESS.match(str(path)) and not path.exists():
        return (
            f"it is a web address. Download the {kind}, then give its path "
            "on this computer. In Colab, upload it first."
        )
    for part in path, *path.parents:
        if part.suffix.lower() in ARCHIVES and part.is_file():
            return (
                f"{part.name} is a {part.suffix[1:].lower()} archive. "
                f"{UNPACK}, then name the {kind} that was in it."
            )
    if not path.exists():
        return f"there is no such {kind}. {_where_to_look(path.absolute())}"
    if kind == "file" and not path.is_file():
        return "it is a folder. Name one file inside it."
    if kind == "folder" and not path.is_dir():
        return "it is a file. Name the folder that holds the files."
    if not os.access(path, os.R_OK):
        return "there is no permission to read it. Copy it to your own folder."
    return None


def _where_to_look(path: Path) -> str:
    """Name the deepest folder that exists, and a likely name in it."""
    if re.search(r"/[A-Za-z]:[/\\]", str(path)):
        return (
            "That is a Windows path, and this code runs on another system. "
            "In Colab, upload it first, then copy its path from there."
        )
    while not path.parent.is_dir() and path != path.parent:
        path = path.parent
    names: dict[str, str] = {}
    with suppress(OSError):
        names = {p.name.lower(): p.name for p in path.parent.iterdir()}
    advice = "Check the name and its extension."
    for near in difflib.get_close_matches(path.name.lower(), names, 1):
        advice = f"Did you mean {names[near]!r}?"
        if near.endswith(ARCHIVES):
            advice = f"There is {names[near]!r}. {UNPACK}."
    return f"{path.parent} holds nothing named {path.name!r}. {advice}"

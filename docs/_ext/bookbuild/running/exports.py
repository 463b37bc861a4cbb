"""Turning what a script saved into data for the widgets on its page."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bookbuild.running.pad_layers import read_layers
from bookcore import BookError

# A file in the script's folder: the global that it becomes, and its reader.
EXPORTS: dict[str, tuple[str, Callable[[Path], Any]]] = {
    "weights.npz": ("padLayers", read_layers),
    "replies.json": ("gameReplies", lambda p: json.loads(p.read_bytes())),
}


def write_exports(saved: Path, record_folder: Path) -> list[str]:
    """Write scripts, since a page opened from a disk may not fetch data."""
    written = []
    for name, (variable, read) in EXPORTS.items():
        if (path := saved / name).exists():
            try:
                data = json.dumps(read(path), separators=(",", ":"))
            except ValueError as error:
                raise BookError(f"{saved.name}'s {name}: {error}.") from None
            script = record_folder / f"{path.stem}.js"
            script.write_text(f"window.{variable} = {data};\n", "utf-8")
            written.append(script.name)
    return written

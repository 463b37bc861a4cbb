"""Find the classes, and any ready split, in the reader's folder of photos."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from edubook.readers.paths import existing_folder

# HEIC is listed so that such photos are reported, not passed over.
_PHOTO_SUFFIXES = (
    *(".jpg", ".jpeg", ".jfif", ".png", ".bmp", ".gif", ".tif", ".tiff"),
    *(".webp", ".avif", ".ppm", ".pgm", ".heic", ".heif"),
)
_SET_WORDS = {
    "training": {"train", "training", "אימון"},
    "validation": {"val", "valid", "validation", "dev", "ולידציה"},
    "test": {"test", "testing", "בדיקה"},
}


class Photo(NamedTuple):
    file: Path
    name: str  # of its class
    part: str  # "training", unless a ready split says otherwise


class Layout(NamedTuple):
    root: Path
    classes: list[str]
    photos: list[Photo]  # the training set's first
    unsorted: list[Path]  # photos that are in no class of any set


def read_layout(folder: str | Path) -> Layout:
    """Return each photo's class and set, as the folders' names give them."""
    root = existing_folder(folder)
    classes, photos = set(), []
    for part, home in _find_sets(_unwrapped(root)).items():
        for subfolder in _subfolders(home):
            classes.add(subfolder.name)
            photos += [
                Photo(file, subfolder.name, part)
                for file in _photos_under(subfolder)
            ]
    placed = {photo.file for photo in photos}
    unsorted = [file for file in _photos_under(root) if file not in placed]
    return Layout(root, sorted(classes), photos, unsorted)


def _find_sets(folder: Path) -> dict[str, Path]:
    """Return, for each set, the folder that holds its classes."""
    named = {
        part: [
            subfolder
            for subfolder in _subfolders(folder)
            if words & set(re.findall(r"[^\W\d_]+", subfolder.name.lower()))
        ]
        for part, words in _SET_WORDS.items()
    }
    found = {part: homes for part, homes in named.items() if homes}
    homes = [home for part in found for home in found[part]]
    if len(found) < 2 and not any(map(_subfolders, homes)):
        return {"training": _with_classes(folder)}  # a train may be a class
    one_each = len(found) == len(homes) == len(set(homes))
    if len(found) < 2 or "training" not in found or not one_each:
        raise ValueError(
            f"{folder} holds {[f.name for f in _subfolders(folder)]}, which "
            "may be classes or a ready split. For a split, keep one folder "
            "named train, beside val or test or both. Otherwise rename them, "
            "or name the folder that directly holds the classes' folders."
        )
    sets = {part: _unwrapped(found[part][0]) for part in found}
    _with_classes(sets["training"])
    # A competition's test photos come without classes.
    return {part: home for part, home in sets.items() if _subfolders(home)}


def _with_classes(folder: Path) -> Path:
    if not _subfolders(folder)[1:]:
        raise ValueError(
            f"{folder} needs a subfolder for each of at least two classes, "
            f"but has {[f.name for f in _subfolders(folder)] or 'none'}. Sort "
            "the photos into folders, and name the folder that holds those."
        )
    return folder


def _unwrapped(folder: Path) -> Path:
    """Go down through folders that only wrap another, as unzipping leaves."""
    while len(inner := _subfolders(folder)) == 1 and _subfolders(inner[0]):
        folder = inner[0]
    return folder


def _subfolders(folder: Path) -> list[Path]:
    return [
        folder / name
        for name in sorted(e.name for e in os.scandir(folder) if e.is_dir())
        if not _is_hidden(name)
    ]


def _photos_under(folder: Path) -> list[Path]:
    photos: list[Path] = []
    for parent, subfolders, names in os.walk(folder, followlinks=True):
        subfolders[:] = sorted(n for n in subfolders if not _is_hidden(n))
        photos += [
            Path(parent, name)
            for name in sorted(names)
            if name.lower().endswith(_PHOTO_SUFFIXES) and not _is_hidden(name)
        ]
    return photos


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "__pycache__")

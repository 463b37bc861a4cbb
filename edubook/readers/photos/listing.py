"""List the reader's photos for a project, each of them once."""

from collections import Counter, defaultdict
from pathlib import Path

import pandas as pd
from tqdm import tqdm

from edubook.readers.photos.copies import group_copies
from edubook.readers.photos.layout import Layout, Photo, read_layout
from edubook.readers.pictures import open_picture

_FEWEST = 5  # three to train on, one to validate and one to test
_MOST_NAMED = 10


def list_photos(folder: str | Path) -> tuple[pd.DataFrame, list[str]]:
    """Return a table of a folder's photos, and notes on what was left out.

    Of a photo that is there twice, resized or not, one is kept: the training
    set's, if it has one. A photo that is in two classes is left out of both.
    The files are never changed.

    Parameters
    ----------
    folder : str or Path
        Holds a subfolder for each class, named in any alphabet. Or it holds
        a ready split: ``train``, beside ``val`` or ``test`` or both, each
        with such subfolders. Folders that only wrap these are passed through.

    Returns
    -------
    photos : DataFrame
        Each photo's ``file``, ``class`` and ``set``. The set is "training"
        unless a ready split makes it "validation" or "test". Where there is
        ``val`` and no ``test``, its photos are the test set.
    notes : list of str
        Lines for a report.

    Raises
    ------
    ValueError
        If a photo cannot be read, there are not two classes, or a class has
        too few photos. The message says how many to add.

    Examples
    --------
    >>> from edubook import make_sample_photos
    >>> photos, notes = list_photos(make_sample_photos())
    >>> photos["class"].unique().tolist()
    ['astronaut', 'cat', 'coffee', 'rocket']
    >>> notes[0]
    'Copies left out: 1'
    """
    layout = read_layout(folder)
    _require_enough(layout, layout.photos)
    kept, notes = _without_copies(layout)
    _require_enough(layout, kept, notes)

    unsorted = Counter(file.parent for file in layout.unsorted)
    notes += _shortened(
        [
            f"Left out: {count} in {parent} (in no class of any set)"
            for parent, count in unsorted.items()
        ]
    )
    photos = pd.DataFrame(kept, columns=["file", "class", "set"])
    if "test" not in set(photos["set"]):
        photos["set"] = photos["set"].replace("validation", "test")
    return photos, notes


def _without_copies(layout: Layout) -> tuple[list[Photo], list[str]]:
    photos = tqdm(layout.photos, "Checking", unit=" photos")
    numbers = group_copies(open_picture(photo.file) for photo in photos)
    groups = defaultdict(list)
    for number, photo in zip(numbers, layout.photos, strict=True):
        groups[number].append(photo)

    kept, notes = [], []
    for group in groups.values():
        files = [p.file.relative_to(layout.root).as_posix() for p in group]
        if len({photo.name for photo in group}) > 1:
            notes += [f"Left out: {f} (also in another class)" for f in files]
        else:
            kept.append(group[0])
            notes += [f"Left out: {f} (copy of {files[0]})" for f in files[1:]]
    return kept, [f"Copies left out: {len(notes)}", *_shortened(notes)]


def _require_enough(
    layout: Layout, photos: list[Photo], notes: list[str] | None = None
) -> None:
    counts = Counter((photo.name, photo.part) for photo in photos)
    fewest = {photo.part: 1 for photo in layout.photos} | {"training": _FEWEST}
    lacking = [
        f"{name} has {counts[name, part]}"
        + (f" in the {part} set" if len(fewest) > 1 else "")
        + f": add at least {least - counts[name, part]} more"
        for name in layout.classes
        for part, least in fewest.items()
        if counts[name, part] < least
    ]
    if lacking:
        heading = (
            f"Some classes in {layout.root} have too few different photos to "
            "train on and to test. Add photos (30 in a class is a good "
            "start), or move those classes' folders away."
        )
        raise ValueError("\n  ".join([heading, *lacking, *(notes or [])]))


def _shortened(notes: list[str]) -> list[str]:
    more = len(notes) - _MOST_NAMED
    return notes[:_MOST_NAMED] + [f"... and {more} more"] * (more > 0)

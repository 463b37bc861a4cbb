"""Open the reader's folder of pictures, with a subfolder for each class."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from torchvision.datasets import ImageFolder

from edubook.readers.photos.layout import Layout, read_layout
from edubook.readers.pictures import open_picture


def open_image_folder(
    folder: str | Path, transform: Callable | None = None
) -> ImageFolder:
    """Return an ``ImageFolder`` that copes with a folder as people keep it.

    Hidden folders and files that are not pictures are passed over. Each
    picture comes upright and in RGB, shrunk if it is over 2,000 pixels wide
    or high. The files are never changed.

    Parameters
    ----------
    folder : str or Path
        Holds a subfolder for each class, named in any alphabet. They may
        lie inside a wrapping folder, or inside ``train``, ``val`` and
        ``test``, which are then pooled; :func:`list_photos` keeps them apart.
    transform : callable, optional
        Applied to each picture as it is fetched.

    Raises
    ------
    ValueError
        If there are fewer than two classes, or a class has fewer than two
        pictures; and on fetching a picture that cannot be read.

    Examples
    --------
    >>> import tempfile
    >>> from PIL import Image
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     for name in "cat/1.JPG", "cat/2.png", "dog/1.png", "dog/2.bmp":
    ...         Path(folder, name).parent.mkdir(exist_ok=True)
    ...         Image.new("L", (8, 8)).save(Path(folder, name))
    ...     photos = open_image_folder(folder)
    >>> photos.classes, photos.targets
    (['cat', 'dog'], [0, 0, 1, 1])
    """
    layout = read_layout(folder)
    photos = _LaidOutImageFolder(layout, transform)
    for label, name in enumerate(photos.classes):
        if (count := photos.targets.count(label)) < 2:
            raise ValueError(
                f"In {layout.root}, {name} holds "
                f"{('no pictures', 'one picture')[count]}. A class needs "
                "some to train on and some to test on. Add JPEG or PNG "
                "files, or move the folder away."
            )
    return photos


class _LaidOutImageFolder(ImageFolder):
    def __init__(self, layout: Layout, transform: Callable | None) -> None:
        self._layout = layout
        super().__init__(layout.root, transform, loader=open_picture)

    def find_classes(self, *_: Any) -> tuple[list[str], dict[str, int]]:
        names = self._layout.classes
        return names, {name: label for label, name in enumerate(names)}

    def make_dataset(self, *_: Any, **__: Any) -> list[tuple[str, int]]:
        labels = self.find_classes()[1]
        return [
            (str(photo.file), labels[photo.name])
            for photo in self._layout.photos
        ]

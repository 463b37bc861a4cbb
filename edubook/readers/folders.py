"""Open the reader's folder of pictures, with a subfolder for each class."""

from collections.abc import Callable
from pathlib import Path

from PIL import Image
from torchvision.datasets import ImageFolder

from edubook.readers.pictures import open_picture

# HEIC is listed so that such photos are reported, not passed over.
_PHOTO_SUFFIXES = (
    *(".jpg", ".jpeg", ".jfif", ".png", ".bmp", ".gif", ".tif", ".tiff"),
    *(".webp", ".avif", ".ppm", ".pgm", ".heic", ".heif"),
)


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
        Holds a subfolder for each class, named in any alphabet.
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
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     for name in "cat/1.JPG", "cat/2.png", "dog/1.png", "dog/2.bmp":
    ...         Path(folder, name).parent.mkdir(exist_ok=True)
    ...         Image.new("L", (8, 8)).save(Path(folder, name))
    ...     photos = open_image_folder(folder)
    >>> photos.classes, photos.targets
    (['cat', 'dog'], [0, 0, 1, 1])
    """
    root = Path(folder).expanduser()
    if not root.is_dir():
        raise ValueError(
            f"There is no folder {str(root.absolute())!r}. Check the path, "
            "and unpack the folder if it is in a zip file."
        )

    def is_photo(path: str) -> bool:
        inside = Path(path).relative_to(root)
        hidden = any(map(_is_hidden_name, inside.parts))
        return inside.suffix.lower() in _PHOTO_SUFFIXES and not hidden

    photos = _VisibleImageFolder(
        root,
        transform,
        loader=_load_photo,
        is_valid_file=is_photo,
        allow_empty=True,
    )
    for label, name in enumerate(photos.classes):
        if (count := photos.targets.count(label)) < 2:
            raise ValueError(
                f"{root / name} holds {('no pictures', 'one picture')[count]}."
                " A class needs some to train on and some to test on. Add "
                "JPEG or PNG files, or move the folder away."
            )
    return photos


def _is_hidden_name(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "__pycache__")


class _VisibleImageFolder(ImageFolder):
    def find_classes(
        self, directory: str | Path
    ) -> tuple[list[str], dict[str, int]]:
        names = sorted(
            entry.name
            for entry in Path(directory).iterdir()
            if entry.is_dir() and not _is_hidden_name(entry.name)
        )
        if len(names) < 2:
            raise ValueError(
                f"{directory} needs a subfolder for each of at least two "
                f"classes, but has {names or 'none'}. Name the folder that "
                "directly holds the classes' folders."
            )
        return names, {name: label for label, name in enumerate(names)}


def _load_photo(path: str) -> Image.Image:
    try:
        return open_picture(Path(path))
    except ValueError as error:
        raise ValueError(f"Cannot read {path}: {error}") from None

"""Open the reader's picture, however it was saved."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageOps, ImageStat, UnidentifiedImageError

from edubook.readers.paths import existing_file

_MAX_MEGAPIXELS = 250  # the largest phone cameras take about 200
_DECODED_SIDE = 1000  # a large picture is shrunk to no less than this
_PICTURE_FORMATS = ("JPEG", "PNG", "BMP", "GIF", "TIFF", "WEBP", "PPM", "AVIF")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_PILLOW_LIMIT_LOCK = threading.Lock()


def open_picture(path: str | Path) -> Image.Image:
    """Return the file as an upright, opaque RGB picture of a handy size."""
    file = existing_file(path)
    try:
        return _open_file(file)
    except ValueError as error:
        raise ValueError(f"Cannot read {file}: {error}") from error.__cause__


def _open_file(path: Path) -> Image.Image:
    try:
        with (
            _without_pillow_limit(),
            Image.open(path, formats=_PICTURE_FORMATS) as picture,
        ):
            width, height = picture.size
            if width * height <= _MAX_MEGAPIXELS * 1e6:
                return plain_picture(picture)
    except UnidentifiedImageError:
        raise ValueError(_why_not_a_picture(path)) from None
    except PermissionError:
        raise ValueError(
            "there is no permission to read it. Close any program that "
            "has it open, or copy it to a folder of your own."
        ) from None
    except (OSError, RuntimeError, SyntaxError, ValueError) as error:
        raise ValueError(
            f"the picture is damaged or cut short ({error}). Copy or "
            "upload it again, and wait until that has finished."
        ) from error
    raise ValueError(
        f"{width} x {height} pixels is past the limit of {_MAX_MEGAPIXELS} "
        "megapixels. Crop it, or save a smaller copy."
    )


def _why_not_a_picture(path: Path) -> str:
    with path.open("rb") as file:
        header = file.read(12)
    if not header:
        return "the file is empty. Save or upload it again."
    if header[4:8] == b"ftyp" and header[8:] in _HEIC_BRANDS:
        return (
            "this is a HEIC photo, which Pillow cannot read. Export it as "
            "JPEG, or take a screenshot of it; renaming is not enough."
        )
    return (
        "this is not an image in a known format. Save it as PNG, "
        "JPEG or BMP; renaming is not enough."
    )


@contextmanager
def _without_pillow_limit() -> Iterator[None]:
    """Lift Pillow's size limit, which real phone photos exceed."""
    with _PILLOW_LIMIT_LOCK, warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # about odd metadata
        limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = limit


def plain_picture(picture: Image.Image) -> Image.Image:
    """Return an upright, opaque RGB copy of a handy size."""
    shrink = max(1, max(picture.size) // _DECODED_SIDE)
    # A JPEG can be decoded straight to a smaller size, many times faster.
    picture.draft(None, (-(-picture.width // shrink), 1))
    picture.load()
    orientation = picture.getexif().get(ExifTags.Base.Orientation, 1)

    if picture.mode.startswith(("I", "F")):  # more than 8 bits of grey
        mode = "F"
    elif picture.has_transparency_data:
        mode = "RGBA"
    else:
        mode = "L" if picture.mode in ("1", "L") else "RGB"
    if picture.mode != mode:
        picture = picture.convert(mode)
    picture = picture.reduce(max(1, max(picture.size) // _DECODED_SIDE))

    if mode == "F":
        values = np.asarray(picture)
        picture = Image.fromarray(values * (255 / (values.max() or 1)))
    elif mode == "RGBA":
        picture = _on_paper(picture)
    picture = picture.convert("RGB")
    # Pillow rewrites the other metadata as it turns, and odd tags stop it.
    picture.info = {}
    picture.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(picture)


def _on_paper(picture: Image.Image) -> Image.Image:
    """Put white behind what is transparent, or black if the ink is pale."""
    visible = ImageStat.Stat(picture.convert("L"), picture.getchannel("A"))
    # Dark ink on a white patch is pale on average, but has no pale ink.
    darker_tones = np.searchsorted(
        np.cumsum(visible.h), 0.02 * visible.count[0]
    )
    paper = "black" if darker_tones > 170 else "white"
    return Image.alpha_composite(
        Image.new("RGBA", picture.size, paper), picture
    )

"""A small folder of photos, for a reader who has none yet."""

from itertools import product
from pathlib import Path

from PIL import Image
from skimage import data

from edubook.output import output_folder

_SIDE = 100


def make_sample_photos() -> Path:
    """Cut four of scikit-image's photos into pieces, and return their folder.

    Each photo is a class. One piece is saved a second time, smaller.

    Examples
    --------
    >>> sorted(path.name for path in make_sample_photos().iterdir())
    ['astronaut', 'cat', 'coffee', 'rocket']
    """
    folder = output_folder("your_images") / "sample"
    wholes = {
        "astronaut": data.astronaut()[:400],
        "cat": data.chelsea(),
        "coffee": data.coffee(),
        "rocket": data.rocket()[120:],  # above that is empty sky
    }
    for name, whole in wholes.items():
        (folder / name).mkdir(parents=True, exist_ok=True)
        rows, columns = (range(size // _SIDE) for size in whole.shape[:2])
        for row, column in product(rows, columns):
            piece = whole[row * _SIDE :, column * _SIDE :][:_SIDE, :_SIDE]
            Image.fromarray(piece).save(folder / name / f"{row}{column}.jpg")
    with Image.open(folder / "cat" / "11.jpg") as original:
        original.reduce(2).save(folder / "cat" / "small.jpg")
    return folder

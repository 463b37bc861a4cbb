"""One photo, ready for a pretrained network."""

from pathlib import Path

import torch
from PIL import Image, ImageOps
from torchvision.transforms.v2 import functional

from edubook.readers.pictures import open_picture, plain_picture

_SIDE = 224


def read_photo(photo: str | Path | Image.Image) -> torch.Tensor:
    """Return a photo's middle square as a (3, 224, 224) tensor, from 0 to 1.

    ``photo`` is a file or a Pillow image. It is turned upright, grey is made
    RGB, and what is transparent gets a plain background.

    Raises
    ------
    ValueError
        If the photo cannot be read.

    Examples
    --------
    >>> read_photo(Image.new("LA", (640, 480))).shape
    torch.Size([3, 224, 224])
    """
    if isinstance(photo, Image.Image):
        picture = plain_picture(photo)
    else:
        picture = open_picture(photo)
    square = ImageOps.fit(picture, (_SIDE, _SIDE), Image.Resampling.BILINEAR)
    return functional.pil_to_tensor(square) / 255

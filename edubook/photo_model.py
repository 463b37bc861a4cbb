"""Use the model that the chapter "Your own images" saved."""

from functools import lru_cache
from pathlib import Path

import timm
import torch
from PIL import Image
from torch import nn
from torchvision.transforms import v2

from edubook.readers.paths import existing_file
from edubook.readers.photos.square import read_photo

_KEYS = {"backbone", "mean", "std", "classes", "state"}


def classify_photo(
    model_file: str | Path, photo: str | Path | Image.Image
) -> str:
    """Return the class that a saved model finds likeliest for a photo.

    The arguments and errors are those of :func:`photo_probabilities`.

    Examples
    --------
    >>> classify_photo("model.pt", "IMG_0042.JPG")  # doctest: +SKIP
    'sparrow'
    """
    return next(iter(photo_probabilities(model_file, photo)))


def photo_probabilities(
    model_file: str | Path, photo: str | Path | Image.Image
) -> dict[str, float]:
    """Return each class's probability for a photo, the likeliest first.

    The photo is prepared as in training, by :func:`read_photo`. The model
    runs on the CPU, and needs no network connection.

    Parameters
    ----------
    model_file : str or Path
        The ``model.pt`` of the chapter "Your own images". It holds the
        ``backbone``'s name, the channels' ``mean`` and ``std``, the
        ``classes``, and the ``state`` of the backbone and a linear head.
    photo : str, Path or Pillow image

    Raises
    ------
    ValueError
        If the photo cannot be read, or the file is not such a model.

    Examples
    --------
    >>> photo_probabilities("model.pt", "IMG_0042.JPG")  # doctest: +SKIP
    {'sparrow': 0.93, 'pigeon': 0.07}
    """
    file = existing_file(model_file).resolve()
    model, classes = _load(file, file.stat().st_mtime_ns)
    with torch.no_grad():
        chances = model(read_photo(photo)[None])[0].softmax(dim=0)
    order = chances.argsort(descending=True).tolist()
    return {classes[label]: chances[label].item() for label in order}


@lru_cache(maxsize=1)
def _load(file: Path, _saved_at: int) -> tuple[nn.Module, list[str]]:
    advice = (
        "Run the chapter your_images, and name the model.pt that it saves."
    )
    try:
        saved = torch.load(file, map_location="cpu", weights_only=True)
    except Exception as error:  # a file of another kind fails in many ways
        raise ValueError(
            f"{file} is damaged, or is not a saved model. {advice}"
        ) from error
    if not isinstance(saved, dict) or not saved.keys() >= _KEYS:
        raise ValueError(
            f"{file} does not say which network it holds: it comes from "
            f"another chapter, or from an earlier edition. {advice}"
        )
    backbone = timm.create_model(saved["backbone"], num_classes=0)
    try:
        classes, features = saved["state"]["1.weight"].shape
        model = nn.Sequential(backbone, nn.Linear(features, classes))
        model.load_state_dict(saved["state"])
    except (KeyError, RuntimeError) as error:
        raise ValueError(
            f"{file} holds other layers than {saved['backbone']} and one "
            "nn.Linear. Build the same layers yourself, and load its 'state'."
        ) from error
    normalize = v2.Normalize(saved["mean"], saved["std"])
    return nn.Sequential(normalize, model).eval(), saved["classes"]

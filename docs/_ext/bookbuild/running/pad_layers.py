"""A saved network, as the layers that the drawing pad's script runs."""

import base64
from pathlib import Path
from typing import Any

import numpy as np

STRIDES = (2, 2)  # of the first convolutions; the rest have 1. None pads
BATCH_NORM_EPSILON = 1e-5


def read_layers(path: Path) -> list[dict[str, Any]]:
    """Express an nn.Sequential's weights as convolutions and ReLUs.

    A dense layer is a convolution whose filter covers its whole input, and
    a batch normalization folds into the weights of the layer before it.
    """
    modules: dict[str, dict[str, np.ndarray]] = {}
    with np.load(path) as saved:
        for key, array in saved.items():
            module, _, name = key.rpartition(".")
            modules.setdefault(module, {})[name] = array

    layers: list[tuple[np.ndarray, np.ndarray, int]] = []
    strides = iter(STRIDES)
    channels, side = 1, 28
    for module, own in modules.items():
        weight = own["weight"]
        bias = own.get("bias", np.zeros(len(weight)))
        if "running_var" in own:
            scale = weight / np.sqrt(own["running_var"] + BATCH_NORM_EPSILON)
            weight, before, stride = layers.pop()
            weight = weight * scale[:, None, None, None]
            bias = bias + (before - own["running_mean"]) * scale
        else:
            if weight.shape[1:] == (channels * side * side,):
                weight = weight.reshape(-1, channels, side, side)
            if weight.ndim != 4 or weight.shape[1] != channels:
                raise ValueError(
                    f"layer {module} does not fit; the pad runs only dense "
                    f"layers and unpadded convolutions of strides {STRIDES} "
                    "and then 1"
                )
            channels, stride = len(weight), next(strides, 1)
            side = (side - weight.shape[-1]) // stride + 1
        layers.append((weight, bias, stride))
    return [
        {
            "size": weight.shape[-1],
            "stride": stride,
            "weight": _packed(weight),
            "bias": _packed(bias),
        }
        for weight, bias, stride in layers
    ]


def _packed(array: np.ndarray) -> str:
    return base64.b64encode(array.astype("<f4").tobytes()).decode()

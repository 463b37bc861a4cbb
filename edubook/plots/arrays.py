"""Bringing data and predictions from any device to NumPy, for drawing."""

from collections.abc import Callable, Sized
from typing import Any

import numpy as np
import torch
from torch import nn

Model = Callable[[torch.Tensor], torch.Tensor]


def to_numpy(data: Any) -> np.ndarray:
    if isinstance(data, torch.Tensor):
        return data.detach().cpu().numpy()
    if isinstance(data, list | tuple):
        return np.array([to_numpy(item) for item in data])
    return np.asarray(data)


def to_classes(labels: Any, names: Sized | None) -> np.ndarray:
    classes = to_numpy(labels).reshape(-1)
    if (
        classes.dtype.kind not in "biuf"
        or ((classes % 1 != 0) | (classes < 0)).any()
    ):
        raise ValueError(
            "Classes must be whole numbers, from 0. Number any names, and "
            "turn probabilities into predictions."
        )
    if names is not None and (classes >= len(names)).any():
        raise ValueError(
            f"There is a class {classes.max():.0f}, but the {len(names)} "
            f"class names are for classes 0 to {len(names) - 1}."
        )
    return classes.astype(int)


def predict(model: Model, inputs: np.ndarray, data: Any) -> np.ndarray:
    """Run a model where its weights are, or else where its data is."""
    modules = list(model.modules()) if isinstance(model, nn.Module) else []
    like = next(modules[0].parameters(), data) if modules else data
    batch = torch.tensor(inputs, dtype=torch.float32)
    if isinstance(like, torch.Tensor):
        dtype = like.dtype if like.is_floating_point() else batch.dtype
        batch = batch.to(like.device, dtype)
    modes = [module.training for module in modules]
    try:
        for module in modules:
            module.training = False
        with torch.no_grad():
            return to_numpy(model(batch))
    finally:
        for module, mode in zip(modules, modes):
            module.training = mode

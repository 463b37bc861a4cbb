"""Bringing data and predictions from any device to NumPy, for drawing."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import nn

_Model = Callable[[torch.Tensor], torch.Tensor]


def _to_numpy(data: Any) -> np.ndarray:
    if isinstance(data, torch.Tensor):
        return data.detach().cpu().numpy()
    if isinstance(data, list | tuple):
        return np.array([_to_numpy(item) for item in data])
    return np.asarray(data)


def _to_classes(labels: Any) -> np.ndarray:
    classes = _to_numpy(labels).reshape(-1).astype(float)
    if (classes % 1).any() or (classes < 0).any():
        raise ValueError(
            "Classes must be whole numbers, from 0. "
            "Turn probabilities into predictions first."
        )
    return classes.astype(int)


def _predict(model: _Model, inputs: np.ndarray, data: Any) -> np.ndarray:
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
            return _to_numpy(model(batch))
    finally:
        for module, mode in zip(modules, modes):
            module.training = mode

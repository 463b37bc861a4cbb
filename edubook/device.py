"""The choice of device."""

import os

import torch


def choose_device() -> torch.device:
    """Return the device to train on: CUDA, else MPS, else the CPU.

    The environment variable ``EDUBOOK_DEVICE`` overrides the choice.

    Raises
    ------
    ValueError
        If ``EDUBOOK_DEVICE`` names a device that this computer lacks.

    Examples
    --------
    >>> torch.ones(3, device=choose_device()).sum().item()
    3.0
    """
    wanted = os.environ.get("EDUBOOK_DEVICE", "").strip().lower()
    if not wanted:
        if torch.cuda.is_available():
            return torch.device("cuda")
        if torch.backends.mps.is_available():
            return torch.device("mps")
        return torch.device("cpu")
    try:
        torch.zeros(1, device=wanted).cpu()
    except (AssertionError, ImportError, RuntimeError) as error:
        raise ValueError(
            f"EDUBOOK_DEVICE asks for {wanted!r}, but PyTorch finds no such "
            "device on this computer. Set it to 'cpu', or unset it."
        ) from error
    return torch.device(wanted)

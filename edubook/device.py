"""The choice of device."""

import os
import sys
import warnings

import torch


def choose_device() -> torch.device:
    """Return the device to train on: CUDA, else MPS, else the CPU.

    A device that cannot compute is passed over, with the reason. The
    environment variable ``EDUBOOK_DEVICE`` overrides the choice.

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
    if wanted:
        if problem := _problem_with(wanted):
            raise ValueError(
                f"EDUBOOK_DEVICE asks for {wanted!r}, but PyTorch cannot use "
                f"it here ({problem}). Set it to 'cpu', or unset it."
            )
        return torch.device(wanted)
    for name, backend in ("cuda", torch.cuda), ("mps", torch.backends.mps):
        with warnings.catch_warnings(record=True, action="always") as said:
            is_there = backend.is_available()  # an old driver only warns
        problem = _first_line(said[0].message) if said else ""
        if is_there and not (problem := _problem_with(name)):
            return torch.device(name)
        if problem:
            print(f"Not using {name}: {problem}", file=sys.stderr)
    return torch.device("cpu")


def _problem_with(device: str) -> str:
    """Compute there: a GPU can be available, yet too old for this PyTorch."""
    try:
        with warnings.catch_warnings(action="ignore"):
            (torch.ones(1, device=device) + 1).cpu()
    except (AssertionError, ImportError, RuntimeError) as error:
        return _first_line(error)
    return ""


def _first_line(cause: object) -> str:
    return str(cause).strip().partition("\n")[0] or type(cause).__name__

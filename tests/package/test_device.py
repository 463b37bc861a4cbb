import warnings

import pytest
import torch

from edubook import choose_device


@pytest.mark.parametrize(
    "cuda, mps, chosen",
    [(True, True, "cuda"), (False, True, "mps"), (False, False, "cpu")],
)
def test_the_order_of_preference(monkeypatch, cuda, mps, chosen):
    monkeypatch.delenv("EDUBOOK_DEVICE", raising=False)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)
    monkeypatch.setattr(torch, "ones", lambda *_, device: torch.zeros(1))
    assert choose_device().type == chosen


def test_a_gpu_with_no_kernels_is_passed_over(monkeypatch, capsys):
    def ones(*_, device):
        raise RuntimeError("CUDA error: no kernel image is available\nMore")

    monkeypatch.delenv("EDUBOOK_DEVICE", raising=False)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", ones)
    assert choose_device().type == "cpu"
    said = "Not using cuda: CUDA error: no kernel image is available\n"
    assert capsys.readouterr().err == said


def test_an_old_driver_is_named_and_raises_no_warning(monkeypatch, capsys):
    def is_available():
        warnings.warn("The NVIDIA driver is too old", stacklevel=1)
        return False

    monkeypatch.delenv("EDUBOOK_DEVICE", raising=False)
    monkeypatch.setattr(torch.cuda, "is_available", is_available)
    assert choose_device().type != "cuda"
    assert "driver is too old" in capsys.readouterr().err


def test_the_variable_overrides_it(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setenv("EDUBOOK_DEVICE", " CPU ")
    assert choose_device().type == "cpu"


@pytest.mark.parametrize("name", ["cuda:99", "gpu", "xla", "meta"])
def test_an_absent_device_is_named(monkeypatch, name):
    monkeypatch.setenv("EDUBOOK_DEVICE", name)
    with pytest.raises(ValueError, match=f"asks for '{name}'"):
        choose_device()

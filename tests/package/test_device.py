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
    assert choose_device().type == chosen


def test_the_variable_overrides_it(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setenv("EDUBOOK_DEVICE", " CPU ")
    assert choose_device().type == "cpu"


@pytest.mark.parametrize("name", ["cuda:99", "gpu", "xla", "meta"])
def test_an_absent_device_is_named(monkeypatch, name):
    monkeypatch.setenv("EDUBOOK_DEVICE", name)
    with pytest.raises(ValueError, match=f"asks for '{name}'"):
        choose_device()

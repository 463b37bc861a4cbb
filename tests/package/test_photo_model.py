"""A saved photo model is rebuilt from its file alone."""

import os

import pytest
import timm
import torch
from PIL import Image
from torch import nn

from edubook import classify_photo, photo_probabilities, read_photo

PHOTO = Image.new("RGBA", (50, 70), (200, 30, 30, 128))


@pytest.fixture
def model():
    torch.manual_seed(0)
    backbone = timm.create_model("test_resnet", num_classes=0)
    return nn.Sequential(backbone, nn.Linear(backbone.num_features, 3)).eval()


@pytest.fixture
def saved(model):
    return {
        "backbone": "test_resnet",
        "mean": [0.5] * 3,
        "std": [0.1] * 3,
        "classes": ["חתול", "dog", "$5"],
        "state": model.state_dict(),
    }


def test_the_answer_is_the_models_own(tmp_path, model, saved):
    torch.save(saved, tmp_path / "model.pt")
    wanted = model((read_photo(PHOTO)[None] - 0.5) / 0.1)[0].softmax(0)
    found = photo_probabilities(tmp_path / "model.pt", PHOTO)
    in_order = [found[name] for name in saved["classes"]]
    assert in_order == pytest.approx(wanted.tolist(), abs=1e-6)
    answer = classify_photo(tmp_path / "model.pt", PHOTO)
    assert answer == saved["classes"][wanted.argmax()]


def test_a_model_that_was_saved_again_is_loaded_again(tmp_path, saved):
    for second, classes in enumerate(["abc", "xyz"]):
        torch.save(saved | {"classes": list(classes)}, tmp_path / "model.pt")
        os.utime(tmp_path / "model.pt", (second, second))
        assert classify_photo(tmp_path / "model.pt", PHOTO) in classes


def test_other_files_are_refused(tmp_path, saved):
    PHOTO.save(tmp_path / "photo.png")
    torch.save({"state": {}, "classes": []}, tmp_path / "photo_model.pt")
    torch.save(saved | {"state": {}}, tmp_path / "layers.pt")
    for name, message in [
        ("photo.png", "not a saved model"),
        ("photo_model.pt", "earlier edition"),
        ("layers.pt", "other layers"),
        ("missing.pt", "no such file"),
    ]:
        with pytest.raises(ValueError, match=message):
            classify_photo(tmp_path / name, PHOTO)

"""your_images runs on a reader's folder, with only the marked line changed."""

import contextlib
import re
from pathlib import Path

import matplotlib.pyplot as plt
import pytest
import torch
from PIL import ExifTags, Image
from torch import nn
from torchvision import models

SCRIPT = Path(__file__).parents[2] / "gallery" / "your_images.py"
CLASSES = ["חתול", "כלב קטן"]


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    """Run the script up to its marked line once, and the rest each time."""
    source = SCRIPT.read_text("utf-8")
    start, rest = re.split(r"(?m)^.*# <-- YOUR FOLDER.*$", source)
    names = {}

    def run(folder):
        own = dict(names)
        exec(f"photo_folder = {str(folder)!r}{rest}", own)
        return own

    with (
        contextlib.chdir(tmp_path_factory.mktemp("reader")),
        pytest.MonkeyPatch.context() as patch,
        plt.rc_context(),
    ):
        patch.setattr(plt, "show", lambda: plt.close("all"))
        exec(start, names)
        yield run


@pytest.fixture
def folder(tmp_path):
    """Pictures that are white above and black below, once upright."""
    root = tmp_path / "התמונות שלי"
    upright = Image.new("RGB", (60, 80))
    upright.paste("white", (0, 0, 60, 40))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    for name in CLASSES:
        (root / name).mkdir(parents=True)
        on_its_side = upright.transpose(Image.Transpose.ROTATE_90)
        on_its_side.save(root / name / "IMG_1.JPG", exif=exif)
        upright.convert("L").save(root / name / "ציור.PNG")
        upright.convert("RGBA").save(root / name / "3.png")
        for stray in "Thumbs.db", "notes.txt", "._IMG_1.JPG", ".DS_Store":
            (root / name / stray).write_bytes(b"not a picture")
    (root / ".ipynb_checkpoints").mkdir()
    (root / "__MACOSX").mkdir()
    upright.save(root / "cover.jpg")
    return root


def contents(folder):
    return {p: p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_a_folder_as_people_keep_it(lesson, folder):
    before = contents(folder)
    run = lesson(folder)
    assert contents(folder) == before
    assert run["photos"].classes == CLASSES
    assert run["photos"].targets == [0, 0, 0, 1, 1, 1]
    for photo, _ in run["photos"]:
        assert photo[:, :100].min() > 1
        assert photo[:, -100:].max() < -1


def test_the_saved_backbone_and_head_load(lesson, folder):
    run = lesson(folder)
    assert run["weights"] is None
    saved = torch.load("edubook_output/your_images/photo_model.pt", "cpu")
    backbone = models.mobilenet_v3_small(weights=None)
    backbone.classifier = nn.Identity()
    model = nn.Sequential(backbone, nn.Linear(576, 2)).eval()
    model.load_state_dict(saved["state"])
    assert saved["classes"] == CLASSES
    expected = run["photo_head"](run["photo_features"][:1]).cpu()
    torch.testing.assert_close(model(run["photos"][0][0][None]), expected)


def test_an_empty_class_is_named(lesson, folder):
    (folder / "דג").mkdir()
    (folder / "דג" / "notes.txt").touch()
    with pytest.raises(ValueError, match="דג holds no pictures"):
        lesson(folder)


@pytest.mark.parametrize("bytes_kept", [0, 20, -30])
def test_a_broken_image_is_named(lesson, folder, bytes_kept):
    whole = (folder / "חתול" / "IMG_1.JPG").read_bytes()
    (folder / "חתול" / "שבור.jpg").write_bytes(whole[:bytes_kept])
    with pytest.raises(ValueError, match=r"Cannot read .*חתול.שבור\.jpg"):
        lesson(folder)


def test_a_heic_photo_is_not_passed_over(lesson, folder):
    (folder / "חתול" / "IMG_2.HEIC").write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0")
    with pytest.raises(ValueError, match="IMG_2.HEIC.*JPEG"):
        lesson(folder)


@pytest.mark.parametrize(
    ("inside", "message"),
    [("..", "at least two"), ("חתול", "at least two"), ("x", "no folder")],
)
def test_the_wrong_folder_is_explained(lesson, folder, inside, message):
    with pytest.raises(ValueError, match=message):
        lesson(folder / inside)

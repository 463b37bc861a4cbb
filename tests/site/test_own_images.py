"""your_images runs on a reader's folder, with only the marked line changed."""

import re
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from edubook.datasets.pretrained import fetch_weights
from tests.sources import PYTHONPATH

ROOT = Path(__file__).parents[2]
SCRIPT = ROOT / "gallery" / "your_images.py"
INSECTS = ROOT.parent / "shared" / "real" / "photos" / "ants_and_bees"
RESULTS = Path("edubook_output", "your_images")
DISC, STRIPES = "עיגול", "$פסים_$"


@pytest.fixture(scope="module", autouse=True)
def weights():
    try:
        fetch_weights("resnet18.a1_in1k")
    except ValueError:
        pytest.skip("needs the pretrained weights")


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    """Run the script on a folder, and return its variables."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plt, "show", lambda: plt.close("all"))

    def run(folder, times=1):
        start, rest = re.split(
            r"(?m)^.*# <-- YOUR FOLDER.*$", SCRIPT.read_text("utf-8")
        )
        names = {}
        source = f"{start}photo_folder = {str(folder)!r}{rest}"
        with plt.rc_context():
            for cell in re.split(r"(?m)^(?=# %%)", source):
                for _ in range(times):
                    exec(cell, names)
        return names

    return run


def draw(name, rng):
    """A disc or some stripes, at a random place on a clear background."""
    picture = Image.new("RGBA", (120, 100))
    pen, colour = ImageDraw.Draw(picture), tuple(rng.integers(160, size=3))
    x, y = rng.integers(35, 65, size=2).tolist()
    if name == DISC:
        pen.circle((x, y), 25, colour)
    else:
        for shift in range(-30, 40, 12):
            pen.line((x + shift, 0, y + shift, 100), colour, 4)
    return picture


def fill(root, counts, shape=None):
    rng = np.random.default_rng(0)
    for name, count in counts.items():
        (root / name).mkdir(parents=True)
        for number in range(count):
            draw(shape or name, rng).save(root / name / f"{number}.png")
    return root


def report():
    return (RESULTS / "report.txt").read_text("utf-8")


def contents(folder):
    return {p: p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.skipif(not INSECTS.is_dir(), reason=f"needs {INSECTS}")
def test_real_photos_with_a_ready_split(lesson):
    run = lesson(INSECTS)
    assert "Classes: ants, bees" in report()
    right = re.search(r"(?m)^Test: (\d+) of 153 right", report())
    assert int(right[1]) / 153 >= 0.92
    assert "Beats the baseline: yes" in report()
    tested = run["photos"]["file"][run["test_rows"]]
    assert {file.parents[1].name for file in tested} == {"val"}


def test_a_wrapped_folder_with_a_rare_class_and_a_copy(
    lesson, tmp_path, capsys, monkeypatch
):
    folder = fill(tmp_path / "התמונות שלי" / "zip", {DISC: 20, STRIPES: 5})
    with Image.open(folder / DISC / "0.png") as photo:
        photo.resize((240, 200)).save(folder / DISC / "larger.png")
    before = contents(folder)
    run = lesson(folder.parent, times=2)  # any cell can be run again

    assert contents(folder) == before
    assert f"Classes: {STRIPES}, {DISC}" in report()
    assert "Copies left out: 1" in report()
    assert "Test: 5 of 5 right" in report()
    for rows in "train_rows", "val_rows", "test_rows":
        assert set(run["y"][run[rows]].tolist()) == {0, 1}
    assert not (RESULTS / "sample").exists()
    printed = capsys.readouterr().out
    assert printed.count("Correct!") == 4
    assert "astronaut" not in printed

    # A new process, without the cache of weights, names new photos.
    rng = np.random.default_rng(1)
    draw(DISC, rng).save("0.png")
    draw(STRIPES, rng).convert("LA").save("1.png")
    monkeypatch.setenv("PYTHONPATH", PYTHONPATH)
    monkeypatch.setenv("HF_HOME", str(tmp_path / "empty"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    program = (
        "from edubook import classify_photo\n"
        f"model = {str(RESULTS / 'model.pt')!r}\n"
        "print(ascii([classify_photo(model, f'{n}.png') for n in (0, 1)]))"
    )
    answers = subprocess.check_output([sys.executable, "-c", program])
    assert answers.decode().strip() == ascii([DISC, STRIPES])


def test_classes_that_do_not_differ_get_no_yes(lesson, tmp_path):
    lesson(fill(tmp_path / "photos", {"a": 20, "b": 20}, shape=STRIPES))
    assert re.search("Beats the baseline: (no|unclear)", report())


def test_two_dogs_are_too_few(lesson, tmp_path):
    with pytest.raises(ValueError, match="dog has 2: add at least 3 more"):
        lesson(fill(tmp_path / "photos", {"cat": 38, "dog": 2}))


@pytest.mark.skipif(not INSECTS.is_dir(), reason=f"needs {INSECTS}")
def test_remembering_mirrored_and_cropped_photos_is_no_win(lesson, tmp_path):
    for number, file in enumerate(sorted(INSECTS.glob("val/bees/*"))[:12]):
        folder = tmp_path / "shots" / "ab"[number % 2]
        folder.mkdir(parents=True, exist_ok=True)
        with Image.open(file) as photo:
            cropped = photo.crop((25, 15, *photo.size))
            shots = [photo, cropped, *map(ImageOps.mirror, [photo, cropped])]
            for shot, picture in enumerate(shots):
                picture.save(folder / f"{number}_{shot}.jpg")
    run = lesson(tmp_path / "shots")
    assert run["test_accuracy"] >= 0.9
    assert run["twins"].mean() >= 0.8
    assert "Beats the baseline: unclear" in report()

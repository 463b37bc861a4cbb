from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest
import torch
from PIL import Image, ImageDraw
from torch import nn

from bookcore.script import read_script
from edubook import digit_steps, read_digit
from tests.package.test_digits import arc

ROOT = Path(__file__).resolve().parents[3]
REAL_DIGITS = ROOT.parent / "shared" / "real" / "digits"
# Made apart from the chapter's styles, and read from a picture as a user's is.
HARD_STYLES = {
    "a closed 4 with a long stem": (
        4,
        [(0.1, 0.5), (0.1, -0.5), (-0.22, -0.08), (0.3, -0.08)],
    ),
    "a hooked 9": (
        9,
        arc(0, -0.27, 0.24, 0.23, 0, 360) + arc(-0.04, 0.2, 0.28, 0.3, 0, 160),
    ),
    "a 9 with a small loop": (
        9,
        arc(0, -0.37, 0.14, 0.13, 0, 360) + [(0.1, 0.5)],
    ),
    "a 6 with a small loop": (
        6,
        arc(0.2, 0.3, 0.35, 0.8, 260, 180)
        + arc(0, 0.37, 0.15, 0.13, 180, -180),
    ),
    "a 1 with a long flag": (1, [(-0.3, 0), (0.1, -0.5), (0.08, 0.5)]),
}


def trained_network(folder):
    """The chapter's own architecture, with the weights that it saved."""
    script = read_script(ROOT / "gallery" / "your_handwriting.py")
    names = {"nn": nn, "torch": torch}
    exec(next(c.code for c in script.cells if c.name == "define_cnn"), names)
    model = names["make_cnn"]()
    with np.load(folder / "weights.npz") as saved:
        model.load_state_dict({k: torch.tensor(saved[k]) for k in saved})
    return model.eval().requires_grad_(False)


def test_the_network_reads_nearly_all_of_mnist(run):
    assert run["evaluate.accuracy"] > (0.92 if run.used_sample else 0.985)


def test_inverting_and_resizing_fails_on_most_photos(run):
    assert run["naive.n_right"] <= 4


def test_the_paper_is_black_only_after_preprocessing(run):
    assert run["naive.median"] > 0.15
    assert run["prepared.median"] == 0


def test_preprocessing_cures_the_failure(run):
    assert run["prepared.n_right"] >= (8 if run.used_sample else 9)


def test_the_steps_drop_the_ruling_and_then_the_speck(run):
    steps = digit_steps(run.files / "sample_4.jpg")
    right_side = np.s_[:, -50:]  # holds the speck, and none of the digit
    assert np.mean(steps["ink"][right_side] > 0.2) < 0.01
    assert steps["ink"][right_side].max() > 0.3
    assert not steps["strokes"][right_side].any()


def test_the_sample_is_read_clearly_but_not_with_certainty(run):
    assert run["yours.answer"] == 4
    second, first = sorted(run["yours.probabilities"])[-2:]
    assert 2 * second < first < 0.99


def test_the_moved_digit_balances_four_columns_from_the_middle(run):
    assert run["balance_solution.middle"] == pytest.approx(18, abs=0.5)


def test_centering_repairs_moved_digits(run):
    before = run["recenter_solution.before"]
    assert run["recenter_solution.after"] > max(before + 40, 440)


def test_real_digits_are_read(run):
    if run.used_sample or not REAL_DIGITS.is_dir():
        pytest.skip(f"needs full MNIST, and people's digits in {REAL_DIGITS}")
    paths = sorted(REAL_DIGITS.glob("*/[0-9]_*"))  # named label_number
    images = torch.stack([read_digit(path) for path in paths])
    answers = trained_network(run.files)(images).argmax(dim=1)
    wrong = [p for p, digit in zip(paths, answers) if digit != int(p.name[0])]
    assert len(wrong) <= 0.02 * len(paths), wrong


def test_a_clocks_five_is_read(run):
    assert run["clock_solution.n_fives"] > 90


@pytest.mark.parametrize("style", HARD_STYLES)
def test_styles_that_are_rare_in_mnist_are_read(run, tmp_path, style):
    digit, points = HARD_STYLES[style]
    images = []
    for width, slant in (1, 0), (0.8, -0.2), (1.2, 0.1):
        line = np.array(points) @ [[width, 0], [slant, 1]] * 160 + 120
        page = Image.new("L", (240, 240), 255)
        ImageDraw.Draw(page).line(line.ravel().tolist(), 0, 3)
        page.save(tmp_path / "digit.png")
        images.append(read_digit(tmp_path / "digit.png"))
    answers = trained_network(run.files)(torch.stack(images)).argmax(dim=1)
    assert answers.tolist() == [digit] * 3


def test_a_readers_file_is_kept_and_no_sample_is_made(
    run, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    folder = Path("edubook_output/your_handwriting")
    folder.mkdir(parents=True)
    photo = (run.files / "sample_2.jpg").read_bytes()
    mine = folder / "sample_4.jpg"  # even under a sample's own name
    mine.write_bytes(photo)

    cells = read_script(ROOT / "gallery" / "your_handwriting.py").cells
    code = {cell.name: cell.code for cell in cells}
    names = {
        "torch": torch,
        "Image": Image,
        "Path": Path,
        "Callable": Callable,
    }
    names |= {"digit_steps": digit_steps, "read_digit": read_digit}
    names |= {"folder": folder, "my_file": str(mine)}
    names["chances"] = lambda X: trained_network(run.files)(X).softmax(dim=1)
    for name in "photos", "naive", "steps", "prepared", "yours":
        exec(code[name], names)

    (line,) = capsys.readouterr().out.splitlines()
    assert line.startswith("I read 2,")
    assert list(folder.iterdir()) == [mine]
    assert mine.read_bytes() == photo

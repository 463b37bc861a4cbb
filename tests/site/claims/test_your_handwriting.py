from pathlib import Path

import numpy as np
import pytest
import torch
from torch import nn

from bookcore.script import read_script
from edubook import digit_steps, read_digit

ROOT = Path(__file__).resolve().parents[3]
REAL_DIGITS = ROOT.parent / "shared" / "real" / "digits"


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


def test_the_paper_is_black_only_in_mnist(run):
    assert run["typical.mnist_median"] == 0
    assert run["typical.photo_median"] > 0.15


def test_preprocessing_cures_the_failure(run):
    assert run["prepared.n_right"] >= (8 if run.used_sample else 9)


def test_the_steps_drop_the_ruling_and_then_the_speck(run):
    steps = digit_steps(run.files / "photo_4.jpg")
    right_side = np.s_[:, -50:]  # holds the speck, and none of the digit
    assert np.mean(steps["ink"][right_side] > 0.2) < 0.01
    assert steps["ink"][right_side].max() > 0.3
    assert not steps["strokes"][right_side].any()


def test_the_sample_is_read_clearly_but_not_with_certainty(run):
    assert run["yours.answer"] == 7
    second, first = sorted(run["yours.probabilities"])[-2:]
    assert 2 * second < first < 0.99


def test_a_prepared_digit_balances_within_half_a_pixel(run):
    assert run["balance_solution.middle"] == pytest.approx(14, abs=0.5)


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
    assert len(wrong) <= 0.03 * len(paths), wrong

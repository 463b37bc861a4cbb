import numpy as np
import pytest
import torch
from PIL import Image
from pytest import approx

from edubook import load_mnist


def test_the_zeros_and_ones_are_kept(run):
    sizes = run["prepare.n_train"], run["prepare.n_test"]
    assert sizes == ((800, 200) if run.used_sample else (12_665, 2_115))
    assert run["prepare.share_of_ones"] == approx(0.5, abs=0.05)


def test_the_printed_pixels_are_the_left_side_of_the_zero(run):
    patch = np.array(run["pixels.zero"])[12:16, 4:12]
    assert patch.min() == 0
    assert patch.max() > 200


def test_an_epoch_uses_each_example_once(run):
    assert sorted(run["batches.order"]) == list(range(10))
    assert run["train.n_steps"] == np.ceil(run["prepare.n_train"] / 16)


def test_the_loss_drops_sharply_and_then_slowly(run):
    drops = -np.diff(run["train.losses"])
    assert (drops > 0).all()
    assert drops[0] > 2 * drops[1:].max()


def test_published_result(run):
    if run.used_sample:
        assert run["evaluate.accuracy"] >= 0.98
    else:
        assert run["evaluate.accuracy"] >= 0.998
        assert run["evaluate.test_loss"] == approx(0.0065, abs=0.0005)


def test_the_note_is_read_rightly(run):
    labels = np.ravel(run["evaluate.y_test"])[:8]
    assert run["binary.number"] == labels @ 2 ** np.arange(7, -1, -1)


def test_the_middle_votes_for_one_and_the_sides_for_zero(run):
    weights = np.array(run["weights.weights"])
    assert weights[11:18, 13:16].mean() > 0.05
    assert weights[11:18, 7:10].mean() < -0.03
    assert weights[11:18, 19:22].mean() < -0.03
    corners = weights[np.ix_([0, -1], [0, -1])]
    assert abs(corners).max() <= 784**-0.5  # nn.Linear's starting range


def test_the_loaded_model_scores_the_same(run):
    assert run["save.loaded_loss"] == run["evaluate.test_loss"]
    assert run["save.loaded_correct"] == run["evaluate.correct"]
    state = torch.load(run.files / "zero_one.pt")
    assert sum(tensor.numel() for tensor in state.values()) == 785


def test_the_drawings_are_black_on_white_bitmaps(run):
    for digit in 0, 1:
        with Image.open(run.files / f"drawn_{digit}.bmp") as drawing:
            assert (drawing.format, drawing.size) == ("BMP", (28, 28))
            assert drawing.getpixel((0, 0)) == (255, 255, 255)
            assert np.array(drawing).min() == 0


def test_the_drawings_are_read_rightly_only_once_inverted(run):
    assert run["read.as_saved"][1] < 0.1
    zero, one = run["invert.inverted"]
    assert zero < 0.2
    assert one > 0.8


def test_four_against_nine_is_much_harder(run):
    mistakes = 1 - run["pair_solution.pair_accuracy"]
    assert 3 * (1 - run["evaluate.accuracy"]) < mistakes
    assert 0.02 < mistakes < (0.3 if run.used_sample else 0.15)


def test_four_against_nine_stays_behind_with_the_same_training(run):
    if run.used_sample:
        pytest.skip("needs the whole of MNIST")
    digits = load_mnist()
    sets = []
    for images, labels in digits[:2], digits[2:]:
        keep = (labels == 4) | (labels == 9)
        sets.append((images[keep].flatten(1) / 255, labels[keep, None] == 9))
    (X, y), (X_test, y_test) = sets

    torch.manual_seed(0)
    layer = torch.nn.Linear(784, 1)
    loss_fn = torch.nn.BCEWithLogitsLoss()
    optimizer = torch.optim.SGD(layer.parameters(), lr=0.1)
    for _ in range(5):
        for batch in torch.randperm(len(X)).split(16):
            optimizer.zero_grad()
            loss_fn(layer(X[batch]), y[batch].float()).backward()
            optimizer.step()
    mistakes = ((layer(X_test) > 0) != y_test).float().mean()
    assert 10 * (1 - run["evaluate.accuracy"]) < mistakes < 0.05


def test_tanh_does_about_as_well(run):
    assert run["tanh_solution.tanh_accuracy"] == approx(
        run["evaluate.accuracy"], abs=0.02 if run.used_sample else 0.005
    )

import numpy as np
import pytest
import torch
import torch._lazy.ts_backend
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure
from sklearn.metrics import confusion_matrix
from torch import nn

import edubook

POINTS = torch.tensor([[-1.0, -1], [-1, 1], [1, -1], [1, 1]])
CLASSES = torch.tensor([0.0, 0, 1, 1]).reshape(-1, 1)


@pytest.fixture(scope="module")
def elsewhere():
    """A device that, like a GPU, refuses .numpy() and mixed tensors."""
    torch._lazy.ts_backend.init()
    return torch.device("lazy")


def classifier():
    model = nn.Sequential(nn.Linear(2, 1), nn.Dropout(), nn.Sigmoid())
    model[0].weight.data = torch.tensor([[2.0, 0.0]])
    model[0].bias.data = torch.tensor([-1.0])
    return model


@pytest.mark.parametrize("moved", ["model", "data", "model and data"])
def test_the_boundary_is_where_the_probability_is_half(elsewhere, moved):
    model = classifier().to(elsewhere if "model" in moved else "cpu")
    device = elsewhere if "data" in moved else "cpu"
    ax = edubook.plot_boundary(model, POINTS.to(device), CLASSES.to(device))
    boundary = ax.collections[-1].get_paths()[0].vertices
    assert boundary[:, 0] == pytest.approx(0.5, abs=0.01)


def test_plotting_leaves_each_layers_mode_as_it_was():
    model = classifier()
    model[0].eval()
    edubook.plot_boundary(model, POINTS, CLASSES)
    assert [layer.training for layer in model] == [False, True, True]


def test_every_plot_takes_tensors_from_another_device(elsewhere):
    X, y = POINTS.to(elsewhere).requires_grad_(), CLASSES.to(elsewhere)
    w = torch.tensor(3.0, device=elsewhere)
    fit = edubook.plot_fit(lambda x: w * x, X[:, :1], y)
    assert fit.lines[0].get_ydata()[-1] == 3
    curve = edubook.plot_loss([X.sum(), y.sum()])
    assert list(curve.lines[0].get_ydata()) == [0, 2]
    assert len(edubook.plot_pairs(X, y, "ab", "xy").axes) == 4
    grid = edubook.plot_images(X.reshape(2, 1, 2, 2), y[1:3, 0].long())
    assert [ax.get_title() for ax in grid.axes] == ["0", "1"]
    assert edubook.plot_confusion(y, y).images[0].get_array().trace() == 4


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1))
def test_the_confusion_matrix_is_scikit_learns(pairs):
    truth, predicted = np.array(pairs).T
    ax = edubook.plot_confusion(
        truth, predicted, "abc", ax=Figure().subplots()
    )
    expected = confusion_matrix(truth, predicted, labels=[0, 1, 2])
    assert np.array_equal(ax.images[0].get_array(), expected)


@pytest.mark.parametrize(
    "draw, message",
    [
        (lambda: edubook.plot_confusion([0, 1], [0.2, 0.9]), "whole numbers"),
        (
            lambda: edubook.plot_points(torch.ones(4, 3), CLASSES),
            "two features",
        ),
        (
            lambda: edubook.plot_points(POINTS, [0.2, 0.9, 0, 1]),
            "whole numbers",
        ),
        (lambda: edubook.plot_images([]), "no images"),
        (lambda: edubook.plot_confusion(["כן"], ["לא"]), "Number any names"),
        (
            lambda: edubook.plot_confusion([1, 2], [1, 1], "ab"),
            "classes 0 to 1",
        ),
        (
            lambda: edubook.plot_boundary(classifier()[0], POINTS, CLASSES),
            "Sigmoid",
        ),
    ],
)
def test_a_mistake_is_named(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()

"""The maths that the lessons write by hand, against PyTorch's own."""

import ast

import pytest
import torch
import torch.nn.functional as F
from hypothesis import given
from hypothesis import strategies as st
from torch.testing import assert_close

from tests.sources import SCRIPTS


def lesson_function(slug, name):
    tree = ast.parse(SCRIPTS[slug].path.read_bytes())
    tree.body = [n for n in tree.body if getattr(n, "name", None) == name]
    namespace = {"torch": torch}
    exec(compile(tree, slug, "exec"), namespace)
    return namespace[name]


def tensors(low, high):
    return st.lists(st.floats(low, high), min_size=1, max_size=20).map(
        lambda numbers: torch.tensor(numbers, dtype=torch.float64)
    )


def assert_same_value_and_gradient(ours, theirs, x, *rest):
    x.requires_grad_()
    results = [function(x, *rest) for function in (ours, theirs)]
    assert_close(*results)
    assert_close(*(torch.autograd.grad(r.sum(), x) for r in results))


@pytest.mark.parametrize("slug", ["linear_regression", "bias_and_nn_linear"])
@given(y=tensors(-100, 100))
def test_mean_squared_error(slug, y):
    mse = lesson_function(slug, "mse")
    assert_same_value_and_gradient(mse, F.mse_loss, y.flip(0) + 1, y)


@given(tensors(-30, 30))
def test_sigmoid(z):
    sigmoid = lesson_function("logistic_regression", "sigmoid")
    assert_same_value_and_gradient(sigmoid, torch.sigmoid, z)


@given(tensors(0.001, 0.999))
def test_binary_cross_entropy(p):
    bce = lesson_function("logistic_regression", "bce")
    labels = p.flip(0).round()
    assert_same_value_and_gradient(bce, F.binary_cross_entropy, p, labels)


@given(tensors(-20, 20))
def test_softmax(scores):
    softmax = lesson_function("mnist_digits", "softmax")
    assert_close(softmax(scores), torch.softmax(scores, dim=0))

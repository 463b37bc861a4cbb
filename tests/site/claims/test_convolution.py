import pandas as pd
import pytest
from pytest import approx


@pytest.fixture
def results(run):
    """Right answers out of 1,000: a row per shift, a column per network."""
    return pd.DataFrame(run["compare.results"])


def test_the_final_accuracy(run):
    assert run["evaluate.accuracy"] >= (0.96 if run.used_sample else 0.993)
    assert run.printed("evaluate").startswith("Test accuracy:")


def test_the_worked_convolution(run):
    assert run["tiny.answer"] == [[0, 3, 3], [0, 3, 3]]


def test_the_shapes_through_the_network(run):
    _, outputs, sizes = zip(*run["shapes.shapes"])
    assert outputs[:5] == (
        [16, 12, 12],
        [32, 10, 10],
        [32, 5, 5],
        [64, 3, 3],
        [576],
    )
    assert sizes[:2] == (400, 32 * 144)


def test_the_cnn_has_fewer_parameters(run):
    assert run["dense.cnn_size"] < run["dense.dense_size"]


def test_the_cnn_beats_the_dense_network_at_every_shift(results):
    assert (results["CNN"] > results["Dense"] + 20).all()


def test_a_shift_hurts_the_dense_network_most(results):
    lost = results.loc[0] - results.loc[3]
    assert lost["Dense"] > 300
    assert lost["Dense"] > lost["CNN"] + 100
    assert lost["CNN"] > 50


def test_augmentation_helps_on_shifted_digits_only(results):
    gain = results["CNN, augmented"] - results["CNN"]
    assert abs(gain[0]) < 20
    assert gain[3] > 30


def test_the_formula_for_the_side(run):
    assert run["side_solution.side"] == 10
    assert "[1, 8, 10, 10]" in run.printed("side_solution")


def test_scrambling_hurts_only_the_cnn(run, results):
    scrambled = run["scramble_solution.scrambled"]
    assert scrambled["Dense"] == approx(results["Dense"][0], abs=25)
    assert scrambled["CNN"] < results["CNN"][0] - 30

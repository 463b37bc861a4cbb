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
    assert run["tiny.answer"] == [[0, 3, 3], [1, 3, 2], [2, 3, 1]]


def test_the_shapes_through_the_network(run):
    _, outputs, sizes = zip(*run["shapes.shapes"])
    drawn = [[8, 24, 24], [8, 12, 12], [16, 8, 8], [16, 4, 4], [256], [10]]
    assert [outputs[i] for i in (0, 2, 3, 5, 6, 7)] == drawn
    assert sizes[0] == 208


def test_the_first_network_is_tiny_and_reads_most_digits(run):
    assert run["first_trial.plain_size"] < run["dense.cnn_size"] / 10
    assert run["first_trial.plain_right"] > 850


def test_the_cnn_has_fewer_parameters(run):
    assert run["dense.cnn_size"] < run["dense.dense_size"]


def test_on_centred_digits_the_cnn_leads_by_a_little(results):
    assert 5 < results["CNN"][0] - results["Dense"][0] < 60


def test_a_shift_hurts_the_dense_network_most(results):
    lost = results.loc[0] - results.loc[3]
    assert lost["Dense"] > lost["CNN"] + 100
    assert lost["CNN"] > 50


def test_augmentation_helps_both_and_the_dense_network_most(results):
    dense, cnn = (
        (results[f"{name}, augmented"] - results[name]).mean()
        for name in ("Dense", "CNN")
    )
    assert dense > 2 * cnn > 30


def test_augmentation_closes_most_of_the_gap(results):
    lead = results["CNN, augmented"] - results["Dense, augmented"]
    assert abs(lead[0]) < 30
    assert abs(lead[3]) < (results["CNN"][3] - results["Dense"][3]) / 3


def test_the_bottom_filter(run):
    answers = [
        float(line.split()[-1])
        for line in run.printed("bottom_solution").splitlines()
    ]
    assert answers == [3, -3, 0]


def test_the_formula_for_the_side(run):
    assert run["side_solution.side"] == 10
    assert "[1, 8, 10, 10]" in run.printed("side_solution")


def test_scrambling_hurts_only_the_cnn(run, results):
    scrambled = run["scramble_solution.scrambled"]
    assert scrambled["Dense"] == approx(results["Dense"][0], abs=25)
    assert scrambled["CNN"] < results["CNN"][0] - 30

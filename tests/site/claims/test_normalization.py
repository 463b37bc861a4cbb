import numpy as np
from pytest import approx
from sklearn.preprocessing import minmax_scale, scale


def test_raw_areas_explode_to_infinity_and_then_nan(run):
    losses = np.array(run["explode.losses"], dtype=float)
    finite = losses[: run["explode.finite"]]
    assert 3 < len(finite) < 10
    assert (finite[1:] / finite[:-1]).min() > 2e6
    assert np.isinf(losses[len(finite)]) and np.isnan(losses[-1])
    assert "weight is nan: True" in run.printed("explode")


def test_the_weights_derivative_is_about_a_hundred_times_the_biass(run):
    ratio = run["gradients.w_grad"] / run["gradients.b_grad"]
    assert ratio == approx(100, rel=0.2)


def test_a_tiny_learning_rate_leaves_the_bias_behind(run):
    assert 0 < run["crawl.bias"] < 0.01
    assert 0.05 < run["crawl.crawl_losses"][-1] < 0.3


def test_our_scaling_is_scikit_learns(run):
    areas = np.ravel(run["data.X"])
    assert np.ravel(run["min_max.X_min_max"]) == approx(
        minmax_scale(areas), abs=1e-5
    )
    assert np.ravel(run["z_score.X_scaled"]) == approx(scale(areas), abs=1e-5)


def test_the_worked_example():
    scores = scale([70, 90, 100, 110, 130])
    assert scores == approx([-1.5, -0.5, 0, 0.5, 1.5])


def test_scaled_training_finds_the_least_squares_line(run):
    areas, prices = np.ravel(run["data.X"]), np.ravel(run["data.y"])
    line = run["units_solution.line"]
    assert line == approx(np.polyfit(areas, prices, 1), rel=1e-3)
    assert line == approx([0.015, 1], rel=0.15)
    assert run["scaled.scaled_losses"][-1] == approx(0.01, rel=0.5)
    assert run["scaled.bias"] == approx(prices.mean(), abs=1e-3)


def test_a_new_flat_must_be_scaled(run):
    assert run["predict.price"] == approx(0.015 * 120 + 1, abs=0.1)
    assert run["predict.nonsense"] > 10 * run["predict.price"]
    assert run["predict.area"] == approx(120)


def test_adams_first_step_is_its_learning_rate(run):
    assert run["adam_step.moves"] == approx([0.1, 0.1])


def test_adam_survives_raw_areas_but_does_not_replace_scaling(run):
    curves = run["race.curves"]
    last = {name: curve[-1] for name, curve in curves.items()}
    assert last["Adam, raw"] < last["SGD, raw"] / 2
    assert last["Adam, scaled"] == approx(last["SGD, scaled"], rel=0.01)
    assert curves["Adam, raw"][100] > 2 * curves["Adam, scaled"][100]
    assert (np.diff(curves["Adam, raw"]) > 0).sum() > 10


def test_sgd_reaches_the_bottom_of_the_bowl_first(run):
    curves = run["race.curves"]
    near_bottom = 1.1 * curves["SGD, scaled"][-1]
    assert max(curves["SGD, scaled"][30:]) < near_bottom
    assert max(curves["Adam, scaled"][30:]) > 2 * near_bottom

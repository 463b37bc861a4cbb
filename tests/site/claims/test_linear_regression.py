import numpy as np
import pytest
from pytest import approx


@pytest.fixture
def rides(run):
    return np.ravel(run["rides.X"]), np.ravel(run["rides.y"])


def test_the_rides_fit_the_limits_of_the_figure(rides):
    x, y = rides
    assert x.min() >= 1 and x.max() <= 10
    assert y.min() > 0 and y.max() < 45


def test_the_guess_is_below_nearly_all_the_points(run, rides):
    x, y = rides
    residuals = y - 3 * x
    assert np.mean(residuals > 0) > 0.85
    assert np.corrcoef(x, residuals)[0, 1] > 0.5
    assert run["mse.guess_loss"] == approx(np.mean(residuals**2), rel=0.0001)


def test_the_loss_is_a_parabola_with_its_bottom_near_four(run):
    weights, scan = run["parabola.weights"], run["parabola.scan"]
    parabola = np.polyfit(weights, scan, 2)
    assert np.polyval(parabola, weights) == approx(scan, abs=0.001)
    assert weights[np.argmin(scan)] == approx(4, abs=0.25)
    assert parabola[0] > 10  # the last chapter's parabola has 1


def test_the_formula_and_autograd_give_one_negative_slope(run):
    by_formula = run["slope.by_formula"]
    assert run["slope.by_autograd"] == approx(by_formula, abs=0.001)
    assert by_formula < 0


def test_the_optimizer_takes_the_same_steps(run):
    assert run["train.w"] == approx(run["by_hand.w"], abs=0.00001)


def test_the_loss_curve_falls_quickly_and_levels_off(run):
    losses = run["train.losses"]
    assert losses[10] < 0.2 * losses[0]
    assert losses[50] - losses[-1] < 0.001 * losses[0]


def test_the_replay_shows_each_weight_with_its_own_loss(run, rides):
    x, y = rides
    path = run["train.path"]
    heights = [np.mean((w * x - y) ** 2) for w in path[:-1]]
    assert run["train.losses"] == approx(heights, rel=0.001)
    assert path[0] == 0 and (np.diff(path) > 0).all()


def test_training_finds_the_rule(run, rides):
    x, y = rides
    best = np.linalg.lstsq(x[:, None], y)[0][0]
    assert run["exact_solution.w_exact"] == approx(best, abs=0.0001)
    assert run["train.w"] == approx(best, abs=0.02)
    assert run["train.w"] == approx(4, abs=0.2)
    assert 0.2 < np.mean(y > run["train.w"] * x) < 0.8


def test_the_typical_miss_is_near_the_measurement_error(run):
    assert run["miss.typical_miss"] == approx(1.5, abs=0.6)


def test_the_battery_lasts_for_the_short_ride_only(run):
    short, long = np.ravel(run["predict.needed"])
    assert 35 - short > 3 * run["miss.typical_miss"]
    assert long > 100


def test_without_clearing_the_weight_keeps_swinging(rides):
    x, y = rides
    w, gradient, path = 0, 0, []
    for _ in range(60):
        gradient += np.mean(2 * (w * x - y) * x)
        w -= 0.002 * gradient
        path.append(w)
    assert min(path[-25:]) < 1 and max(path[-25:]) > 7


def test_the_loss_on_paper(run):
    assert run["small_solution.small_loss"] == 6


def test_one_typo_drags_the_line_away(run):
    assert run["typo_solution.w_typo"] > run["typo_solution.w"] + 1.5

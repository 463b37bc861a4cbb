import numpy as np
import torch
from pytest import approx
from sklearn.preprocessing import minmax_scale, scale


def retrain(run, inputs, kind, rate):
    """The lesson's 200 losses, with another optimizer or learning rate."""
    x, y = torch.tensor(run[inputs]), torch.tensor(run["data.y"])
    line = torch.zeros(2, requires_grad=True)
    optimizer, losses = kind([line], lr=rate), []
    for _ in range(200):
        loss = ((line[0] * x + line[1] - y) ** 2).mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return np.array(losses)


def steps_to_settle(losses, bottom):
    return np.flatnonzero(np.array(losses) > 1.1 * bottom)[-1] + 1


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


def test_no_other_learning_rate_saves_sgd_on_raw_areas(run):
    def last_loss(rate):
        return retrain(run, "data.X", torch.optim.SGD, rate)[-1]

    shown = run["crawl.crawl_losses"][-1]
    assert last_loss(5e-5) == approx(shown, rel=0.001)
    assert not last_loss(4 * 5e-5) < 1e6
    for rate in 1e-6, 1e-5, 7e-5, 8e-5, 9e-5, 1e-4:
        assert not last_loss(rate) < 0.98 * shown


def test_our_scaling_is_scikit_learns(run):
    areas = np.ravel(run["data.X"])
    assert np.ravel(run["min_max.X_min_max"]) == approx(
        minmax_scale(areas), abs=1e-5
    )
    assert np.ravel(run["z_score.X_scaled"]) == approx(scale(areas), abs=1e-5)


def test_the_z_scores_have_a_mean_of_zero_and_a_deviation_of_one(run):
    scores = np.ravel(run["z_score.X_scaled"])
    assert [scores.mean(), scores.std()] == approx([0, 1], abs=1e-5)


def test_the_std_method_gives_only_a_little_more(run):
    by_method = float(run.printed("z_score").split()[-1])
    assert 1.001 < by_method / run["z_score.std"] < 1.01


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


def test_sgd_stays_on_the_floor_while_adam_zigzags_and_climbs(run):
    areas, prices = np.ravel(run["data.X"]), np.ravel(run["data.y"])

    def off_the_floor(path):
        w, b = np.array(path).T
        return w - (areas @ prices - b * areas.sum()) / (areas @ areas)

    sgd, adam = run["adam_step.sgd_path"], run["adam_step.adam_path"]
    assert np.abs(off_the_floor(sgd)[6:]).max() < 1e-4
    assert sgd[-1][1] < 0.01
    sides = off_the_floor(adam)
    assert (sides[1:50] * sides[:49] < 0).sum() > 8
    assert np.abs(sides[100:]).max() < 0.05 * np.abs(sides[:10]).max()
    assert 0 < adam[50][1] < adam[100][1] < adam[200][1]
    assert adam[200][1] > 0.5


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


def test_no_other_learning_rate_lets_adam_win(run):
    curves = run["race.curves"]
    bottom = curves["SGD, scaled"][-1]

    def best_of_adam(inputs):
        return min(
            steps_to_settle(
                retrain(run, inputs, torch.optim.Adam, rate), bottom
            )
            for rate in (0.001, 0.01, 0.03, 0.1, 0.3, 1, 3)
        )

    scaled, raw = best_of_adam("z_score.X_scaled"), best_of_adam("data.X")
    assert 2 * steps_to_settle(curves["SGD, scaled"], bottom) < scaled
    assert 2 * scaled < raw

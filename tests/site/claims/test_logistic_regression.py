import numpy as np
import torch
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss


def test_our_sigmoid_is_pytorchs(run):
    expected = torch.sigmoid(torch.tensor(run["sigmoid.z"]))
    assert run["sigmoid.curve"] == approx(expected.tolist(), abs=1e-6)
    assert run["sigmoid.same"]


def test_our_loss_is_the_libraries_and_the_worked_example(run):
    expected = log_loss(np.ravel(run["bce.truths"]), run["bce.guesses"])
    assert [run["bce.ours"], run["bce.theirs"]] == approx([expected] * 2)
    assert expected == approx(0.88, abs=0.005)


def test_the_two_curves_are_the_loss_of_each_label(run):
    p = torch.tensor(run["penalty.p"])
    loss_fn = torch.nn.BCELoss(reduction="none")
    for name, label in ("if_ripe", 1), ("if_unripe", 0):
        expected = loss_fn(p, torch.full_like(p, label)).tolist()
        assert run[f"penalty.{name}"] == approx(expected, abs=1e-5)


def test_training_settles_at_the_best_loss_which_is_above_zero(run):
    X, y = run["data.X"], np.ravel(run["data.y"])
    best = LogisticRegression(C=1e9).fit(X, y).predict_proba(X)
    losses = run["train.losses"]
    assert losses[-1] == approx(log_loss(y, best), abs=0.002)
    assert losses[50] - losses[-1] < 0.1 * (losses[0] - losses[-1])
    assert losses[-1] > 0.1


def test_heavy_and_deep_speak_for_ripe(run):
    assert run["weights.w1"] > 0.5
    assert run["weights.w2"] < -1


def test_the_distances_are_those_to_the_boundary(run):
    w1, w2, b = (run[f"weights.{name}"] for name in ("w1", "w2", "b"))
    start = np.array([0, -b / w2])
    along = np.array([w2, -w1]) / np.hypot(w1, w2)
    offsets = np.array(run["data.X"]) - start
    across = offsets - np.outer(offsets @ along, along)
    distances = np.abs(np.ravel(run["distance.distances"]))
    assert distances == approx(np.linalg.norm(across, axis=1), abs=1e-4)


def test_confidence_grows_with_distance_and_mistakes_are_near(run):
    distances = np.abs(np.ravel(run["distance.distances"]))
    p = np.ravel(run["distance.probabilities"])
    confidence = np.maximum(p, 1 - p)
    assert np.diff(confidence[distances.argsort()]).min() > -1e-6
    wrong = (p > 0.5) != np.ravel(run["data.y"])
    assert 0 < wrong.sum() < 20
    assert distances[wrong].max() < np.median(distances)


def test_the_three_melons_are_ripe_doubtful_and_unripe(run):
    ripe, doubtful, unripe = np.ravel(run["market.chances"])
    assert ripe > 0.95 and unripe < 0.05
    assert doubtful == approx(0.5, abs=0.1)


def test_the_model_is_far_better_than_a_coin_on_new_melons(run):
    assert 85 <= run["count.right"] < 100


def test_knowing_nothing_costs_ln_2(run):
    assert run["coin_solution.coin_loss"] == approx(np.log(2))


def test_the_sound_tells_most_and_the_mass_adds_something(run):
    both, by_ear = run["train.loss"], run["by_ear_solution.loss"]
    assert both + 0.02 < by_ear < (both + np.log(2)) / 2


def test_the_model_by_ear_is_the_best_that_the_pitch_allows(run):
    pitches, y = np.array(run["data.X"])[:, 1:], np.ravel(run["data.y"])
    best = LogisticRegression(C=1e9).fit(pitches, y).predict_proba(pitches)
    assert run["by_ear_solution.loss"] == approx(log_loss(y, best), abs=0.002)

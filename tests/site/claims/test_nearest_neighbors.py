import numpy as np
from pytest import approx
from sklearn.svm import SVC


def test_the_vote_by_hand_agrees_with_scikit_learn(run):
    assert len(run["library.ours"]) == 30
    assert run["library.ours"] == run["library.theirs"]


def test_proline_drowns_the_other_features(run):
    assert run["shares.shares"]["proline"] > 0.9


def test_scaling_helps_by_more_than_the_spread(run):
    assert run["pipeline.scaled_right"] > run["by_hand.raw_right"]
    scaled, raw = np.array(run["folds.scaled"]), np.array(run["folds.raw"])
    assert scaled.mean() - raw.mean() > max(scaled.std(), raw.std())


def test_middling_ks_tie_and_very_large_ones_fail(run):
    scores = dict(zip(run["choose.ks"], np.array(run["choose.scores"])))
    level = np.array([scores[k] for k in (3, 5, 9, 15, 25)])
    assert np.ptp(level.mean(axis=1)) < np.ptp(level, axis=1).mean()
    assert scores[75].mean() < level.mean() - 0.05
    assert scores[99].mean() < 0.6
    assert 1 <= run["choose.best_k"] <= 45


def test_the_perceptron_by_hand_agrees_with_scikit_learn(run):
    assert run["perceptron.w"] == approx(run["perceptron.ready_w"])
    assert run["perceptron.b"] == approx(run["perceptron.ready_b"])


def test_both_lines_separate_and_the_svm_has_more_room(run):
    assert 0 < run["margin.narrow"] < run["margin.wide"]


def test_the_support_vectors_alone_give_the_same_line(run):
    points = np.array(run["margin.points"])
    signs = np.array(run["margin.signs"])
    scores = points @ run["margin.svm_w"] + run["margin.svm_b"]
    held = np.argsort(signs * scores)[: run["margin.supports"]]
    assert len(held) < 6
    again = SVC(kernel="linear", C=1000).fit(points[held], signs[held])
    assert again.coef_[0] == approx(run["margin.svm_w"], abs=0.01)


def test_neighbors_and_the_svm_tie(run):
    results = run["contest.results"]
    spread = max(np.ptp(run["folds.scaled"]), np.ptp(run["contest.folds"]))
    assert abs(results["neighbors"] - results["svm"]) < spread


def test_the_chosen_model_is_far_above_the_baseline(run):
    assert run["test.accuracy"] > run["test.baseline"] + 0.35


def test_junk_columns_hurt(run):
    assert run["junk_solution.with_junk"] < np.mean(run["folds.scaled"]) - 0.15

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics


@pytest.fixture(scope="module")
def fraud(run):
    return np.ravel(run["accuracy.fraud"])


@pytest.fixture(scope="module")
def scores(run):
    return np.ravel(run["train.p_val"]).astype(np.float32)


def test_each_set_is_three_percent_fraud(run):
    assert run.printed("data") == "frauds: 300 of 10000"
    assert run.printed("split").count(" 60 of 2000") == 2
    assert "180 of 6000" in run.printed("split")


def test_accuracy_barely_beats_an_alarm_that_never_rings(run):
    assert run["accuracy.lazy_accuracy"] == 0.97
    assert 0.97 < run["accuracy.accuracy"] < 0.99


def test_the_counts_by_hand_are_scikit_learns(run, fraud, scores):
    ours = [run[f"confusion.{name}"] for name in ("tn", "fp", "fn", "tp")]
    theirs = metrics.confusion_matrix(fraud, scores >= 0.5)
    assert ours == theirs.ravel().tolist()


@pytest.mark.parametrize("name", ["precision", "recall", "f1"])
def test_the_scores_by_hand_are_scikit_learns(run, fraud, scores, name):
    score = getattr(metrics, f"{name}_score")
    assert run[f"scores.{name}"] == approx(score(fraud, scores >= 0.5))
    theirs = [score(fraud, scores >= t) for t in run["choose.thresholds"]]
    assert run[f"choose.{name}s"] == approx(theirs, abs=1e-6)


def test_auc_is_the_share_of_pairs_in_order(run):
    assert run["pairs.share"] == approx(run["roc.auc"], abs=1e-4)
    assert 0.8 < run["roc.auc"] < 0.95


def test_at_one_half_the_alarm_is_trusty_but_misses_most(run):
    assert run["scores.precision"] > 0.9
    assert run["confusion.fn"] > run["confusion.tp"]


def test_a_low_threshold_trades_false_alarms_for_recall(run):
    low, high = run["count.low"], run["count.high"]
    assert low[0] > 2 * high[0] and low[1] > 100 and high[1] == 0
    assert (np.diff(run["choose.recalls"]) <= 0).all()
    assert run["choose.precisions"][44] == 1


def test_the_classes_overlap(fraud, scores):
    assert scores[fraud].min() < np.median(scores[~fraud])


def test_the_best_threshold_is_low_and_raises_f1(run):
    assert run["choose.threshold"] < 0.3
    assert run["choose.best_f1"] > run["scores.f1"] + 0.05


def test_the_gain_holds_on_the_test_set(run):
    assert run["test.f1_chosen"] > run["test.f1_half"] + 0.05


def test_the_test_scores_are_near_the_validation_scores(run):
    best = run["choose.best"]
    test = [run["test.precision"], run["test.recall"]]
    validation = [run["choose.precisions"][best], run["choose.recalls"][best]]
    assert test == approx(validation, abs=0.15)
    assert test != approx(validation, abs=0.005)


def test_always_ringing_has_the_share_of_frauds_as_precision(run):
    assert run["panic_solution.panic_precision"] == 0.03
    assert run["panic_solution.panic_recall"] == 1


def test_dear_misses_lower_the_threshold(run):
    assert run["price_solution.cheapest"] < run["choose.threshold"]
    assert run["price_solution.lowest_cost"] < run["price_solution.cost_by_f1"]

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler


@pytest.fixture(scope="module")
def split():
    X, y = load_diabetes(return_X_y=True, as_frame=True, scaled=False)
    return train_test_split(X, y, test_size=0.2, random_state=0)


def test_the_table_has_442_patients(run):
    assert "(442, 11)" in run.printed("data")
    assert (run["split.n_train"], run["split.n_test"]) == (353, 89)


def test_bmi_and_s5_lead_and_only_s3_is_negative(run):
    correlations = run["correlation.correlations"]
    assert set(list(correlations)[-2:]) == {"bmi", "s5"}
    assert [name for name, r in correlations.items() if r < 0] == ["s3"]
    assert max(correlations.values()) < 0.7


def test_the_test_set_is_scaled_by_the_training_set(run, split):
    train, test, _, _ = split
    expected = StandardScaler().fit(train).transform(test)
    # torch's std divides by N - 1, and scikit-learn's by N.
    expected *= np.sqrt((len(train) - 1) / len(train))
    assert np.array(run["scale.X_test"]) == approx(expected, abs=1e-4)


def test_training_reaches_the_least_squares_weights(run, split):
    train, _, labels, _ = split
    scaled = StandardScaler().fit_transform(train)
    best = LinearRegression().fit(scaled, labels)
    weights = [run["weights.weights"][name] for name in train]
    assert weights == approx(best.coef_, abs=1)
    assert run["weights.bias"] == approx(run["evaluate.baseline"], abs=0.01)


def test_our_errors_are_scikit_learns(run, split):
    _, _, train_labels, labels = split
    means = np.full(len(labels), train_labels.mean())
    for name, y_pred in ("baseline", means), ("model", run["evaluate.y_pred"]):
        expected = mean_absolute_error(labels, y_pred)
        assert run[f"evaluate.{name}_error"] == approx(expected, rel=1e-5)


def test_the_model_beats_the_baseline_but_gives_only_a_hint(run):
    assert 0.15 < run["evaluate.gain"] < 0.35


def test_it_beats_even_the_best_constant(run):
    truths = np.ravel(run["evaluate.y_test"])
    best = np.abs(truths - np.median(truths)).mean()
    assert run["evaluate.model_error"] < 0.85 * best


def test_the_mildest_are_guessed_too_high_and_the_worst_too_low(run):
    truths = np.ravel(run["evaluate.y_test"])
    errors = (np.ravel(run["evaluate.y_pred"]) - truths)[truths.argsort()]
    assert errors[:15].mean() > 20
    assert errors[-15:].mean() < -20


def test_the_longest_and_shortest_weights(run):
    weights = run["weights.weights"]
    names = list(weights)
    assert names[0] == "s1" and set(names[-2:]) == {"bmi", "s5"}
    assert all(abs(weights[name]) < 4 for name in ("age", "s3", "s6"))


def test_twin_features_share_their_weights_in_surprising_ways(run):
    assert run["twins.overlap"]["s1"]["s2"] > 0.85
    assert run["correlation.correlations"]["s1"] > 0.1
    assert run["weights.weights"]["s1"] < -10
    assert run["weights.weights"]["s2"] > 5
    assert run["without_solution.after"]["s2"] < -5
    assert run["without_solution.loss"] == approx(run["fit.loss"], rel=0.02)


def test_the_training_error_is_a_little_lower(run):
    ratio = run["familiar_solution.train_error"] / run["evaluate.model_error"]
    assert 0.85 < ratio < 0.98

import numpy as np
from pytest import approx
from scipy.optimize import linprog
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, log_loss
from sklearn.model_selection import cross_val_score

IRIS = load_iris()


def is_separable(species):
    """Can a plane put every flower on its own side, in all four features?"""
    sides = np.where(IRIS.target == species, -1, 1)
    rows = np.column_stack([IRIS.data, np.ones(150)]) * sides[:, None]
    return linprog(
        np.zeros(5), rows, -np.ones(150), bounds=(None, None)
    ).success


def test_petals_differ_far_more_than_sepals(run):
    means = run["data.means"]
    for part in "petal length", "petal width":
        setosa, versicolor, virginica = means[part].values()
        assert 2.5 * setosa < versicolor < virginica
    for part in "sepal length", "sepal width":
        assert max(means[part].values()) < 1.4 * min(means[part].values())


def test_only_setosa_is_linearly_separable():
    assert [is_separable(k) for k in range(3)] == [True, False, False]


def test_the_published_losses_for_virginica(run):
    losses = run["virginica.virginica_losses"]
    assert losses[990] < 0.06
    if run.has_published_seed:
        assert [losses[0], losses[990]] == approx([0.7365, 0.0437], abs=6e-5)


def test_the_published_accuracy_for_virginica(run):
    assert run["virginica_test.right"] >= 26
    if run.has_published_seed:
        assert "28 of 30, 93.33%" in run.printed("virginica_test")
    expected = accuracy_score(
        np.ravel(run["virginica_test.y_test"]),
        np.ravel(run["virginica_test.y_pred"]),
    )
    assert run["virginica_test.accuracy"] == approx(expected)


def test_the_mistakes_are_near_twins_and_the_model_was_unsure(run):
    table = {
        name: list(column.values())
        for name, column in run["mistakes.mistakes"].items()
    }
    assert set(table.pop("truth")) == {"versicolor", "virginica"}
    assert all(0.15 < p < 0.85 for p in table.pop("p(virginica)"))
    assert all(abs(cm[0] - cm[1]) < 0.35 for cm in table.values())
    lengths = IRIS.data[:, 2]
    assert min(table["petal length"]) >= lengths[IRIS.target == 2].min()
    assert max(table["petal length"]) <= lengths[IRIS.target == 1].max()


def test_versicolor_loses_to_always_saying_no(run):
    assert "25 of 30, 83.33%" in run.printed("baseline")
    assert run["baseline.n_versicolor"] == 5
    assert 20 < run["versicolor.right"] < run["baseline.right"]
    if run.has_published_seed:
        assert "22 of 30, 73.33%" in run.printed("versicolor")


def test_without_its_luck_the_baseline_loses_by_only_a_little():
    best = LogisticRegression(C=1e4, max_iter=1000)
    versicolor, virginica = (
        cross_val_score(best, IRIS.data, IRIS.target == k).mean()
        for k in (1, 2)
    )
    assert 2 / 3 < versicolor < 0.78
    assert virginica > 0.9


def test_no_straight_boundary_has_a_lower_loss_on_versicolor(run):
    X, y = run["prepare.X_train"], np.ravel(run["versicolor.y_train"])
    best = LogisticRegression(C=1e9, tol=1e-8).fit(X, y).predict_proba(X)
    losses = run["versicolor.losses"]
    assert losses[-1] == approx(log_loss(y, best), abs=0.002)
    assert losses[-1] > 0.45 and losses[500] - losses[-1] < 0.005


def test_setosa_is_easy(run):
    assert run["setosa_solution.right"] == 120


def test_squares_rescue_versicolor(run):
    assert run["bend_solution.right_before"] < 100
    assert run["bend_solution.right"] >= 110

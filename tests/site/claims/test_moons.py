import numpy as np
from pytest import approx
from scipy.spatial.distance import cdist
from sklearn.datasets import make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

FEATURES, LABELS = make_moons(2000, noise=0.15, random_state=42)
X_TRAIN, X_TEST, Y_TRAIN, Y_TEST = train_test_split(
    FEATURES, LABELS, test_size=0.2, stratify=LABELS, random_state=42
)


def test_the_sizes_in_the_prose(run):
    assert np.array(run["split.X_test"]) == approx(X_TEST, abs=1e-6)
    assert len(X_TEST) == 400
    assert run["loader.n_batches"] == 25
    assert run["network.n_parameters"] == 48 + 272 + 17


def test_published_accuracy(run):
    assert 0.975 <= run["train.accuracy"] < 1


def test_most_learning_is_early_and_then_the_accuracy_wobbles(run):
    losses, accuracies = run["train.losses"], run["train.accuracies"]
    assert len(losses) == 50
    assert losses[14] - losses[-1] < 0.1 * (losses[0] - losses[-1])
    assert 0 < np.ptp(accuracies[20:]) < 0.04


def test_one_epoch_does_about_as_well_as_a_line(run):
    first = run["train.accuracies"][0]
    assert first == approx(run["line.line_accuracy"], abs=0.07)


def test_the_stars_take_the_colour_of_the_nearest_moon(run):
    distances = cdist(run["stars.stars"], X_TRAIN)
    assert len(distances) == 100
    assert distances.min(axis=1).max() < 0.5
    nearest_moon = Y_TRAIN[distances.argmin(axis=1)]
    assert np.mean(nearest_moon == run["stars.says"]) >= 0.93


def test_a_fully_trained_line_loses_to_the_network(run):
    trained = LogisticRegression(C=1e6).fit(X_TRAIN, Y_TRAIN)
    accuracy = run["line.line_accuracy"]
    assert accuracy == approx(trained.score(X_TEST, Y_TEST), abs=0.02)
    assert accuracy < run["train.accuracy"] - 0.06


def test_only_the_network_separates_the_rings(run):
    scores = run["rings.scores"]
    assert scores["Logistic regression"] == approx(0.5, abs=0.2)
    assert scores["Network"] >= 0.99


def test_the_best_line_gets_about_two_thirds_of_the_rings(run):
    points = np.array(run["rings.X_ring_test"])
    inner = np.ravel(run["rings.y_ring_test"]) == 1
    angles = np.linspace(0, 2 * np.pi, 120)
    along = points @ [np.cos(angles), np.sin(angles)]
    best = max(
        ((along < cut) == inner[:, None]).mean(axis=0).max()
        for cut in np.linspace(0, 1.2, 60)
    )
    assert best == approx(2 / 3, abs=0.06)


def test_a_line_is_enough_for_the_blobs(run):
    assert run["blobs_solution.blob_accuracy"] >= 0.99


def test_the_squared_distance_separates_the_rings(run):
    feature = np.ravel(run["radius_solution.X_new"])
    inner = np.ravel(run["radius_solution.y_ring"]) == 1
    means = feature[inner].mean(), feature[~inner].mean()
    assert means == approx((0.25, 1), abs=0.02)
    assert run["radius_solution.radius_accuracy"] >= 0.99

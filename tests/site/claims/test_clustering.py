import numpy as np
from pytest import approx


def test_the_centres_reach_the_villages(run):
    villages = np.array(run["data.villages"])
    assert np.array(run["by_hand.centers"]) == approx(villages, abs=0.45)
    assert 2 <= run["by_hand.moves"] <= 8


def test_k_means_by_hand_agrees_with_scikit_learn(run):
    assert run["library.same"]
    assert run["library.our_inertia"] == approx(run["library.their_inertia"])


def test_no_move_raises_the_inertia(run):
    X = np.array(run["by_hand.X"])
    inertias = [
        ((X[:, None] - centers) ** 2).sum(axis=2).min(axis=1).sum()
        for centers in run["by_hand.history"]
    ]
    assert inertias == sorted(inertias, reverse=True)


def test_the_elbow_is_at_three(run):
    falls = -np.diff(run["elbow.inertias"])
    assert min(falls) > 0
    assert falls[1] > 10 * max(falls[2:])


def test_k_means_cuts_across_the_moons(run):
    agree = np.equal(run["failures.moon"], run["failures.moon_groups"]).mean()
    assert 0.15 < agree < 0.85


def test_even_points_still_get_three_clusters(run):
    assert np.bincount(run["failures.even_groups"], minlength=3).min() > 50


def test_the_direction_by_hand_agrees_with_scikit_learn(run):
    ours, theirs = run["direction.ours"], run["direction.theirs"]
    assert ours == approx(theirs, abs=0.01)


def test_two_components_keep_little_and_twenty_most(run):
    assert 0.25 < run["digits.kept"] < 0.33
    two, eight, twenty = run["rebuild.errors"]
    assert two > 2 * eight > 4 * twenty
    assert run["ninety_solution.needed"] == approx(64 / 3, abs=1)

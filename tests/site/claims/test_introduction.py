import numpy as np
from pytest import approx

KM_PER_MILE = 1.609344


def signs(run):
    return np.array(run["signs.miles"]), np.array(run["signs.km"])


def test_the_signs_are_true_distances_rounded(run):
    miles, km = signs(run)
    assert km.tolist() == np.round(miles * KM_PER_MILE).tolist()


def test_the_middle_guess_is_much_the_best(run):
    lines = run.printed("loss").splitlines()
    low, middle, high = (float(line.split()[-1]) for line in lines)
    assert 10 * middle < min(low, high)


def test_the_weight_climbs_ever_more_slowly(run):
    lines = run.printed("train").splitlines()
    climbs = np.diff([float(line.split()[2]) for line in lines])
    assert (climbs >= 0).all()
    assert (np.diff(climbs) <= 0).all()


def test_training_finds_the_best_line_whose_loss_is_not_zero(run):
    miles, km = signs(run)
    best = miles @ km / (miles @ miles)
    assert run["result.learned"] == approx(best, abs=0.001)
    assert 0.01 < run["train.loss"] < 0.1


def test_the_model_is_near_the_truth(run):
    assert run["result.learned"] == approx(KM_PER_MILE, abs=0.005)
    assert run["result.marathon"] == approx(42.2, abs=0.1)
    assert run["trip_solution.trip_km"] == approx(402.3, abs=1.5)


def test_the_animals_form_two_groups(run):
    assert min(run["animals.cat_tails"]) > max(run["animals.rabbit_tails"]) + 3
    cats, rabbits = run["animals.cat_ears"], run["animals.rabbit_ears"]
    assert np.mean(rabbits) > np.mean(cats) + 2


def test_the_reverse_weight_undoes_the_first(run):
    assert run["reverse_solution.product"] == approx(1, abs=0.002)

import numpy as np
from scipy.spatial.distance import cdist


def test_a_longer_code_copies_better_and_both_beat_the_mean(run):
    assert run["train.narrow_error"] < 0.85 * run["data.baseline"]
    assert run["train.wide_error"] < 0.6 * run["train.narrow_error"]


def test_ones_and_zeros_gather_while_fours_and_nines_mix(run):
    codes, labels = np.array(run["codes.codes"]), np.array(run["data.y_test"])
    neighbors = labels[cdist(codes, codes).argsort()[:, 1:6]]
    assert abs(codes).max() <= 1
    assert (neighbors[labels == 1] == 1).mean() > 0.7
    assert (neighbors[labels == 0] == 0).mean() > 0.5
    assert (neighbors[labels == 4] == 9).mean() > 0.15


def test_the_gap_removes_noise_and_training_on_noise_removes_more(run):
    noisy, plain, trained = run["denoise.errors"]
    assert plain < 0.6 * noisy
    assert trained < 0.9 * plain


def test_small_steps_cover_both_moons(run):
    noise, jump, steps, real = run["judge.shares"]
    assert noise < 0.2 and jump < 0.7 and 0.85 < steps < real
    made = np.array(run["generate.made"])
    for side in -1, 1:  # each far end belongs to one moon
        assert (side * made[:, 0] > 1.2).mean() > 0.1


def test_one_jump_huddles_in_the_middle(run):
    spread = np.std(run["generate.one_jump"], axis=0)
    assert (spread < 0.65 * np.std(run["moons.unseen"], axis=0)).all()


def test_the_spoiled_picture_stands_out(run):
    errors = sorted(run["odd_solution.mixed_errors"])
    assert run["odd_solution.oddest"] == 13
    assert errors[-1] > 1.5 * errors[-2]


def test_the_mean_code_draws_a_sharper_three(run):
    blurred, typical = np.reshape(run["typical_solution.both"], (2, -1))
    assert (
        typical @ typical / typical.sum() > blurred @ blurred / blurred.sum()
    )

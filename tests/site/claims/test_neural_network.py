import numpy as np
from pytest import approx

NOISE_LOSS = 0.1**2


def test_the_line_is_the_best_line_and_still_far_off(run):
    x, y = np.ravel(run["line.X_train"]), np.ravel(run["line.y_train"])
    slope, intercept = np.polyfit(x, y, 1)
    best = np.mean((slope * x + intercept - y) ** 2)
    assert slope < 0
    assert run["line.line_loss"] == approx(best, rel=0.01)
    assert 10 * NOISE_LOSS < best < 0.6 * run["line.baseline"]


def test_the_hill_has_the_heights_in_the_table(run):
    heights = np.interp([-1, 0, 1, 2, 3], run["hill.x"], run["hill.hill"])
    assert heights == approx([0, 0, 1, 0, 0], abs=1e-5)


def test_the_network_comes_close_to_the_noise(run):
    assert run["compare.network_test"] < 2.5 * NOISE_LOSS
    assert run["compare.line_test"] > 7 * run["compare.network_test"]


def test_the_pieces_add_up_to_the_wave(run):
    hours = np.ravel(run["pieces.grid"]) * run["split.std"] + run["split.mean"]
    wave = np.sin(2 * np.pi * hours / 12.4)
    assert np.mean((run["pieces.total"] - wave) ** 2) < 2 * NOISE_LOSS


def test_a_few_units_do_most_of_the_work(run):
    spans = np.sort(np.ptp(run["pieces.pieces"], axis=0))
    assert spans[-6:].sum() > 0.6 * spans.sum()
    assert spans[0] < 0.05


def test_one_unit_is_too_few_and_sixteen_are_enough(run):
    loss = run["widths.final_loss"]
    assert loss["1"] > 10 * NOISE_LOSS
    assert loss["32"] == approx(loss["16"], abs=NOISE_LOSS / 2)


def test_the_parameter_counts(run):
    assert run["count.n_parameters"] == 32 + 17
    assert run["deep_solution.counted"] == 32 + 36 + 5


def test_tanh_fits_as_well_and_neither_predicts_the_next_tide(run):
    assert run["smooth_solution.smooth_loss"] < 2 * NOISE_LOSS
    assert min(run["smooth_solution.later_losses"]) > 20 * NOISE_LOSS

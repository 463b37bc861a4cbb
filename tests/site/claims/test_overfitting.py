import numpy as np
import pytest
from pytest import approx

METHODS = ["early stopping", "weight decay", "dropout"]


def test_the_line_underfits_and_degree_nine_overfits(run):
    old, new = run["curves.old"], run["curves.new"]
    assert old["1"] > 2 * old["2"] and new["1"] > 2 * new["2"]
    assert old["9"] == approx(0, abs=1e-9)
    assert new["9"] > 1.1 * new["2"]


def test_the_old_points_at_the_ends_are_hard_on_the_line(run):
    x, y = run["curves.x"], run["curves.y"]
    misses = (np.polyval(np.polyfit(x, y, 1), x) - y) ** 2
    assert misses[[0, -1]].mean() > 1.5 * misses[1:-1].mean()
    if run.has_published_seed:
        assert run["curves.new"]["1"] < run["curves.old"]["1"]


def test_spoiled_labels_lift_the_first_training_loss_above_validation(run):
    history = run["train.plain_history"]
    assert history["Validation"][0] < history["Training"][0]
    good, validation = run["young.good_loss"], run["young.val_loss"]
    assert validation - 0.3 < good < validation
    assert run["young.bad_loss"] > validation + 0.5


def test_a_quarter_of_the_labels_are_spoiled(run):
    spoiled = np.array(run["data.spoiled"])
    assert spoiled.mean() == 0.25
    assert spoiled[run["data_plot.some"]].tolist() == [True] * 6 + [False] * 6


def test_no_validation_digit_is_trained_on(run):
    assert not set(run["data.train_rows"]) & set(run["data.val_rows"])


def test_the_validation_loss_turns_while_the_training_loss_falls(run):
    history = run["train.plain_history"]
    validation = history["Validation"]
    assert history["Training"][-1] < 0.15
    assert 0 < np.argmin(validation) < 12
    assert validation[-1] > 1.3 * min(validation)


def test_the_plain_network_memorizes(run):
    assert run["gap.train_accuracy"] > 0.97
    assert run["gap.val_accuracy"] < 0.75


def test_early_stopping_returns_to_the_best_epoch(run):
    assert run["early.epoch"] == run["early.best_epoch"] + 5 < 30
    restored = run["compare.table"]["loss"]["early stopping"]
    assert restored == approx(run["early.best_loss"], abs=1e-5)


def test_decay_shrinks_the_weights(run):
    assert run["decay.small_size"] < 0.6 * run["decay.plain_size"]


def test_dropout_zeroes_or_doubles_until_eval(run):
    first, second = run["dropout_demo.first"], run["dropout_demo.second"]
    assert set(first + second) == {0, 2} and first != second
    assert run["dropout_demo.at_rest"] == [1] * 8


@pytest.mark.parametrize("method", ["Weight decay", "Dropout"])
def test_regularized_curves_stay_roughly_level(run, method):
    curve = run["dropout_plot.val_curves"][method]
    assert np.mean(curve[-5:]) < 1.15 * min(curve)


@pytest.mark.parametrize("method", METHODS)
def test_each_method_beats_the_plain_network(run, method):
    table = run["compare.table"]
    assert table["loss"][method] < table["loss"]["plain"] - 0.1
    assert table["right"][method] > table["right"]["plain"]


def test_the_methods_are_close_to_each_other(run):
    right = [run["compare.table"]["right"][method] for method in METHODS]
    assert max(right) - min(right) < 90


def test_the_winner_is_far_below_a_network_with_all_the_data(run):
    assert run["test.winner"] in METHODS
    assert 0.7 < run["test.accuracy"] < 0.86


def test_mistakes_are_learned_late(run):
    plain, stopped = run["parrot_solution.repeated"]
    assert plain > 90 and stopped < 60


def test_random_labels_are_memorized_and_teach_nothing(run):
    assert run["nonsense_solution.learned"] > 350
    assert run["nonsense_solution.val_right"] == approx(100, abs=60)

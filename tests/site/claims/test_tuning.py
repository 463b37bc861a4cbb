import math

import pandas as pd
import pytest
import torch
import torch.nn.functional as F
from pytest import approx
from torch import nn

from edubook import load_mnist
from tests.sources import SCRIPTS


@pytest.fixture
def percent(run):
    """Accuracy on the validation set, by (learning rate, one cycle)."""
    trials = pd.DataFrame(run["search.trials"])
    return trials.set_index(["lr", "one_cycle"])["percent"]


def test_the_final_accuracy(run):
    assert run["evaluate.accuracy"] >= (0.89 if run.used_sample else 0.981)
    assert run.printed("evaluate").startswith("Test accuracy:")


def test_one_cycle_rises_to_its_peak_and_falls_almost_to_zero(run):
    rates = run["schedule.rates"]
    peak = rates.index(max(rates))
    assert max(rates) == approx(0.01, rel=0.01)
    assert peak / len(rates) == approx(1 / 3, abs=0.05)
    assert rates[:peak] == sorted(rates[:peak])
    assert rates[peak:] == sorted(rates[peak:], reverse=True)
    assert rates[0] < 0.001 and rates[-1] < 1e-5


def test_one_cycle_rescues_the_largest_rate_and_not_the_smallest(percent):
    assert percent[:, False].idxmin() == 0.03
    assert percent[0.03, True] > percent[0.03, False] + 1.5
    assert percent[0.001, True] < percent[0.001, False] + 1


def test_the_winner_lies_inside_the_grid(run, percent):
    winner = run["winner.best_lr"], run["winner.best_cycle"]
    assert winner == percent.idxmax() == (0.01, True)


def test_the_winner_leads_the_constant_rates_by_more_than_luck(run, percent):
    lead = percent.max() - percent[:, False].max()
    assert 0 < run["repeats.spread"] < lead


def test_the_goal_is_the_one_that_label_smoothing_trains_towards(run):
    goal, scores = torch.tensor(run["goal.goal"]), torch.linspace(-2, 3, 10)
    smoothed = F.cross_entropy(scores, torch.tensor(3), label_smoothing=0.1)
    assert smoothed.item() == approx(F.cross_entropy(scores, goal).item())


def test_smoothing_is_kept_for_a_gain_beyond_luck(run):
    is_real = run["smoothing.gain"] > run["smoothing.luck"]
    assert run["smoothing.best_smoothing"] == (0.1 if is_real else 0)
    assert is_real or run.used_sample


def test_the_default_rate_alone_gives_about_half_of_the_gain(run):
    if run.used_sample or not run.has_published_seed:
        pytest.skip("trains twice on full MNIST")
    lesson = {"torch": torch, "nn": nn, "math": math, "device": "cpu"}
    for cell in SCRIPTS["tuning"].cells:
        if cell.name.startswith("define"):
            exec(cell.code, lesson)
    images, labels, test_images, test_labels = load_mnist()

    def accuracy(**recipe):
        torch.manual_seed(0)
        model = lesson["train"](images / 255, labels, **recipe)
        right = lesson["count_right"](model, test_images / 255, test_labels)
        return right / len(test_labels)

    old, default = accuracy(), accuracy(lr=0.001)
    share = (default - old) / (run["evaluate.accuracy"] - old)
    assert 0.4 < share < 1


def test_one_model_scores_differently_on_parts_of_the_test_set(run):
    parts = run["luck_solution.accuracies"]
    assert sum(parts) / 10 == approx(run["evaluate.accuracy"])
    assert max(parts) - min(parts) > 0.005

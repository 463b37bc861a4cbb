import math

import pandas as pd
import pytest
import torch
import torch.nn.functional as F
from pytest import approx


@pytest.fixture
def right(run):
    """Right answers on the validation set, by (learning rate, one cycle)."""
    trials = pd.DataFrame(run["search.trials"])
    return trials.set_index(["lr", "one_cycle"])["right"]


def test_the_final_accuracy(run):
    assert run["evaluate.accuracy"] >= (0.89 if run.used_sample else 0.981)
    assert run.printed("evaluate").startswith("Test accuracy:")


def test_one_cycle_rises_to_its_peak_and_falls_almost_to_zero(run):
    rates = run["schedule.rates"]
    peak = rates.index(max(rates))
    assert max(rates) == approx(0.02, rel=0.01)
    assert peak / len(rates) == approx(1 / 3, abs=0.05)
    assert rates[:peak] == sorted(rates[:peak])
    assert rates[peak:] == sorted(rates[peak:], reverse=True)
    assert rates[0] < 0.001 and rates[-1] < 1e-5


def test_the_largest_rate_is_worst_when_it_is_constant(right):
    assert right.idxmin() == (0.08, False)


def test_one_cycle_rescues_the_largest_rate(run, right):
    gain = (right[0.08, True] - right[0.08, False]) / run["data.n_small"]
    assert gain > (0.01 if run.used_sample else 0.05)


def test_the_final_recipe_is_the_one_that_validation_chose(run, right):
    assert right.idxmax() == (run["winner.best_lr"], run["winner.best_cycle"])
    helped = run["smoothing.right"] > right.max()
    assert run["smoothing.best_smoothing"] == (0.1 if helped else 0)


def test_the_goal_of_label_smoothing():
    goal = torch.full((10,), 0.01)
    goal[3] = 0.91
    scores = torch.linspace(-2, 3, 10)
    smoothed = F.cross_entropy(scores, torch.tensor(3), label_smoothing=0.1)
    assert smoothed.item() == approx(F.cross_entropy(scores, goal).item())


@pytest.mark.parametrize("images", [4000, 60_000])
def test_the_new_recipe_takes_about_a_sixth_of_the_steps(images):
    assert round(5 * images / 50 / (4 * math.ceil(images / 256))) == 6


def test_the_seed_alone_moves_the_accuracy(run):
    assert run["luck_solution.spread"] > 0

import numpy as np
from pytest import approx


def test_the_update_gives_the_mean(run):
    assert run["running_mean.estimate"] == approx(3 / 4)


def test_greedy_agents_each_stick_to_one_machine_and_disagree(run):
    counts = np.array(run["greedy.counts"])
    assert counts.max(axis=1).min() > 470
    assert len(set(counts.argmax(axis=1))) > 1


def test_the_explorer_finds_the_best_machine_and_its_value(run):
    assert np.argmax(run["explorer.N"]) == 3
    assert run["explorer.Q"][3] == approx(0.7, abs=0.03)


def test_a_little_exploration_beats_none_and_a_lot(run):
    greedy, little, lot = run["many_runs.means"]
    assert little > greedy + 35
    assert little > lot + 25
    assert lot < 0.56 * 500


def test_greedy_runs_are_among_the_best_and_are_the_worst(run):
    greedy, little, lot = map(np.array, run["many_runs.totals"])
    assert greedy.max() > np.quantile(little, 0.95)
    assert greedy.min() < min(little.min(), lot.min())
    assert greedy.std() > 40


def test_the_fixed_step_forgets(run):
    assert run["forget_solution.recent"] == approx(0.9**20, abs=1e-3)

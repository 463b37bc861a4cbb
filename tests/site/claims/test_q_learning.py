import numpy as np
from pytest import approx


def test_sarsa_collects_more_while_training(run):
    assert run["train.sarsa_late"] > run["train.q_late"] + 10


def test_q_learning_takes_the_edge_and_sarsa_keeps_away(run):
    lengths = run["greedy_path.lengths"]
    assert lengths["Q-learning"] == [13] * 5
    assert min(lengths["SARSA"]) >= 15
    assert np.median(lengths["SARSA"]) <= 19


def test_planning_counts_the_steps_to_the_goal(run):
    steps = [3 - s // 12 + 11 - s % 12 for s in range(36)] + [13]
    assert run["plan.exact_V"][:37] == [-count for count in steps]
    assert run["plan.best_path"] == [36, *range(24, 36), 47]


def test_learned_values_are_exact_only_where_the_agent_goes(run):
    assert run["compare.on_path"] < 0.02
    assert run["compare.anywhere"] > 1


def test_bad_play_teaches_the_whole_exact_table(run):
    assert run["reckless.reckless_return"] < -300
    assert run["reckless.reckless_gap"] == approx(0, abs=1e-9)


def test_sarsa_takes_the_edge_when_it_never_explores(run):
    assert run["bold_solution.bold_steps"] == 13

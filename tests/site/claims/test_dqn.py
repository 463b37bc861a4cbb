import numpy as np
from pytest import approx


def test_simple_play_falls_early(run):
    assert 15 < run["rivals.by_chance"] < run["rivals.by_rule"] < 60


def test_a_second_opinion_removes_the_bias_of_a_maximum(run):
    assert run["maximum.same"] == approx(1 / np.sqrt(np.pi), abs=0.05)
    assert run["maximum.other"] == approx(0, abs=0.05)


def test_every_run_reaches_the_goal(run):
    assert max(run["train.needed"]) < 10_000


def test_the_agent_balances_new_poles(run):
    assert run["evaluate.test_return"] >= 475
    label = "Mean return over 100 new episodes:"
    assert run.printed("evaluate").splitlines()[-1].startswith(label)


def test_values_run_away_without_the_target_network(run):
    assert run["remove.no_target"] > run["remove.all_parts"] + 0.1
    assert run["remove.all_parts"] > 0


def test_double_dqn_matters_less(run):
    assert 0 < run["remove.no_double"] < run["remove.no_target"]
    if run.has_published_seed:
        assert run["remove.no_double"] > run["remove.all_parts"]


def test_every_variant_learns_and_its_runs_differ_widely(run):
    worst, best = np.array(list(run["remove.summary"].values()))[:, 2:].T
    assert worst.min() > 2 * run["rivals.by_chance"]
    assert (best - worst).max() > 80


def test_without_replay_the_falls_are_learned_less_well(run):
    assert run["remove.no_replay"] > run["remove.with_replay"] + 0.03
    assert abs(run["remove.summary"]["No replay"][0]) < 0.2


def test_a_rule_that_uses_the_spin_is_enough(run):
    assert run["rule_solution.rule_return"] > 450

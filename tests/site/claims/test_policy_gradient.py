import numpy as np
from pytest import approx


def test_the_untrained_policy_is_near_a_coin(run):
    assert run["look.chances"] == approx([0.5, 0.5], abs=0.15)


def test_the_return_decides_which_way_a_step_goes(run):
    after = list(run["one_step.after"].values())
    assert after == approx([0.731, 0.269], abs=0.001)


def test_reinforce_lasts_several_times_as_long(run):
    curves = np.array(run["reinforce.plain"])
    assert curves[:, -1].mean() > 4 * curves[:, 0].mean()


def test_seeds_matter_more_than_the_baseline(run):
    difference = run["centred.centred_mean"] - run["centred.plain_mean"]
    assert abs(difference) < run["centred.gap"]


def test_every_run_reaches_the_goal_in_its_own_time(run):
    assert run["train.quickest"] + 2 < run["train.slowest"] < 100


def test_the_actor_balances_new_poles(run):
    assert run["evaluate.test_return"] >= 475
    label = "Mean return over 100 new episodes:"
    assert run.printed("evaluate").splitlines()[-1].startswith(label)


def test_the_clip_keeps_the_ratios_nearer(run):
    change = run["unclipped.change"]
    assert change["free"] > 1.5 * change["clipped"]


def test_the_clip_does_not_clearly_save_rounds(run):
    finished = [n for n in run["unclipped.needed"] if n != "20+"]
    assert min(finished) <= run["train.slowest"]


def test_reinforce_finds_the_best_machine(run):
    assert run["bandit_solution.learned"][1] > 0.9

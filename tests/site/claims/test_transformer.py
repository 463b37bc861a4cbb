import numpy as np
import pytest


def test_the_code_gives_the_numbers_worked_by_hand(run):
    weights = np.array(run["attention.weights"])
    assert weights[2] == pytest.approx([0.14, 0.58, 0.28], abs=0.005)
    assert not np.triu(weights, 1).any()
    mixed = np.ravel(run["attention.mixed"])
    assert mixed == pytest.approx([10, 12, 21.4], abs=0.05)


def test_our_attention_is_pytorchs(run):
    assert run["against_torch.gap"] < 1e-5


def test_the_loss_falls_far_below_a_hundredth(run):
    losses = run["train.losses"]
    assert 3.4 < losses[0] < 4.2
    assert np.mean(losses[-50:]) < 0.005


def test_unseen_dates_are_exactly_right(run):
    assert len(set(run["generate.truths"])) == 1000
    assert run["generate.right"] >= 990


def test_it_looks_at_the_year_then_the_month_then_the_day(run):
    text = run["look.text"]
    assert text == "Mar 25, 1987=1987-03-25"
    both = np.sum(run["look.maps"], axis=0)
    for row, digit in (2, "8"), (3, "7"):
        assert both[row, text.index(digit)] > 0.3
    assert both[5:7, :3].sum(axis=1).max() > 0.4
    assert both[8:10, 4:6].sum(axis=1).max() > 0.4


def test_it_rewrites_dates_that_do_not_exist_with_no_hesitation(run):
    assert run["impossible.replies"][:2] == ["2023-02-30", "2010-04-31"]
    assert min(run["impossible.sure"][:2]) > 0.8


def test_it_moves_the_bastille_to_a_century_that_it_knows(run):
    assert run["impossible.replies"][2][:2] in ("19", "20")
    assert run["impossible.sure"][2] > (0.9 if run.has_published_seed else 0.4)


def test_it_fails_on_many_years_that_it_never_met(run):
    failed = set(run["years_solution.failed"])
    assert len(failed & {*range(1800, 1900), *range(2100, 2200)}) >= 80
    assert len(failed & set(range(1950, 2050))) <= 2

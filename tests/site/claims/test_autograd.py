import numpy as np
from pytest import approx

CIRCUMFERENCE = 2 * np.pi * 15


def test_finite_differences_approach_the_circumference(run):
    misses = np.abs(np.array(run["nudge.rates"]) - CIRCUMFERENCE)
    assert misses[0] > misses[1] > misses[2]
    assert misses[2] < 0.1


def test_autograd_finds_the_circumference(run):
    assert run["backward.slope"] == approx(CIRCUMFERENCE)


def test_autograd_agrees_with_the_worked_chain(run):
    names = "y_pred", "u", "loss", "chain_slope"
    assert [run[f"chain.{name}"] for name in names] == [15, 7, 49, 70]
    for operation in "Mul", "Sub", "Pow":
        assert operation in run.printed("chain")


def test_a_millimetre_of_height_outweighs_a_centimetre_of_radius(run):
    by_radius, by_height = run["partial.gradient"]
    assert by_radius == approx(CIRCUMFERENCE * 0.5)
    assert by_height == approx(np.pi * 15**2)
    assert 0.1 * by_height > 1.2 * by_radius


def test_gradients_add_up_until_they_are_cleared(run):
    assert run["add_up.found"] == approx(CIRCUMFERENCE * np.arange(1, 4))
    assert run["add_up.fresh"] == approx(CIRCUMFERENCE)


def test_only_the_first_result_is_recorded(run):
    assert run.printed("no_graph").split()[1::2] == ["True", "False", "False"]


def test_the_small_gap_is_the_fault_of_the_finite_difference(run):
    x = np.array(run["compare.x"])
    truth = 2 * x * np.cos(x**2) / (1 + x) - np.sin(x**2) / (1 + x) ** 2
    assert run["compare.exact"] == approx(truth, abs=0.00001)
    assert 0.001 < run["compare.gap"] < 0.01


def test_a_tiny_nudge_is_rounded_away(run):
    assert run["too_small.lost"] == 0


def test_the_solutions_agree_with_calculus(run):
    assert run["by_hand_solution.slope_at_two"] == 42
    best = (2 * 12 / 0.005) ** (1 / 3)
    assert run["cheapest_solution.best_radius"] == approx(best, abs=0.1)

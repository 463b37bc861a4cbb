import numpy as np
import pytest
from pytest import approx


def test_the_first_steps_match_the_worked_example(run):
    assert run["descend.path"][:3] == approx([0, 0.6, 1.08])
    assert "w 0.60" in run.printed("steps")
    assert "w 1.08" in run.printed("steps")


def test_the_walk_converges_with_ever_shorter_steps(run):
    path = run["descend.path"]
    assert (np.diff(path) > 0).all()
    assert (np.diff(path, 2) < 0).all()
    assert path[-1] == approx(3, abs=0.001)


@pytest.mark.parametrize("rate", [0.01, 0.1, 0.2, 1.1])
def test_a_step_multiplies_the_distance_by_one_minus_twice_the_rate(run, rate):
    distances = 3 * (1 - 2 * rate) ** np.arange(16)
    losses = run["curves.curves"][f"Rate {rate}"]
    assert losses == approx(distances**2, rel=0.01)


def test_the_slider_has_the_rates_that_the_table_describes(run):
    assert run["slider.choices"] == [0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 1, 1.04]


def test_the_small_rate_crawls_along_the_floor(run):
    misses = np.array(run["bowl.paths"][0]) - [2, 1]
    assert (misses[:, 1] > 0).all()
    assert misses[-1, 1] < 0.01
    assert misses[-1, 0] < -0.5


def test_the_large_rate_zigzags_from_wall_to_wall(run):
    misses = np.array(run["bowl.paths"][1]) - [2, 1]
    assert (misses[1:, 1] * misses[:-1, 1] < 0).all()
    assert abs(misses[-1, 0]) < 0.01 < abs(misses[-1, 1]) < 0.1


def test_the_two_walks_end_in_different_minima(run):
    deep, _, shallow = np.sort(np.roots([4, 0, -8, 1]))
    assert run["dips.left"][-1] == approx(deep, abs=0.005)
    assert run["dips.right"][-1] == approx(shallow, abs=0.005)
    assert run["dips.right_loss"] > run["dips.left_loss"] + 2


def test_two_steps_on_paper(run):
    assert run["two_steps_solution.walk"] == [7, 5, 4]


def test_the_race_has_a_narrow_window_just_below_divergence(run):
    rows = [line.split() for line in run.printed("race_solution").splitlines()]
    losses = {float(row[1]): float(row[3]) for row in rows}
    assert min(losses, key=losses.get) == run["race_solution.fast_rate"]
    assert min(losses[0.12], losses[0.18]) > 0.001 > losses[0.16]
    assert losses[0.2] == approx(5 * (3 - 1) ** 2, abs=0.01)
    assert losses[0.22] > 1000

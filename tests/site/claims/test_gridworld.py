import numpy as np
from pytest import approx


def test_the_steady_robot_is_rewarded_on_its_fourth_step(run):
    assert run["spreading.steady_value"] == approx(0.9**3)


def test_values_spread_one_square_in_each_sweep(run):
    history = run["spreading.history"]
    corridor = [[table[f"(2, {c})"] for c in range(4)] for table in history]
    assert np.count_nonzero(corridor[:5], axis=1).tolist() == [0, 1, 2, 3, 4]
    assert list(history[1].values()).count(1) == 3


def test_the_sweeps_agree_with_solving_the_equations_directly(run):
    states = [tuple(state) for state in run["world.STATES"]]
    layout, moves = run["world.LAYOUT"], run["rules.MOVES"]
    equations, rewards = np.eye(len(states)), np.zeros(len(states))
    for i, state in enumerate(states):
        for move, chance in zip(moves, run["policy.clumsy"][str(state)]):
            r, c = np.add(state, move)
            symbol = layout[r][c] if 0 <= r < 4 and 0 <= c < 5 else "#"
            if symbol in "GX":
                rewards[i] += chance if symbol == "G" else -chance
            else:
                j = i if symbol == "#" else states.index((r, c))
                equations[i, j] -= 0.9 * chance
    swept = [run["clumsy.V"][str(state)] for state in states]
    assert swept == approx(np.linalg.solve(equations, rewards), abs=1e-4)


def test_the_far_corner_is_worth_more_than_the_clumsy_start(run):
    assert 0 < run["clumsy.clumsy_value"] < run["clumsy.corner_value"] - 0.1
    assert -0.1 < run["clumsy.V"]["(3, 0)"] < 0


def test_simulation_agrees_with_bellman(run):
    assert run["simulate.largest_gap"] < 0.08
    exact = [run["clumsy.clumsy_value"]] * 5
    assert run["repeat.final_means"] == approx(exact, abs=0.08)


def test_a_wanderer_mostly_falls(run):
    assert run["lost_solution.lost_value"] < -0.3

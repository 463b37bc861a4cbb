import math

from pytest import approx

UP, RIGHT, DOWN, LEFT = range(4)


def corridor(policy):
    return [policy[f"(2, {column})"] for column in range(4)]


def test_both_methods_take_the_corridor_on_a_dry_floor(run):
    assert corridor(run["policy_iteration.policy"]) == [RIGHT] * 4
    assert run["value_iteration.dry_policy"] == run["policy_iteration.policy"]
    assert run["policy_iteration.start_value"] == approx(0.9**3)
    assert run["value_iteration.gap"] < 1e-6


def test_the_first_improvement_stops_the_jumps(run):
    (first_values, _), (_, second_policy) = run["policy_iteration.rounds"][:2]
    assert corridor(first_values)[1:] == [-1] * 3
    assert DOWN not in corridor(second_policy)


def test_on_a_wet_floor_the_robot_goes_round(run):
    assert corridor(run["slippery.wet_policy"]) == [UP] + [RIGHT] * 3
    assert corridor(run["slippery.history"][4])[0] > 0  # by the short way
    exact = run["trial.exact"]
    assert exact["long"] > exact["short"] + 0.1


def test_simulation_agrees_with_the_exact_values(run):
    assert run["trial.simulated"] == approx(run["trial.exact"], abs=0.06)


def test_every_reachable_position_is_solved_and_the_hardest_takes_31(run):
    assert run["positions.count"] == math.factorial(9) // 2 == 181_440
    assert run["play_all.solved"] == 181_440
    assert run["solve.hardest"] == len(run["watch.game"]) - 1 == 31


def test_the_solution_moves_tiles_out_of_their_places(run):
    game = run["watch.game"]
    placed = [
        sum(tile == goal for tile, goal in zip(board, "12345678"))
        for board in game
    ]
    assert any(after < before for before, after in zip(placed, placed[1:]))

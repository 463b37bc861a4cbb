import numpy as np


def test_the_agent_eats_at_least_fifteen_apples(run):
    assert run["evaluate.means"][2] >= 15
    label = "Mean score over 100 new games:"
    lines = run.printed("evaluate").splitlines()
    assert [line.startswith(label) for line in lines] == [False, False, True]


def test_it_is_a_match_for_the_rule_and_far_above_chance(run):
    at_random, by_rule, agent = run["evaluate.means"]
    assert at_random < 1
    assert 0.88 * by_rule < agent < 1.3 * by_rule


def test_all_three_runs_learn(run):
    assert np.min(run["train.validation"]) > 14


def test_the_hurried_agent_earns_more_by_ending_the_game(run):
    first, hurried = run["backfire.outcome"].values()
    assert hurried[0] < first[0]
    assert hurried[2] > first[2]
    assert run["backfire.hurried_score"] < 4


def test_three_files_are_written(run):
    names = {path.name for path in run.files.glob("*.*")}
    assert names == {"agent.pt", "game.py", "play.py"}


def test_the_snake_stops_at_the_rock(run):
    assert run.printed("rock_solution").split() == [
        *("head:", "(2,", "4)", "over:", "True")
    ]


def test_self_play_beats_random_play(run):
    assert run["self_play.chance_won"] < 0.5
    assert run["duel_solution.won"] > 0.85
    assert run["duel_solution.lost"] < 0.03

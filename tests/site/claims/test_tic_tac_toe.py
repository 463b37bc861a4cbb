import json
import re
from functools import cache

import pytest
from pytest import approx

EMPTY = "." * 9
LINE = re.compile(
    r"(?:...)*([XO])\1\1|.*([XO])..\2..\2|([XO])...\3...\3|..([XO]).\4.\4"
)


@pytest.fixture
def game(run):
    return json.loads((run.files / "replies.json").read_bytes())


def late_values(game):
    return {board: entry[3][1] for board, entry in game.items()}


def can_lose(game, values, side, board=EMPTY):
    turn, winner, moves, _ = game[board]
    if moves and turn == side:
        best = max(values[after] for after in moves)
        moves = [after for after in moves if values[after] == best]
    return winner not in ("", side) or any(
        can_lose(game, values, side, after) for after in moves
    )


def test_the_rules_give_the_games_known_counts(run, game):
    assert run["boards.n_boards"] == len(game) == 5478
    assert run["search.untrained"] == {"X": 77_904, "O": 131_184}
    for board, (_, winner, _, _) in game.items():
        line = LINE.match(board)
        assert winner == (line[line.lastindex] if line else "")


def test_the_final_agent_never_loses(run, game):
    assert run.printed("proof").splitlines()[0] == "Games lost: 0"
    assert not any(can_lose(game, late_values(game), side) for side in "XO")


def test_self_play_starts_slowly_and_only_it_reaches_zero(run):
    curves = run["progress.curves"]
    for ours, rivals in zip(curves["Self-play"], curves["Random opponent"]):
        assert ours[0] > rivals[0]
        assert ours[-1] == 0 < rivals[-1] < 100


def test_the_first_agent_wins_more_and_can_be_beaten(run, game):
    assert run["match.rival_shares"]["won"] > run["proof.shares"]["won"] + 0.03
    assert 1 < run["search.rival_lost"]["O"] < 100
    assert game[run["trap.trap"][-1]][1] == "X"


def test_endless_training_against_random_moves_would_still_gamble(game):
    @cache
    def worth(after):
        _, winner, replies, _ = game[after]
        if not replies:
            return float(bool(winner))
        targets = [
            -0.9 * bool(game[reply][1])
            + 0.81 * max(map(worth, game[reply][2]), default=0)
            for reply in replies
        ]
        return sum(targets) / len(targets)

    assert can_lose(game, {board: worth(board) for board in game}, "O")


def test_the_table_is_exact_and_explains_the_opening(run, game):
    assert run["minimax.n_exact"] >= 5475
    values = late_values(game)
    assert [values[after] for after in game[EMPTY][2]] == [0] * 9
    answers = [values[after] for after in game["X........"][2]]
    assert answers == [-0.59] * 3 + [0] + [-0.59] * 4


def test_the_early_agent_has_gaps_and_can_be_beaten(game):
    early = {board: entry[3][0] for board, entry in game.items()}
    late = late_values(game)
    assert sum(early[board] == 0 != late[board] for board in game) > 1000
    assert all(can_lose(game, early, side) for side in "XO")


def test_the_exercises(run):
    assert run["target_solution.move_value"] == approx(-0.729)
    assert run["safe_solution.safe_squares"] == [1, 3, 5, 7]
    assert run["greedy_solution.greedy_exact"] < 5200
    assert run["greedy_solution.greedy_lost"] < 100

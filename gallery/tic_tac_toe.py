"""Tic-tac-toe: an agent learns by playing itself, and never loses."""

# thumbnail: openings

# %% setup
import json
import random
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache

import matplotlib.pyplot as plt
import numpy as np

from edubook import (
    board_picture,
    check_answer,
    output_folder,
    plot_grid,
    plot_images,
    snapshot,
    use_book_style,
)

use_book_style()
random.seed(0)

# %% rules
EMPTY = "........."
ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
COLUMNS = [(0, 3, 6), (1, 4, 7), (2, 5, 8)]
DIAGONALS = [(0, 4, 8), (2, 4, 6)]


def turn(board: str) -> str:
    return "X" if board.count("X") == board.count("O") else "O"


@cache
def winner(board: str) -> str:
    """Who has three in a line: "X", "O", or "" for nobody."""
    for a, b, c in ROWS + COLUMNS + DIAGONALS:
        if board[a] == board[b] == board[c] != ".":
            return board[a]
    return ""


@cache
def moves(board: str) -> list[str]:
    """The boards that one move can make. A finished game has none."""
    if winner(board):
        return []
    free = [i for i in range(9) if board[i] == "."]
    return [board[:i] + turn(board) + board[i + 1 :] for i in free]


print(moves("XOXOXO..."))

# %% boards
boards, latest = [], [EMPTY]
while latest:
    boards += latest
    latest = sorted({after for board in latest for after in moves(board)})

n_boards = len(boards)
n_moves = sum(len(moves(board)) for board in boards)
print(f"{n_boards} boards, and {n_moves} pairs of a board and a move")


# %% agent
def reward(after: str) -> int:
    """What a move earns for the player who has just made it."""
    return 1 if winner(after) else 0


def best_value(V: dict, board: str) -> float:
    return max([V[after] for after in moves(board)], default=0)


def best_moves(V: dict, board: str) -> list[str]:
    best = best_value(V, board)
    return [after for after in moves(board) if V[after] == best]


def choose(V: dict, board: str, epsilon: float = 0) -> str:
    if random.random() < epsilon:
        return random.choice(moves(board))
    return random.choice(best_moves(V, board))


# %% against_random
gamma = 0.9


def against_random(V: dict, epsilon: float, alpha: float = 0.1) -> None:
    """Play one game against random moves, and learn from it."""
    board = EMPTY
    if random.random() < 0.5:  # the opponent starts
        board = random.choice(moves(board))
    while moves(board):
        after = choose(V, board, epsilon)
        if not moves(after):
            V[after] = reward(after)
            return
        board = random.choice(moves(after))
        reply = reward(board) - gamma * best_value(V, board)
        V[after] += alpha * (-gamma * reply - V[after])


# %% train
STAGES = [2_000, 5_000, 10_000, 15_000, 20_000, 30_000]


def train(learn: Callable, epsilon: float) -> list[dict]:
    """Return a copy of the table at each stage of training."""
    V: dict = defaultdict(float)  # an unseen board is worth 0
    tables = []
    for games in range(1, STAGES[-1] + 1):
        learn(V, epsilon)
        if games in STAGES:
            tables.append(V.copy())
    return tables


rival_runs = [train(against_random, epsilon=0.5) for _ in range(3)]
rival = rival_runs[0][-1]


# %% match
def versus_random(V: dict, games: int = 4000) -> dict[str, float]:
    """Play against random moves, half as X and half as O."""
    results: Counter = Counter()
    for side in "XO" * (games // 2):
        board = EMPTY
        while moves(board):
            board = choose(V, board, epsilon=0 if turn(board) == side else 1)
        results[{side: "won", "": "drawn"}.get(winner(board), "lost")] += 1
    return {name: results[name] / games for name in ["won", "drawn", "lost"]}


rival_shares = versus_random(rival)
for name, share in rival_shares.items():
    print(f"{name:5} {share:6.1%}")


# %% search
def games_lost(V: dict, side: str, start: str = EMPTY) -> int:
    """Try every line of play, and count those that `side` loses."""

    @cache
    def count(board: str) -> int:
        if not moves(board):
            return 0 if winner(board) in (side, "") else 1
        if turn(board) == side:
            return sum(count(after) for after in best_moves(V, board))
        return sum(count(after) for after in moves(board))

    return count(start)


untrained = {side: games_lost(defaultdict(float), side) for side in "XO"}
rival_lost = {side: games_lost(rival, side) for side in "XO"}
print("Lines that an untrained agent loses:", untrained)
print("Lines that our first agent loses:   ", rival_lost)

# %% trap
trap = [EMPTY]
while moves(trap[-1]):
    board = trap[-1]
    options = best_moves(rival, board) if turn(board) == "O" else moves(board)
    losing = [after for after in options if games_lost(rival, "O", after)]
    trap.append(max(losing, key=reward))  # X wins as soon as it can

# %% trap_plot (drawing)
pictures = [
    board_picture([b[:3], b[3:6], b[6:]], {"X": "C1", "O": "C0"}, size=44)
    for b in trap[1:]
]
plot_images(pictures, range(1, len(trap)), columns=4)
plt.show()


# %% self_play
def self_play(V: dict, epsilon: float) -> None:
    """Play one game on both sides, and learn from every move."""
    board = EMPTY
    while moves(board):
        board = choose(V, board, epsilon)
        V[board] = reward(board) - gamma * best_value(V, board)


runs = [train(self_play, epsilon=0.9) for _ in range(3)]
early, V = runs[0][0], runs[0][-1]

# %% progress
curves = {}
for name, some in {"Random opponent": rival_runs, "Self-play": runs}.items():
    curves[name] = [
        [games_lost(table, "X") + games_lost(table, "O") for table in tables]
        for tables in some
    ]
    print(f"{name}, at the end:", [curve[-1] for curve in curves[name]])

# %% curves (drawing)
fig, ax = plt.subplots()
for name, style in zip(curves, ["C1s--", "C0o-"]):
    lines = ax.plot(STAGES, np.transpose(curves[name]), style, linewidth=1.2)
    lines[0].set_label(name)
ax.set_yscale("symlog", linthresh=1, linscale=0.5)
ax.set(
    xlabel="Games of training", ylabel="Lines of play lost", ylim=(-0.3, 1e5)
)
ax.set_xticks(range(0, 30_001, 10_000))
ax.yaxis.set_major_formatter("{x:,.0f}")
ax.legend()
plt.show()

# %% proof
lost = games_lost(V, "X") + games_lost(V, "O")
print("Games lost:", lost)

shares = versus_random(V)
print(f"Against random moves it wins {shares['won']:.1%}")


# %% minimax
@cache
def exact(after: str) -> float:
    replies = [exact(reply) for reply in moves(after)]
    return reward(after) - gamma * max(replies, default=0)


n_exact = sum(abs(V[board] - exact(board)) < 1e-9 for board in boards)
print(f"{n_exact} of {n_boards} values are exact")

# %% openings (drawing)
fig, axes = plt.subplots(1, 2, figsize=(5.2, 2.9))
examples = {EMPTY: "X to open", "X........": "O to answer"}
for ax, (board, title) in zip(axes, examples.items()):
    free = [divmod(i, 3) for i in range(9) if board[i] == "."]
    values = dict(zip(free, [V[after] for after in moves(board)]))
    plot_grid(
        [board[:3], board[3:6], board[6:]], values, limits=(-1, 1), ax=ax
    )
    ax.set_title(title)
plt.show()

# %% export
game = {
    board: [
        turn(board),
        winner(board),
        moves(board),
        [round(table[board], 2) for table in (early, V)],
    ]
    for board in boards
}
path = output_folder("tic_tac_toe") / "replies.json"
path.write_text(json.dumps(game), encoding="utf-8")

# %% for_checks
lesson = snapshot(exact={board: exact(board) for board in boards})

# %% target_starter
reply_values = [-0.9, 0.81, 0.0]
move_value = None  # the value of our move, by self-play

# %% target_solution
move_value = 0 - 0.9 * max(reply_values)
print(f"{move_value:.3f}")

# %% target_check
check_answer(
    move_value,
    (
        lambda: abs(move_value - 0.729) > 0.01,
        "The replies are the opponent's. What is good for them is bad for us.",
    ),
    (
        lambda: abs(move_value + 0.81) > 0.005,
        "Remember the discount.",
    ),
    (
        lambda: abs(move_value + 0.729) < 0.03,
        "Start from the reply that is best for the opponent.",
    ),
    expected="one number",
    shape=(),
)

# %% safe_starter
position = "X...O...X"
safe_squares = None  # the squares, 0 to 8, where O can play and not lose

# %% safe_solution
safe_squares = [
    i
    for i in range(9)
    if position[i] == "." and V[position[:i] + "O" + position[i + 1 :]] >= 0
]
print(safe_squares)

# %% safe_check
check_answer(
    safe_squares,
    (
        lambda: {int(i) for i in safe_squares} <= {1, 2, 3, 5, 6, 7},
        "Give only free squares, and count them from 0.",
    ),
    (
        lambda: all(int(i) % 2 for i in safe_squares),
        "One of these moves loses. Look up the board after each move.",
    ),
    (
        lambda: len({int(i) for i in safe_squares}) == 4,
        "Some safe squares are missing. A draw is safe too.",
    ),
    expected="a list of square numbers",
)

# %% greedy_starter
greedy_V = train(self_play, epsilon=0)[-1]
greedy_exact = None  # how many of `boards` have their exact value in it

# %% greedy_solution
greedy_exact = sum(abs(greedy_V[b] - exact(b)) < 1e-9 for b in boards)
greedy_lost = games_lost(greedy_V, "X") + games_lost(greedy_V, "O")
print(f"{greedy_exact} values are exact, and it loses {greedy_lost} lines")

# %% greedy_check
check_answer(
    greedy_exact,
    (
        lambda: (
            greedy_exact
            == sum(
                abs(greedy_V.get(board, 0) - value) < 1e-9
                for board, value in lesson.exact.items()
            )
        ),
        "Go over all the boards, and count where the two values agree.",
    ),
    expected="one number",
    shape=(),
)

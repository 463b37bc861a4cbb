"""Policy iteration and value iteration: a slippery floor, and a puzzle."""

# thumbnail: sweeps

# %% setup
import random

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from edubook import (
    board_picture,
    check_answer,
    plot_animation,
    plot_frames,
    plot_grid,
    snapshot,
    use_book_style,
)

use_book_style()
random.seed(0)

# %% world
LAYOUT = [".....", ".###.", "S...G", ".XXX."]
SQUARES = {(r, c): LAYOUT[r][c] for r in range(4) for c in range(5)}
STATES = [square for square in SQUARES if SQUARES[square] in ".S"]
START = (2, 0)
State = tuple[int, int]
ACTIONS = UP, RIGHT, DOWN, LEFT = 0, 1, 2, 3
MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
REWARDS = {"G": 1, "X": -1}
gamma = 0.9


def step(state: State, action: int) -> tuple[State, int]:
    down, right = MOVES[action]
    next_state = (state[0] + down, state[1] + right)
    if SQUARES.get(next_state, "#") == "#":
        next_state = state
    return next_state, REWARDS.get(SQUARES[next_state], 0)


# %% outcomes
def outcomes(state: State, action: int, slip: float) -> list[tuple]:
    """Return (probability, next state, reward) for all that may happen."""
    return [
        (1 - slip, *step(state, action)),
        (slip / 2, *step(state, (action - 1) % 4)),
        (slip / 2, *step(state, (action + 1) % 4)),
    ]


for outcome in outcomes((2, 1), RIGHT, slip=0.2):
    print(outcome)


# %% look_ahead
def action_values(V: dict, state: State, slip: float) -> list[float]:
    Q = [0.0] * 4
    for action in ACTIONS:
        for chance, next_state, reward in outcomes(state, action, slip):
            Q[action] += chance * (reward + gamma * V[next_state])
    return Q


def greedy(V: dict, slip: float) -> dict:
    """In each state, the action with the highest value."""
    return {s: int(np.argmax(action_values(V, s, slip))) for s in STATES}


# %% evaluate
def evaluate(policy: dict, slip: float) -> dict:
    V = dict.fromkeys(SQUARES, 0.0)
    while True:
        new_V = V.copy()
        for state in STATES:
            new_V[state] = action_values(V, state, slip)[policy[state]]
        if max(abs(new_V[state] - V[state]) for state in STATES) < 1e-6:
            return V
        V = new_V


# %% policy_iteration
policy = dict.fromkeys(STATES, DOWN)
rounds = []
while True:
    V = evaluate(policy, slip=0)
    rounds.append((V, policy))
    improved = greedy(V, slip=0)
    if improved == policy:
        break
    policy = improved

improvements, start_value = len(rounds) - 1, V[START]
print(f"{improvements} improvements; the start is worth {start_value:.3f}")


# %% rounds (drawing)
def draw_round(ax: Axes, index: int) -> None:
    plot_grid(LAYOUT, *rounds[index], limits=(-1, 1), ax=ax)
    ax.set_title(f"After improvement {index}")


plot_animation(draw_round, range(len(rounds)), still=0, per_second=1)
plt.show()


# %% value_iteration
def value_iteration(slip: float) -> list[dict]:
    """Return the table of values after each sweep."""
    V = dict.fromkeys(SQUARES, 0.0)
    history = [V]
    while True:
        new_V = V.copy()
        for state in STATES:
            new_V[state] = max(action_values(V, state, slip))
        if max(abs(new_V[state] - V[state]) for state in STATES) < 1e-6:
            return history
        V = new_V
        history.append(V)


dry_V = value_iteration(slip=0)[-1]
dry_policy = greedy(dry_V, slip=0)
gap = max(abs(dry_V[state] - V[state]) for state in STATES)
print(f"largest gap from policy iteration: {gap:.6f}")

# %% slippery
history = value_iteration(slip=0.2)
last = len(history) - 1
wet_policy = greedy(history[last], slip=0.2)


# %% sweeps (drawing)
def draw_sweep(ax: Axes, sweep: int) -> None:
    V = history[sweep]
    arrows = {s: a for s, a in greedy(V, slip=0.2).items() if V[s] > 0}
    plot_grid(LAYOUT, V, arrows, limits=(-1, 1), ax=ax)
    ax.set_title(f"After sweep {sweep}")


plot_animation(draw_sweep, [1, 2, 4, 6, 8, 10, last], still=last, per_second=1)
plt.show()


# %% trial
def run_episode(policy: dict, slip: float) -> float:
    state, total, weight = START, 0.0, 1.0
    while state in STATES:
        options = outcomes(state, policy[state], slip)
        chances = [option[0] for option in options]
        [(_, state, reward)] = random.choices(options, weights=chances)
        total += weight * reward
        weight *= gamma
    return total


exact, simulated, falls = {}, {}, {}
for name, policy in {"short": dry_policy, "long": wet_policy}.items():
    returns = np.array([run_episode(policy, slip=0.2) for _ in range(2000)])
    exact[name] = evaluate(policy, slip=0.2)[START]
    simulated[name], falls[name] = returns.mean(), np.mean(returns < 0)
    print(
        f"{name:5} way: exact {exact[name]:.2f},",
        f"simulated {simulated[name]:.2f}, falls {falls[name]:.0%}",
    )

# %% puzzle
SOLVED = "12345678."


def slide(board: str, action: int) -> str:
    """Move the gap. A move off the board changes nothing."""
    row, column = divmod(board.index("."), 3)
    down, right = MOVES[action]
    if not (0 <= row + down < 3 and 0 <= column + right < 3):
        return board
    tile = board[3 * (row + down) + column + right]
    return board.replace(tile, "*").replace(".", tile).replace("*", ".")


print(SOLVED, "-> up ->", slide(SOLVED, UP))

# %% positions
boards, number = [SOLVED], {SOLVED: 0}
leads_to = [[], [], [], []]
for board in boards:  # the list grows while we walk along it
    for action in ACTIONS:
        next_board = slide(board, action)
        if next_board not in number:
            number[next_board] = len(boards)
            boards.append(next_board)
        leads_to[action].append(number[next_board])

next_states = np.array(leads_to)
count = len(boards)
print(f"{count:,} positions; the table's shape is {next_states.shape}")

# %% solve
puzzle_V = np.zeros(count)
while True:
    Q = -1 + puzzle_V[next_states]
    new_V = Q.max(axis=0)
    new_V[0] = 0  # the solved position ends the episode
    if (new_V == puzzle_V).all():
        break
    puzzle_V = new_V

best_action = Q.argmax(axis=0)
hardest, typical = int(-puzzle_V.min()), -puzzle_V.mean()
print(f"moves needed: {typical:.1f} on average, {hardest} at most")

# %% play_all
states = np.arange(count)
for _ in range(hardest):
    states = states[states != 0]  # those not yet solved
    states = next_states[best_action[states], states]

solved = count - np.count_nonzero(states)
print(f"Solved {solved:,} of {count:,} positions within {hardest} moves")

# %% watch
game = [boards[puzzle_V.argmin()]]
while game[-1] != SOLVED:
    game.append(slide(game[-1], best_action[number[game[-1]]]))

# %% tiles (drawing)
colors = dict.fromkeys("12345678", "C0")
pictures = [board_picture([b[:3], b[3:6], b[6:]], colors) for b in game]
plot_frames(pictures, still=0, per_second=2)
plt.show()

# %% for_checks
lesson = snapshot(needed=-puzzle_V[number["87654321."]])

# %% turning_starter
slips = [0.0, 0.05, 0.1, 0.15, 0.2, 0.25]
turning_point = None  # one of the slips

# %% turning_solution
for slip in slips:
    plan = greedy(value_iteration(slip)[-1], slip)
    if plan[START] == UP:
        turning_point = slip
        break

print(turning_point)

# %% turning_check
check_answer(
    turning_point,
    (
        lambda: turning_point > 0.149,
        "With so little slipping, the short way is still the best.",
    ),
    (
        lambda: turning_point < 0.151,
        "The robot turns to the long way at a smaller slip than that.",
    ),
    expected="one number",
    shape=(),
)

# %% backwards_starter
backwards = "87654321."
needed = None  # the fewest moves that solve it

# %% backwards_solution
needed = int(-puzzle_V[number[backwards]])
print(needed)

# %% backwards_check
check_answer(
    needed,
    (lambda: needed >= 0, "A number of moves cannot be negative."),
    (
        lambda: needed == lesson.needed,
        "Find the position's number, and then look up its value.",
    ),
    expected="one number",
    shape=(),
)

"""A robot on a grid: returns, values and Bellman's equation."""

# thumbnail: clumsy

# %% setup
import random

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from edubook import (
    check_answer,
    plot_animation,
    plot_grid,
    snapshot,
    use_book_style,
)

use_book_style()
random.seed(0)

# %% world
LAYOUT = [
    ".....",
    ".###.",
    "S...G",
    ".XXX.",
]
SQUARES = {(r, c): LAYOUT[r][c] for r in range(4) for c in range(5)}
STATES = [square for square in SQUARES if SQUARES[square] in ".S"]
START = (2, 0)

plot_grid(LAYOUT)
plt.show()

# %% rules
State = tuple[int, int]
ACTIONS = UP, RIGHT, DOWN, LEFT = 0, 1, 2, 3
MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
REWARDS = {"G": 1, "X": -1}


def step(state: State, action: int) -> tuple[State, int]:
    """Return the next state and the reward."""
    down, right = MOVES[action]
    next_state = (state[0] + down, state[1] + right)
    if SQUARES.get(next_state, "#") == "#":  # a wall, or off the map
        next_state = state
    return next_state, REWARDS.get(SQUARES[next_state], 0)


print("right from the start:", step(START, RIGHT))
print("into the wall:       ", step((2, 1), UP))
print("into a pit:          ", step((2, 1), DOWN))

# %% policy
ROUTE = [
    ">>>>v",
    "v###v",
    ">>>>G",
    "^XXX^",
]
arrows = {(r, c): "^>v<".index(ROUTE[r][c]) for r, c in STATES}


def make_policy(epsilon: float) -> dict:
    """Follow the arrows, but move at random with probability epsilon."""
    policy = {}
    for state in STATES:
        policy[state] = [epsilon / 4] * 4
        policy[state][arrows[state]] += 1 - epsilon
    return policy


steady, clumsy = make_policy(0), make_policy(0.4)
print("steady:", steady[START])
print("clumsy:", clumsy[START])
plot_grid(LAYOUT, policy=arrows)
plt.show()

# %% episodes
gamma = 0.9


def run_episode(policy: dict, state: State) -> list[int]:
    rewards = []
    while state in STATES:
        [action] = random.choices(ACTIONS, weights=policy[state])
        state, reward = step(state, action)
        rewards.append(reward)
    return rewards


def discounted(rewards: list[int]) -> float:
    return sum(gamma**t * reward for t, reward in enumerate(rewards))


for name, policy in [("steady", steady)] + 4 * [("clumsy", clumsy)]:
    rewards = run_episode(policy, START)
    print(f"{name}: return {discounted(rewards):6.3f} from", *rewards)


# %% evaluate
def evaluate(policy: dict, gamma: float) -> list[dict]:
    """Return the table of values after each sweep."""
    V = dict.fromkeys(SQUARES, 0.0)
    history = [V]
    while True:
        new_V = dict.fromkeys(SQUARES, 0.0)
        for state in STATES:
            for action, chance in enumerate(policy[state]):
                next_state, reward = step(state, action)
                new_V[state] += chance * (reward + gamma * V[next_state])
        if max(abs(new_V[state] - V[state]) for state in STATES) < 1e-6:
            return history
        V = new_V
        history.append(V)


# %% spreading
history = evaluate(steady, gamma)
steady_value = history[-1][START]
print(f"value of the start: {steady_value:.3f}")


# %% sweeps (drawing)
def draw(ax: Axes, sweep: int) -> None:
    plot_grid(LAYOUT, history[sweep], arrows, limits=(-1, 1), ax=ax)
    ax.set_title(f"After sweep {sweep}")


plot_animation(draw, range(len(history)), still=3, per_second=1)
plt.show()

# %% clumsy
tables = evaluate(clumsy, gamma)
V, sweeps = tables[-1], len(tables) - 1
clumsy_value, corner_value = V[START], V[0, 0]
print(f"value of the start: {clumsy_value:.3f}, after {sweeps} sweeps")
plot_grid(LAYOUT, V, arrows, limits=(-1, 1))
plt.show()


# %% simulate
def sample_returns(state: State) -> list[float]:
    return [discounted(run_episode(clumsy, state)) for _ in range(1000)]


print("state    Bellman  simulation")
gaps = []
for state in STATES:
    mean = np.mean(sample_returns(state))
    gaps.append(abs(mean - V[state]))
    print(f"{state} {V[state]:9.2f} {mean:11.2f}")

largest_gap = max(gaps)

# %% repeat
runs = np.array([sample_returns(START) for _ in range(5)])
running_means = runs.cumsum(axis=1) / np.arange(1, 1001)
final_means = running_means[:, -1]
print("five simulations:", final_means.round(2))

# %% curves (drawing)
fig, ax = plt.subplots()
lines = ax.plot(range(1, 1001), running_means.T, "C0", linewidth=1)
lines[0].set_label("Five simulations")
ax.axhline(clumsy_value, color="C1", linestyle="--", label="Bellman")
ax.set(xlabel="Episodes", ylabel="Mean return from the start", ylim=(-1, 1))
ax.legend()
plt.show()

# %% for_checks
lesson = snapshot(lost_value=evaluate(make_policy(1), 0.9)[-1][START])

# %% by_hand_starter
trip = [-1, -1, -1, 10]
trip_return = None  # with a discount of 0.5

# %% by_hand_solution
trip_return = sum(0.5**t * reward for t, reward in enumerate(trip))
print(trip_return)

# %% by_hand_check
check_answer(
    trip_return,
    (
        lambda: abs(trip_return + 0.25) > 0.001,
        "The first reward is not discounted.",
    ),
    (
        lambda: abs(trip_return - 4.58) > 0.025,
        "The discount here is 0.5, and the lesson's is 0.9.",
    ),
    (
        lambda: abs(trip_return + 0.5) < 0.001,
        "Each reward counts half as much as the one before it.",
    ),
    expected="one number",
    shape=(),
)

# %% lost_starter
lost_value = None  # the value of the start

# %% lost_solution
lost = {state: [0.25, 0.25, 0.25, 0.25] for state in STATES}
lost_value = evaluate(lost, gamma=0.9)[-1][START]
print(f"{lost_value:.3f}")

# %% lost_check
check_answer(
    lost_value,
    (
        lambda: abs(lost_value - lesson.lost_value) < 0.01,
        "Give each action 0.25, and read the start in the last table.",
    ),
    expected="one number",
    shape=(),
)

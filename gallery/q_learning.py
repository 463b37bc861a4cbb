"""Learning at every step: SARSA and Q-learning on the edge of a cliff."""

# thumbnail: paths

# %% setup
import random
from collections.abc import Callable
from typing import Any

import gymnasium as gym
import matplotlib.pyplot as plt
import numpy as np

from edubook import (
    check_answer,
    plot_animation,
    plot_grid,
    plot_path,
    use_book_style,
)

use_book_style()
random.seed(0)

# %% cliff
env: Any = gym.make("CliffWalking-v1", max_episode_steps=200)
LAYOUT = ["............"] * 3 + ["SXXXXXXXXXXG"]
UP, RIGHT, DOWN, LEFT = 0, 1, 2, 3
gamma = 1.0

for name, action in [("up", UP), ("right", RIGHT)]:
    state, _ = env.reset(seed=0)
    next_state, reward, terminated, truncated, _ = env.step(action)
    print(f"{name} from {state}: state {next_state}, reward {reward}")

plot_grid(LAYOUT, ax=plt.subplots(figsize=(5.2, 1.9))[1])
plt.show()


# %% choose
def epsilon_greedy(values: list[float], epsilon: float) -> int:
    if random.random() < epsilon:
        return random.randrange(len(values))
    best = max(values)
    ties = [action for action, value in enumerate(values) if value == best]
    return random.choice(ties)


# %% sarsa
def sarsa(Q: list, alpha: float, epsilon: float) -> float:
    """Play one episode, learn from each step, and return the total."""
    total = 0.0
    state, _ = env.reset()
    action = epsilon_greedy(Q[state], epsilon)
    while True:
        next_state, reward, terminated, truncated, _ = env.step(action)
        next_action = epsilon_greedy(Q[next_state], epsilon)
        future = 0 if terminated else Q[next_state][next_action]
        target = reward + gamma * future
        Q[state][action] += alpha * (target - Q[state][action])
        total += reward
        if terminated or truncated:
            return total
        state, action = next_state, next_action


# %% q_learning
def q_learning(Q: list, alpha: float, epsilon: float) -> float:
    """Play one episode, learn from each step, and return the total."""
    total = 0.0
    state, _ = env.reset()
    while True:
        action = epsilon_greedy(Q[state], epsilon)
        next_state, reward, terminated, truncated, _ = env.step(action)
        future = 0 if terminated else max(Q[next_state])
        target = reward + gamma * future
        Q[state][action] += alpha * (target - Q[state][action])
        total += reward
        if terminated or truncated:
            return total
        state = next_state


# %% train
def train(
    learn: Callable, alpha: float = 0.3, epsilon: float = 0.1
) -> tuple[list, list]:
    """Return the table after each episode, and each episode's return."""
    Q = [[0.0] * 4 for _ in range(48)]
    tables, returns = [], []
    for _ in range(400):
        returns.append(learn(Q, alpha, epsilon))
        tables.append(np.array(Q))
    return tables, returns


runs, final, late = {}, {}, {}
for name, learn in {"SARSA": sarsa, "Q-learning": q_learning}.items():
    runs[name] = [train(learn) for _ in range(5)]
    final[name] = [tables[-1] for tables, _ in runs[name]]
    late[name] = [np.mean(returns[-200:]) for _, returns in runs[name]]
    print(f"{name:10}", np.round(late[name]))

sarsa_late, q_late = np.mean(late["SARSA"]), np.mean(late["Q-learning"])

# %% curves (drawing)
fig, ax = plt.subplots()
for name, style in zip(runs, ["C0-", "C1--"]):
    blocks = np.reshape([run[1] for run in runs[name]], (5, -1, 25)).mean(2)
    lines = ax.plot(range(25, 401, 25), blocks.T, style, linewidth=1.2)
    lines[0].set_label(name)
ax.set(xlabel="Episode", ylabel="Mean return of 25 episodes", ylim=(-150, 0))
ax.legend()
plt.show()


# %% greedy_path
def greedy_path(Q: np.ndarray) -> list[int]:
    """The states that the agent passes when it does not explore."""
    path = [env.reset()[0]]
    while True:
        state, _, terminated, truncated, _ = env.step(Q[path[-1]].argmax())
        path.append(state)
        if terminated or truncated:
            return path


lengths = {}
for name in runs:
    lengths[name] = [len(greedy_path(Q)) - 1 for Q in final[name]]
    print(f"{name:10} steps:", *lengths[name])


# %% paths (drawing)
def draw(axes: np.ndarray, episodes: int) -> None:
    for ax, name in zip(axes, runs):
        tables, _ = runs[name][0]
        Q = tables[episodes - 1]
        V = {divmod(state, 12): Q[state].max() for state in range(37)}
        path = [divmod(state, 12) for state in greedy_path(Q)]
        plot_grid(LAYOUT, V, limits=(-18, 0), decimals=None, ax=ax)
        plot_path(path, color="black", ax=ax)
        ax.set_title(f"{name}, after {episodes} episodes")


moments = [5, 25, 50, 100, 200, 400]
plot_animation(draw, moments, still=400, per_second=1, nrows=2)
plt.show()

# %% plan
model = env.unwrapped.P
exact_Q = np.zeros((48, 4))
for _ in range(20):
    V = exact_Q.max(axis=1)
    for state in range(37):  # the states where the agent can stand
        for action in range(4):
            [(_, next_state, reward, terminated)] = model[state][action]
            future = 0 if terminated else V[next_state]
            exact_Q[state, action] = reward + gamma * future

exact_V = exact_Q.max(axis=1)
best_path = greedy_path(exact_Q)
exact_start = exact_V[36]
print(f"exact value of the start: {exact_start:.2f}")

# %% compare
gaps = np.array([abs(Q.max(axis=1) - exact_V) for Q in final["Q-learning"]])
on_path, anywhere = gaps[:, best_path].max(), gaps.max()
print(f"largest gap on the best path: {on_path:.2f}")
print(f"largest gap anywhere:         {anywhere:.2f}")

# %% reckless
tables, returns = train(q_learning, alpha=1, epsilon=0.5)
reckless_return = np.mean(returns[-200:])
reckless_gap = abs(tables[-1] - exact_Q).max()
print(f"mean return while learning: {reckless_return:.0f}")
print(f"largest gap in all of Q:    {reckless_gap:.2f}")

# %% learned (drawing)
learned_V = {divmod(s, 12): tables[-1][s].max() for s in range(37)}
_, ax = plt.subplots(figsize=(5.6, 2))
plot_grid(LAYOUT, learned_V, limits=(-18, 0), decimals=0, ax=ax)
plt.show()

# %% update_starter
old, next_values = -6.0, [-5.0, -3.0, -90.0, -7.0]
updated = None  # the new value, by Q-learning

# %% update_solution
target = -1 + 0.9 * max(next_values)
updated = old + 0.5 * (target - old)
print(f"target {target:.2f}, new value {updated:.2f}")

# %% update_check
check_answer(
    updated,
    (
        lambda: abs(updated + 3.7) > 0.01,
        "That is the target. Move the old value halfway towards it.",
    ),
    (
        lambda: abs(updated + 5) > 0.01,
        "Remember to discount the next state's value.",
    ),
    (
        lambda: abs(updated + 4.85) < 0.051,
        "Go halfway to a target that uses the highest next value.",
    ),
    expected="one number",
    shape=(),
)

# %% bold_starter
bold_Q = None  # SARSA's last table, with no exploration

# %% bold_solution
bold_Q = train(sarsa, epsilon=0)[0][-1]
bold_steps = len(greedy_path(bold_Q)) - 1
print(f"{bold_steps} steps; the start is worth {bold_Q[36].max():.2f}")

# %% bold_check
check_answer(
    bold_Q,
    (
        lambda: np.max(bold_Q[36]) < -12.5,
        "The start's value has not settled. Take the table after training.",
    ),
    (
        lambda: np.max(bold_Q[36]) > -13.5,
        "This table expects a longer way, or falls. Is epsilon 0?",
    ),
    expected="a table of 48 rows and 4 columns",
    shape=(48, 4),
)

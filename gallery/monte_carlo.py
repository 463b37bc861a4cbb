"""Blackjack, learned from whole games with no model of the cards."""

# thumbnail: strategy

# %% setup
import random
from collections import defaultdict
from collections.abc import Callable

import gymnasium as gym
import matplotlib.pyplot as plt
import numpy as np

from edubook import check_answer, use_book_style

use_book_style()
random.seed(0)

# %% environment
env = gym.make("Blackjack-v1")
STICK, HIT = 0, 1

state, info = env.reset(seed=0)
print("actions:", env.action_space)
print("state:  ", state)

next_state, reward, terminated, truncated, info = env.step(HIT)
print("after a hit:", next_state, reward, terminated, truncated)


# %% episode
def run_episode(policy: Callable) -> list[tuple]:
    """Play one game, and return its (state, action, reward) steps."""
    steps = []
    state, _ = env.reset()
    while True:
        action = policy(state)
        next_state, reward, terminated, truncated, _ = env.step(action)
        steps.append((state, action, reward))
        if terminated or truncated:
            return steps
        state = next_state


def like_the_dealer(state: tuple) -> int:
    return HIT if state[0] < 17 else STICK


for game in range(3):
    print("game", game)
    for state, action, reward in run_episode(like_the_dealer):
        print(f"  {state!s:12} {['stick', 'hit'][action]:5} {reward:4}")


# %% choose
def epsilon_greedy(values: list[float], epsilon: float) -> int:
    if random.random() < epsilon:
        return random.randrange(len(values))
    best = max(values)
    ties = [action for action, value in enumerate(values) if value == best]
    return random.choice(ties)


# %% learn
def monte_carlo(
    episodes: int, epsilon: float = 0.2, gamma: float = 1.0
) -> tuple[dict, dict, list]:
    Q: dict = defaultdict(lambda: [0.0, 0.0])
    N: dict = defaultdict(lambda: [0, 0])
    returns = []
    for _ in range(episodes):
        steps = run_episode(lambda state: epsilon_greedy(Q[state], epsilon))
        G = 0.0
        for state, action, reward in reversed(steps):
            G = reward + gamma * G
            N[state][action] += 1
            Q[state][action] += (G - Q[state][action]) / N[state][action]
        returns.append(G)
    return Q, N, returns


# %% train
agents = [monte_carlo(episodes=25_000) for _ in range(3)]
tables = [Q for Q, N, returns in agents]
early = np.mean([returns[2000:5000] for Q, N, returns in agents])
late = np.mean([returns[-10_000:] for Q, N, returns in agents])

Q, N, returns = agents[0]
print("state        Q stick  Q hit   tries")
for state in [(20, 10, 0), (16, 10, 0), (11, 10, 0), (13, 2, 1)]:
    stick, hit = Q[state]
    print(f"{state!s:12} {stick:7.2f} {hit:6.2f}   {N[state]}")

twenty, sixteen, eleven = Q[20, 10, 0], Q[16, 10, 0], Q[11, 10, 0]
rare_visits = sum(N[13, 2, 1])

# %% curves (drawing)
fig, ax = plt.subplots()
for index, (agent, style) in enumerate(zip(agents, ["-", "--", ":"])):
    played = np.arange(1, len(agent[2]) + 1)
    so_far = np.cumsum(agent[2]) / played
    ax.plot(played[99::20], so_far[99::20], style, label=f"Agent {index + 1}")
ax.set(xlabel="Games played", ylabel="Mean return so far", xscale="log")
ax.xaxis.set_major_formatter("{x:,.0f}")
ax.legend()
plt.show()


# %% vote
def votes_to_hit(state: tuple) -> int:
    return sum(Q[state][HIT] > Q[state][STICK] for Q in tables)


def majority(state: tuple) -> int:
    return HIT if votes_to_hit(state) > len(tables) / 2 else STICK


sums, cards = range(12, 22), range(1, 11)
maps = [
    [[votes_to_hit((total, card, ace)) for card in cards] for total in sums]
    for ace in [0, 1]
]

# %% strategy (drawing)
fig, axes = plt.subplots(1, 2, sharey=True, figsize=(5.6, 3.9))
shades = plt.get_cmap("Blues", len(tables) + 1)
for ax, votes, title in zip(axes, maps, ["No usable ace", "A usable ace"]):
    ax.grid(False)
    mesh = ax.pcolormesh(cards, sums, votes, cmap=shades, edgecolors="gray")
    mesh.set(clim=(-0.5, len(tables) + 0.5), linewidth=0.3)
    ax.set_xticks(cards, ["A", *cards[1:]])
    ax.set(title=title, xlabel="Dealer's card", yticks=sums)
axes[0].set(ylabel="Our sum")
bar = fig.colorbar(mesh, ax=axes, location="bottom", shrink=0.6)
bar.set_ticks(range(len(tables) + 1))
bar.set_label("Agents that hit (the others stick)")
plt.show()


# %% test
def score(policy: Callable, games: int = 5000) -> tuple[float, float]:
    """Return the mean reward of a game, and its margin of error."""
    rewards = [run_episode(policy)[-1][2] for _ in range(games)]
    return float(np.mean(rewards)), 2 * np.std(rewards) / games**0.5


scores = {
    "random": score(lambda state: random.choice([STICK, HIT])),
    "dealer": score(like_the_dealer),
    "learned": score(majority),
}
for name, (mean, margin) in scores.items():
    print(f"{name:8} {mean:6.3f} +- {margin:.3f}")

# %% returns_starter
rewards = [0, 2, 0, 8]
all_returns: list = None  # four returns, with a discount of 0.5

# %% returns_solution
all_returns = []
G = 0.0
for reward in reversed(rewards):
    G = reward + 0.5 * G
    all_returns.insert(0, G)

print(all_returns)

# %% returns_check
check_answer(
    all_returns,
    (
        lambda: not np.allclose(all_returns, [8, 4, 4, 2]),
        "The numbers are right, but the first step should come first.",
    ),
    (
        lambda: np.allclose(all_returns, [2, 4, 4, 8]),
        "A return is the step's reward plus half of the next return.",
    ),
    expected="a list of four numbers",
    shape=(4,),
)

# %% timid_starter
timid = None  # a function from a state to an action


# %% timid_solution
def never_bust(state: tuple) -> int:
    total, card, usable_ace = state
    return HIT if total <= 11 or (usable_ace and total <= 17) else STICK


timid = never_bust
timid_mean, margin = score(timid, games=2000)
print(f"{timid_mean:.3f} +- {margin:.3f}")

# %% timid_check
check_answer(
    timid,
    (
        lambda: all(timid((n, 5, 0)) == (n <= 11) for n in range(4, 22)),
        "With no usable ace, hit up to 11 and stick from 12.",
    ),
    (
        lambda: all(timid((n, 9, 1)) == (n <= 17) for n in range(12, 22)),
        "With a usable ace, hit up to 17 and stick from 18.",
    ),
    expected="a function that takes a state and returns an action",
)

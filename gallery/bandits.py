"""Five slot machines: exploring against exploiting."""

# thumbnail: curves

# %% setup
import random

import matplotlib.pyplot as plt
import numpy as np

from edubook import check_answer, use_book_style

use_book_style()
random.seed(0)


# %% environment
class Bandit:
    def __init__(self, chances: list[float]) -> None:
        self.chances = chances

    def step(self, action: int) -> int:
        """Play one machine, and return the reward: 1 or 0."""
        return 1 if random.random() < self.chances[action] else 0


env = Bandit([0.3, 0.5, 0.2, 0.7, 0.4])
for action in range(5):
    rewards = [env.step(action) for _ in range(10)]
    print(f"machine {action}:", *rewards, "  mean", np.mean(rewards))

# %% running_mean
estimate = 0.0
for n, reward in enumerate([1, 0, 1, 1], start=1):
    estimate += (reward - estimate) / n
    print(f"reward {reward}  ->  estimate {estimate:.2f}")


# %% choose
def epsilon_greedy(values: list[float], epsilon: float) -> int:
    if random.random() < epsilon:
        return random.randrange(len(values))  # explore
    best = max(values)
    ties = [action for action, value in enumerate(values) if value == best]
    return random.choice(ties)  # exploit


# %% agent
def play(epsilon: float, steps: int = 500) -> tuple[list, list, list]:
    Q = [0.0] * 5  # the estimate for each action
    N = [0] * 5  # how often each was tried
    rewards = []
    for _ in range(steps):
        action = epsilon_greedy(Q, epsilon)
        reward = env.step(action)
        N[action] += 1
        Q[action] += (reward - Q[action]) / N[action]
        rewards.append(reward)
    return Q, N, rewards


# %% greedy
print("plays of each machine")
counts = []
for _ in range(5):
    Q, N, rewards = play(epsilon=0)
    counts.append(N)
    print(*[f"{n:4d}" for n in N], "  total reward", sum(rewards))

# %% explorer
Q, N, rewards = play(epsilon=0.1, steps=5000)
print("machine  plays  estimate  truth")
for action, chance in enumerate(env.chances):
    print(f"{action:7d} {N[action]:6d} {Q[action]:9.2f} {chance:6.2f}")

# %% many_runs
results = {}
for epsilon in [0, 0.1, 0.5]:
    results[epsilon] = np.array([play(epsilon)[2] for _ in range(200)])

totals = [runs.sum(axis=1) for runs in results.values()]
means = [total.mean() for total in totals]
for epsilon, total in zip(results, totals):
    print(
        f"epsilon {epsilon:.1f}: mean {total.mean():.0f},",
        f"worst {total.min()}, best {total.max()}",
    )

# %% curves (drawing)
fig, ax = plt.subplots()
ax.axhline(0.7, color="gray", linewidth=1, label="Always the best machine")
for (epsilon, runs), style in zip(results.items(), [":", "-", "--"]):
    blocks = runs.reshape(len(runs), -1, 20).mean(axis=2)
    middles = np.arange(10, 500, 20)
    ax.plot(middles, blocks.mean(axis=0), style, label=f"ε = {epsilon}")
ax.set(xlabel="Step", ylabel="Mean reward of 200 runs", ylim=(0.3, 0.73))
ax.legend(loc="lower right", ncols=2)
plt.show()

# %% spread (drawing)
fig, axes = plt.subplots(3, sharex=True, sharey=True)
for index, (ax, epsilon) in enumerate(zip(axes, results)):
    ax.hist(totals[index], range(60, 401, 10), color=f"C{index}")
    ax.set(ylabel="Runs")
    ax.text(0.02, 0.7, f"ε = {epsilon}", transform=ax.transAxes)
ax.set(xlabel="Total reward of a run")
plt.show()

# %% ceiling_starter
chances = [0.3, 0.5, 0.2, 0.7, 0.4]
ceiling = None  # the expected reward of one step

# %% ceiling_solution
ceiling = 0.8 * max(chances) + 0.2 * np.mean(chances)
print(f"{ceiling:.3f}")

# %% ceiling_check
check_answer(
    ceiling,
    (
        lambda: abs(ceiling - 0.56) > 0.001,
        "The steps that explore earn something too.",
    ),
    (
        lambda: abs(ceiling - 0.63) > 0.001,
        "A random choice may land on the best machine too.",
    ),
    (
        lambda: abs(ceiling - 0.644) < 0.005,
        "Weigh the reward of each kind of step by its probability.",
    ),
    expected="one number",
    shape=(),
)

# %% forget_starter
history = [1] * 80 + [0] * 20  # the machine breaks after 80 plays
recent = None  # the estimate after the last play

# %% forget_solution
recent = 0.0
for reward in history:
    recent += 0.1 * (reward - recent)

plain_mean = np.mean(history)
print(f"fixed step {recent:.2f}, plain mean {plain_mean:.2f}")

# %% forget_check
check_answer(
    recent,
    (
        lambda: abs(recent - 0.8) > 0.001,
        "That is the plain mean. Use a step of 0.1 in place of 1/n.",
    ),
    (
        lambda: abs(recent - 0.1216) < 0.005,
        "For each reward in turn, close a tenth of the gap to it.",
    ),
    expected="one number",
    shape=(),
)

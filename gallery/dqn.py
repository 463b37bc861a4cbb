"""A network in place of the table: DQN balances a pole."""

# thumbnail: film

# %% setup
import copy
from collections.abc import Callable, Iterator
from typing import Any

import gymnasium as gym
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import torch
from torch import nn

from edubook import (
    check_answer,
    plot_frames,
    pole_picture,
    show,
    side_by_side,
    snapshot,
    use_book_style,
)

use_book_style()
torch.manual_seed(0)
rng = np.random.default_rng(0)

# %% look
env = gym.make("CartPole-v1")
LEFT, RIGHT = 0, 1

state, _ = env.reset(seed=0)
print("position   speed   angle    spin")
for _ in range(4):
    print(*(f"{number:7.3f}" for number in state))
    state, reward, terminated, truncated, _ = env.step(RIGHT)


# %% define_games
def start(games: int) -> tuple[Any, np.ndarray]:
    """Begin several new games, and return them with their states."""
    envs = gym.make_vec("CartPole-v1", games)
    states, _ = envs.reset(seed=int(rng.integers(10**9)))
    return envs, states


def mean_return(policy: Callable, games: int) -> float:
    envs, states = start(games)
    returns, playing = np.zeros(games), np.ones(games, dtype=bool)
    while playing.any():
        states, rewards, terminated, truncated, _ = envs.step(policy(states))
        returns += rewards * playing
        playing &= ~(terminated | truncated)
    return float(returns.mean())


# %% rivals
by_chance = mean_return(lambda s: rng.integers(2, size=len(s)), 100)
by_rule = mean_return(lambda s: np.where(s[:, 2] > 0, RIGHT, LEFT), 100)
print(f"random pushes:         {by_chance:.1f}")
print(f"push towards the lean: {by_rule:.1f}")

# %% define_network
SCALE = torch.tensor([1.0, 1.0, 10.0, 1.0])


class QNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear(4, 64),
            nn.ReLU(),
            nn.Linear(64, 64),
            nn.ReLU(),
            nn.Linear(64, 2),
        )

    def forward(self, states: Any) -> torch.Tensor:
        return self.layers(torch.as_tensor(states) * SCALE)

    @torch.no_grad()
    def act(self, states: np.ndarray) -> np.ndarray:
        return self(states).argmax(dim=1).numpy()


# %% maximum
guesses = rng.normal(size=(10_000, 2))  # every true value is 0
second_opinion = rng.normal(size=(10_000, 2))
best = guesses.argmax(axis=1)

same = guesses[range(10_000), best].mean()
other = second_opinion[range(10_000), best].mean()
print(f"chosen and valued by one guesser: {same:5.2f}")
print(f"valued by a second guesser:       {other:5.2f}")

# %% define_loss
gamma = 0.97


def dqn_loss(
    model: QNetwork, frozen: QNetwork, rows: np.ndarray, double: bool
) -> torch.Tensor:
    columns = torch.from_numpy(rows).split([4, 1, 1, 4, 1], dim=1)
    states, actions, rewards, next_states, terminated = columns
    with torch.no_grad():
        next_values = frozen(next_states)
        chooser = model(next_states) if double else next_values
        best = chooser.argmax(dim=1, keepdim=True)
        future = next_values.gather(1, best) * (1 - terminated)
        targets = rewards + gamma * future
    predictions = model(states).gather(1, actions.long())
    return nn.functional.mse_loss(predictions, targets)


# %% define_experience
def experience(model: QNetwork, games: int, epsilon: float) -> Iterator:
    """Play for ever. After each step, yield a row for each game."""
    envs, states = start(games)
    is_real = np.ones(games, dtype=bool)
    while True:
        explore = rng.random(games) < epsilon
        at_random = rng.integers(2, size=games)
        actions = np.where(explore, at_random, model.act(states))
        next_states, _, terminated, truncated, _ = envs.step(actions)
        rewards = np.where(terminated, -1, 0)
        columns = [states, actions, rewards, next_states, terminated]
        yield np.column_stack(columns)[is_real].astype(np.float32)
        states = next_states
        is_real = ~(terminated | truncated)  # or else the next step resets


# %% define_train
def train(
    steps: int = 10_000,
    goal: float = 495,
    capacity: int = 20_000,
    copy_every: int = 10,
    double: bool = True,
) -> tuple[list[QNetwork], list[float]]:
    model = QNetwork()
    frozen = copy.deepcopy(model)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.002, fused=True)
    playing = experience(model, games=16, epsilon=0.3)
    memory = np.zeros((0, 11), dtype=np.float32)
    models, curve = [copy.deepcopy(model)], []
    for step in range(1, steps + 1):
        memory = np.concatenate([memory, next(playing)])[-capacity:]
        batch = memory[rng.integers(len(memory), size=128)]
        loss = dqn_loss(model, frozen, batch, double)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        if step % copy_every == 0:
            frozen.load_state_dict(model.state_dict())
        if step % 50 == 0:
            models.append(copy.deepcopy(model))
            curve.append(mean_return(model.act, games=20))  # validation
            if curve[-1] >= goal:
                break
    return models, curve


# %% train
runs = [train() for _ in range(3)]
needed = [50 * len(curve) for _, curve in runs]
print("steps to reach the goal:", *needed)

# %% curves (drawing)
fig, ax = plt.subplots()
for index, (_, curve) in enumerate(runs):
    steps = 50 * np.arange(1, len(curve) + 1)
    ax.plot(steps, curve, marker="os^"[index], label=f"Run {index + 1}")
ax.set(xlabel="Training step", ylabel="Mean validation return", ylim=(0, 520))
fig.legend(loc="outside upper center", ncols=3)
plt.show()

# %% evaluate
validation = [mean_return(models[-1].act, games=100) for models, _ in runs]
models, _ = runs[np.argmax(validation)]
agent = models[-1]
print("validation:", np.round(validation))

test_return = mean_return(agent.act, games=100)
print(f"Mean return over 100 new episodes: {test_return:.1f}")

# %% film (drawing)
env, films = gym.make("CartPole-v1"), {}
for title, model in ("Untrained", models[0]), ("Trained", agent):
    path, fell = [env.reset(seed=0)[0]], False
    while not fell and len(path) <= 120:
        state, _, fell, _, _ = env.step(model.act(path[-1][None])[0])
        path.append(state)
    films[title] = [pole_picture(state) for state in path[:-1:3] + path[-1:]]
frames = side_by_side(films)
plot_frames(frames, range(0, 3 * len(frames), 3), per_second=12)
plt.show()

# %% probes
playing = experience(QNetwork(), games=64, epsilon=1)  # random play
rows = np.concatenate([next(playing) for _ in range(100)])
falls = torch.from_numpy(rows[rows[:, 10] == 1])


@torch.no_grad()
def probe(model: QNetwork) -> tuple[float, float]:
    """Return its value for an upright pole, and its error on last pushes."""
    last_pushes = model(falls[:, :4]).gather(1, falls[:, 4:5].long())
    error = (last_pushes + 1).abs().mean()
    return model(torch.zeros(4)).max().item(), error.item()


# %% remove
variants: dict[str, dict] = {
    "All parts": {},
    "No replay": {"capacity": 16},
    "No target net": {"copy_every": 1},
    "No double": {"double": False},
}
probed, summary = {}, {}
for name, change in variants.items():
    trials = [train(steps=300, goal=np.inf, **change) for _ in range(3)]
    probed[name] = np.array([[probe(m) for m in ms] for ms, _ in trials])
    upright, error = probed[name][:, -3:].mean(axis=(0, 1))
    returns = [np.mean(curve) for _, curve in trials]
    summary[name] = upright, error, int(min(returns)), int(max(returns))

columns = ["upright", "error", "worst", "best"]
table = pd.DataFrame(summary.values(), list(summary), columns)
show(table.round(2) + 0)  # adding 0 turns -0.0 into 0.0
all_parts, _, no_target, no_double = table["upright"]
with_replay, no_replay, _, _ = table["error"]

# %% drift (drawing)
fig, axes = plt.subplots(2, 2, sharex=True, sharey=True, figsize=(5.2, 4.2))
for ax, (name, found) in zip(axes.flat, probed.items()):
    ax.axhline(0, color="black", linestyle="--", linewidth=1)
    ax.plot(range(0, 301, 50), found[:, :, 0].T, "C0", linewidth=1.3)
    ax.set_title(name)
fig.supxlabel("Training step", fontsize=11)
fig.supylabel("Value of an upright pole", fontsize=11)
plt.show()

# %% for_checks
lesson = snapshot(mean_return=mean_return)

# %% target_starter
by_model = torch.tensor([[-0.2, -0.1], [-0.3, -0.6], [-0.4, -0.5]])
by_frozen = torch.tensor([[-0.1, -0.3], [-0.5, -0.7], [-0.6, -0.2]])
rewards = torch.tensor([0.0, 0.0, -1.0])
fell = torch.tensor([0.0, 0.0, 1.0])
targets = None  # three numbers

# %% target_solution
best = by_model.argmax(dim=1)
future = by_frozen[range(3), best] * (1 - fell)
targets = rewards + 0.9 * future
print(targets)

# %% target_check
check_answer(
    targets,
    (
        lambda: abs(targets[2] + 1) < 0.006,
        "After a fall there is no future: the target is the reward alone.",
    ),
    (
        lambda: abs(targets[0] + 0.09) > 0.006,
        "In the first row, let by_model choose and by_frozen give the value.",
    ),
    (
        lambda: np.allclose(targets, [-0.27, -0.45, -1], atol=0.006),
        "Take by_frozen's value of by_model's choice, and discount it.",
    ),
    expected="three numbers",
    shape=(3,),
)

# %% rule_starter
rule = None  # a function from an array of states to an array of actions


# %% rule_solution
def look_ahead(states: np.ndarray) -> np.ndarray:
    angle_soon = states[:, 2] + 0.3 * states[:, 3]
    return np.where(angle_soon > 0, RIGHT, LEFT)


rule = look_ahead
rule_return = mean_return(rule, games=100)
print(f"the better rule: {rule_return:.1f}")

# %% rule_check
check_answer(
    rule,
    (
        lambda: np.shape(rule(np.zeros((5, 4), dtype=np.float32))) == (5,),
        "Return one action for each row of the states.",
    ),
    (
        lambda: lesson.mean_return(rule, games=100) > 400,
        "The mean return is not above 400 yet. Does your rule use the spin?",
    ),
    expected="a function that returns an array of whole numbers, 0 or 1",
)

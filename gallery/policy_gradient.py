"""A network that chooses: from REINFORCE to PPO."""

# thumbnail: curves

# %% setup
from collections.abc import Callable, Iterator
from typing import Any

import gymnasium as gym
import matplotlib.pyplot as plt
import numpy as np
import torch
from torch import nn

from edubook import (
    check_answer,
    plot_frames,
    pole_picture,
    side_by_side,
    use_book_style,
)

use_book_style()
torch.manual_seed(0)
rng = np.random.default_rng(0)
gamma = 0.99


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


# %% define_network
SCALE = torch.tensor([1.0, 1.0, 10.0, 1.0])


class Network(nn.Module):
    def __init__(self, outputs: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear(4, 64), nn.ReLU(), nn.Linear(64, outputs)
        )

    def forward(self, states: Any) -> torch.Tensor:
        return self.layers(torch.as_tensor(states) * SCALE)

    @torch.no_grad()
    def sample(self, states: np.ndarray) -> np.ndarray:
        return torch.multinomial(self(states).softmax(dim=1), 1)[:, 0].numpy()

    @torch.no_grad()
    def act(self, states: np.ndarray) -> np.ndarray:
        return self(states).argmax(dim=1).numpy()

    def log_prob(self, states: Any, actions: torch.Tensor) -> torch.Tensor:
        logs = self(states).log_softmax(dim=1)
        return logs.gather(1, actions[:, None])[:, 0]


# %% look
untrained = Network(outputs=2)
upright = np.zeros((12, 4), dtype=np.float32)  # one state, twelve times
chances = untrained(upright[0]).softmax(dim=0).detach()
print(f"left {chances[0]:.2f}, right {chances[1]:.2f}")
print("actions:", *untrained.sample(upright))

# %% one_step
after = {}
for G in [2, -2]:
    logits = torch.zeros(2, requires_grad=True)
    loss = -G * logits.log_softmax(dim=0)[1]  # we went right
    loss.backward()
    after[G] = (logits - 0.5 * logits.grad).softmax(dim=0)[1].item()
    print(f"return {G:2}: right goes from 0.50 to {after[G]:.2f}")


# %% define_episodes
def as_tensors(record: list[tuple]) -> list[torch.Tensor]:
    """A tensor for each field, with a row for each step."""
    return [torch.from_numpy(np.array(field)) for field in zip(*record)]


def whole_episodes(actor: Network, games: int = 16) -> tuple:
    """Return the state, action and return of every step of some games."""
    envs, states = start(games)
    playing, record = np.ones(games, dtype=bool), []
    while playing.any():
        actions = actor.sample(states)
        next_states, rewards, terminated, truncated, _ = envs.step(actions)
        record.append((states, actions, rewards * playing, playing))
        states, playing = next_states, playing & ~(terminated | truncated)
    states, actions, returns, is_real = as_tensors(record)
    for t in reversed(range(len(returns) - 1)):
        returns[t] += gamma * returns[t + 1]
    return states[is_real], actions[is_real], returns[is_real]


# %% reinforce
def reinforce(baseline: bool) -> list[float]:
    actor = Network(outputs=2)
    optimizer = torch.optim.Adam(actor.parameters(), lr=0.02)
    curve = []
    for _ in range(8):
        states, actions, returns = whole_episodes(actor)
        weights = returns - returns.mean() if baseline else returns
        loss = -(weights * actor.log_prob(states, actions)).mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        curve.append(len(states) / 16)  # an episode's mean length
    return curve


plain = np.array([reinforce(baseline=False) for _ in range(4)])
print("first round:", plain[:, 0].round())
print("last round: ", plain[:, -1].round())

# %% centred
centred = np.array([reinforce(baseline=True) for _ in range(4)])
print("last round: ", centred[:, -1].round())
plain_mean, centred_mean = plain[:, -1].mean(), centred[:, -1].mean()
gap = max(np.ptp(plain[:, -1]), np.ptp(centred[:, -1]))  # best minus worst

# %% both (drawing)
fig, ax = plt.subplots()
lines = ax.plot(range(1, 9), plain.T, "C0--", linewidth=1.3)
lines[0].set_label("No baseline")
lines = ax.plot(range(1, 9), centred.T, "C1-", linewidth=1.3)
lines[0].set_label("Baseline")
ax.set(xlabel="Round of 16 episodes", ylabel="Mean return while training")
ax.legend()
plt.show()


# %% define_rollouts
def rollouts(actor: Network, games: int = 64, steps: int = 32) -> Iterator:
    """Play for ever, and yield the record of each stretch of steps."""
    envs, states = start(games)
    is_real = np.ones(games, dtype=bool)
    while True:
        record = []
        for _ in range(steps):
            actions = actor.sample(states)
            next_states, _, fell, truncated, _ = envs.step(actions)
            ended = fell | truncated
            record.append((states, actions, next_states, fell, ended, is_real))
            states, is_real = next_states, ~ended
        yield as_tensors(record)


# %% define_judge
@torch.no_grad()
def judge(critic: Network, rollout: list, fade: float = 0.95) -> list:
    """Return states, actions, advantages and the critic's targets."""
    states, actions, next_states, fell, ended, is_real = rollout
    values = critic(states).squeeze(2)
    future = critic(next_states).squeeze(2) * ~fell
    rewards = -fell.float()
    advantages = rewards + gamma * future - values  # the surprises
    for t in reversed(range(len(advantages) - 1)):
        advantages[t] += gamma * fade * advantages[t + 1] * ~ended[t]
    fields = states, actions, advantages, values + advantages
    return [field[is_real] for field in fields]


# %% define_ppo
def ppo(rounds: int = 100, clip: float = 0.2) -> tuple[Network, list, list]:
    actor, critic = Network(outputs=2), Network(outputs=1)
    parameters = [*actor.parameters(), *critic.parameters()]
    optimizer = torch.optim.Adam(parameters, lr=0.005, fused=True)
    playing, curve, changes = rollouts(actor), [], []
    for _ in range(rounds):
        states, actions, advantages, targets = judge(critic, next(playing))
        weights = (advantages - advantages.mean()) / advantages.std()
        old = actor.log_prob(states, actions).detach()
        for _ in range(8):
            ratios = (actor.log_prob(states, actions) - old).exp()
            clipped = ratios.clamp(1 - clip, 1 + clip)
            gain = torch.minimum(ratios * weights, clipped * weights)
            errors = critic(states)[:, 0] - targets
            loss = -gain.mean() + (errors**2).mean()
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
        changes.append((ratios - 1).abs().mean().item())
        curve.append(mean_return(actor.act, games=20))  # validation
        if curve[-1] >= 495:
            break
    return actor, curve, changes


# %% train
runs = [ppo() for _ in range(4)]
rounds = [len(curve) for _, curve, _ in runs]
print("rounds to reach the goal:", *rounds)
quickest, slowest = min(rounds), max(rounds)

# %% curves (drawing)
fig, ax = plt.subplots()
for index, (_, curve, _) in enumerate(runs):
    steps, marker = range(1, len(curve) + 1), "os^D"[index]
    ax.plot(steps, curve, marker=marker, lw=1.3, label=f"Run {index + 1}")
ax.set(xlabel="Round", ylabel="Mean validation return", ylim=(0, 520))
ax.locator_params(axis="x", integer=True)
fig.legend(loc="outside upper center", ncols=4)
plt.show()

# %% evaluate
validation = [mean_return(actor.act, games=100) for actor, _, _ in runs]
actor, _, _ = runs[np.argmax(validation)]
print("validation:", np.round(validation))

test_return = mean_return(actor.act, games=100)
print(f"Mean return over 100 new episodes: {test_return:.1f}")

# %% film (drawing)
env, films = gym.make("CartPole-v1"), {}
for title, choose in ("Untrained", untrained.sample), ("Trained", actor.act):
    path, fell = [env.reset(seed=0)[0]], False
    while not fell and len(path) <= 120:
        state, _, fell, _, _ = env.step(choose(path[-1][None])[0])
        path.append(state)
    films[title] = [pole_picture(state) for state in path[:-1:3] + path[-1:]]
frames = side_by_side(films)
plot_frames(frames, range(0, 3 * len(frames), 3), per_second=12)
plt.show()

# %% unclipped
free_runs = [ppo(rounds=20, clip=np.inf) for _ in range(4)]
change = {}
for name, group in {"clipped": runs, "free": free_runs}.items():
    change[name] = np.mean([np.mean(changes) for _, _, changes in group])
    needed = [len(c) if c[-1] >= 495 else "20+" for _, c, _ in group]
    print(f"{name:8} ratios moved {change[name]:.0%}; rounds:", *needed)

# %% clip_starter
old_chances = torch.tensor([0.5, 0.5, 0.4, 0.4])
new_chances = torch.tensor([0.55, 0.75, 0.2, 0.6])
weights = torch.tensor([2.0, 2.0, -1.0, -1.0])
gains = None  # four numbers

# %% clip_solution
ratios = new_chances / old_chances
gains = torch.minimum(ratios * weights, ratios.clamp(0.8, 1.2) * weights)
print(ratios, gains, sep="\n")

# %% clip_check
check_answer(
    gains,
    (
        lambda: not np.allclose(gains, [2.2, 3, -0.5, -1.5], atol=0.01),
        "These gains are not clipped.",
    ),
    (
        lambda: not np.allclose(gains, [2.2, 2.4, -0.8, -1.2], atol=0.01),
        "Look at the last step. Clipping must never raise a gain.",
    ),
    (
        lambda: np.allclose(gains, [2.2, 2.4, -0.8, -1.5], atol=0.01),
        "A ratio is new over old. Weigh it with and without the clip.",
    ),
    expected="four numbers",
    shape=(4,),
)

# %% bandit_starter
wins = torch.tensor([0.2, 0.8, 0.5])  # each machine's chance to pay 1
learned = None  # the policy's three probabilities, after training

# %% bandit_solution
logits = torch.zeros(3, requires_grad=True)
optimizer = torch.optim.SGD([logits], lr=2)
for _ in range(100):
    actions = torch.multinomial(logits.softmax(dim=0), 32, replacement=True)
    rewards = (torch.rand(32) < wins[actions]).float()
    weights = rewards - rewards.mean()
    loss = -(weights * logits.log_softmax(dim=0)[actions]).mean()
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()

learned = logits.softmax(dim=0).detach()
print(*(f"{chance:.3f}" for chance in learned))

# %% bandit_check
check_answer(
    learned,
    (
        lambda: abs(sum(learned) - 1) < 0.02 and min(learned) >= 0,
        "These are not probabilities. Apply softmax to the logits.",
    ),
    (
        lambda: learned[0] <= 0.5,
        "The worst machine is the favourite. Check the sign of the loss.",
    ),
    (
        lambda: learned[1] > 0.9,
        "The best machine's probability is not above 0.9 yet.",
    ),
    expected="three probabilities",
    shape=(3,),
)

"""The lessons' DQN and PPO beside Stable-Baselines3's, on CartPole-v1.

All four stop once 20 validation episodes average 495, and are then judged on
100 new ones. A rival is validated by the lesson's own function, after as many
steps of the game as the lesson's agent. It plays the game as it comes, which
its settings were tuned for; the lessons scale the angle and punish a fall.
"""

import time
from functools import partial
from statistics import median

import torch
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.env_util import make_vec_env

from bookcore.script import read_script
from tests.sources import SCRIPTS

GOAL = 495
SEEDS = range(5)


def lesson(slug, seed):
    """The lesson's definitions, with its seeds shifted."""
    names = {}
    for cell in read_script(SCRIPTS[slug].path, seed).cells:
        if cell.name == "setup" or cell.name.startswith("define"):
            exec(cell.code, names)
    return names


def our_dqn(names, seed):
    models, curve = names["train"]()
    return models[-1].act, curve


def our_ppo(names, seed):
    actor, curve, _ = names["ppo"]()
    return actor.act, curve


class Validation(BaseCallback):
    def __init__(self, mean_return, every):
        super().__init__()
        self.mean_return, self.every, self.curve = mean_return, every, []

    def act(self, states):
        return self.model.predict(states, deterministic=True)[0]

    def _on_step(self):
        if self.num_timesteps % self.every:
            return True
        self.curve.append(self.mean_return(self.act, games=20))
        return self.curve[-1] < GOAL


def learn(model, steps, names, every):
    validation = Validation(names["mean_return"], every)
    model.learn(steps, validation)
    return validation.act, validation.curve


def their_dqn(names, seed):
    model = DQN(
        "MlpPolicy",
        "CartPole-v1",
        policy_kwargs={"net_arch": [256, 256]},
        learning_rate=0.0023,
        batch_size=64,
        buffer_size=100_000,
        train_freq=256,
        gradient_steps=128,
        target_update_interval=10,
        learning_starts=1000,
        exploration_fraction=0.16,
        exploration_final_eps=0.04,
        seed=seed,
        device="cpu",
    )
    return learn(model, 50_000, names, every=50 * 16)


def their_ppo(names, seed):
    def falling(start, remaining):
        return start * remaining

    model = PPO(
        "MlpPolicy",
        make_vec_env("CartPole-v1", 8, seed),
        n_steps=32,
        batch_size=256,
        n_epochs=20,
        gamma=0.98,
        gae_lambda=0.8,
        learning_rate=partial(falling, 0.001),
        clip_range=partial(falling, 0.2),
        seed=seed,
        device="cpu",
    )
    return learn(model, 100_000, names, every=32 * 64)


def median_seconds(slug, train):
    seconds, returns, reached = [], [], 0
    for seed in SEEDS:
        names = lesson(slug, seed)
        started = time.process_time()
        policy, curve = train(names, seed)
        seconds.append(time.process_time() - started)
        returns.append(names["mean_return"](policy, games=100))
        reached += curve[-1] >= GOAL
    print(
        f"{train.__name__:10}{median(seconds):6.2f} s "
        f"({min(seconds):.2f} to {max(seconds):.2f}); "
        f"{reached} of {len(SEEDS)} reached the goal; "
        f"new episodes: {min(returns):.0f} to {max(returns):.0f}",
        flush=True,
    )
    return median(seconds)


def main():
    torch.set_num_threads(1)
    # A process's first optimizer imports a second's worth of torch.
    torch.optim.Adam([torch.zeros(1, requires_grad=True)])
    for slug, ours, theirs, target in (
        ("dqn", our_dqn, their_dqn, 10),
        ("policy_gradient", our_ppo, their_ppo, 2),
    ):
        ratio = median_seconds(slug, theirs) / median_seconds(slug, ours)
        print(f"{slug}: {ratio:.1f} times as fast (target: {target})")


if __name__ == "__main__":
    main()

"""Your own game: Snake, an agent that learns it, and a window to play in."""

# thumbnail: film

# %% setup
import copy
import runpy
from collections.abc import Callable, Iterator
from typing import Any

import gymnasium as gym
import matplotlib.pyplot as plt
import numpy as np
import torch
from gymnasium.utils.env_checker import check_env
from torch import nn

from edubook import (
    board_picture,
    check_answer,
    class_source,
    output_folder,
    plot_frames,
    side_by_side,
    snapshot,
    use_book_style,
)

use_book_style()
torch.manual_seed(0)
rng = np.random.default_rng(0)


# %% rules
class Snake:
    """The rules. A square is (row, column), and the head comes first."""

    SQUARES = [(row, column) for row in range(8) for column in range(8)]

    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        self.body, self.heading = [(4, 2), (4, 1)], (0, 1)
        self.score, self.is_over = 0, False
        self.place_apple()

    def place_apple(self) -> None:
        free = [s for s in self.SQUARES if s not in self.body]
        self.is_over = not free  # the snake fills the board
        if free:
            self.apple = free[self.rng.integers(len(free))]

    def ways(self) -> list[tuple]:
        """The snake's own left, straight on, and its own right."""
        down, across = self.heading
        return [(-across, down), (down, across), (across, -down)]

    def towards(self, way: tuple, steps: int = 1) -> tuple:
        row, column = self.body[0]
        return row + steps * way[0], column + steps * way[1]

    def sees_body(self, way: tuple) -> bool:
        return any(self.towards(way, n) in self.body for n in range(1, 8))

    def is_deadly(self, square: tuple) -> bool:
        inside = 0 <= square[0] < 8 and 0 <= square[1] < 8
        return not inside or square in self.body[:-1]  # the tail moves on

    def move(self, action: int) -> None:
        self.heading = self.ways()[action]
        head = self.towards(self.heading)
        if self.is_deadly(head):
            self.is_over = True
        elif head == self.apple:
            self.body = [head, *self.body]
            self.score += 1
            self.place_apple()
        else:
            self.body = [head, *self.body[:-1]]


# %% environment
class Game(gym.Env):
    """What the agent sees, what it can do, and what it is paid for."""

    def __init__(self, step_cost: float = 0) -> None:
        self.step_cost = step_cost
        self.action_space = gym.spaces.Discrete(3)
        self.observation_space = gym.spaces.Box(0, 1, shape=(10,))

    def reset(self, *, seed: Any = None, options: Any = None) -> tuple:
        super().reset(seed=seed)  # this seeds self.np_random
        self.snake, self.hunger = Snake(self.np_random), 0
        return self.observe(), {"score": 0}

    def step(self, action: int) -> tuple:
        snake, before = self.snake, self.snake.score
        snake.move(action)
        ate = snake.score > before
        self.hunger = 0 if ate else self.hunger + 1
        reward = (1 if ate else -1 if snake.is_over else 0) - self.step_cost
        terminated, truncated = snake.is_over, self.hunger >= 64
        info = {"score": snake.score}
        return self.observe(), reward, terminated, truncated, info

    def observe(self) -> np.ndarray:
        snake, ways = self.snake, self.snake.ways()
        dangers = [snake.is_deadly(snake.towards(way)) for way in ways]
        down = snake.apple[0] - snake.body[0][0]
        across = snake.apple[1] - snake.body[0][1]
        left, ahead, right = (down * a + across * b for a, b in ways)
        apple = [left > 0, ahead > 0, right > 0, ahead < 0]
        body = [snake.sees_body(way) for way in ways]
        return np.array(dangers + apple + body, dtype=np.float32)

    def board(self) -> np.ndarray:
        board = np.full((8, 8), ".")
        board[self.snake.apple] = "A"
        for square in self.snake.body:
            board[square] = "B"
        board[self.snake.body[0]] = "H"
        return board


# %% first_look
COLORS = {".": "#f4f4f4", "A": "#D55E00", "B": "#56B4E9", "H": "#0072B2"}

check_env(Game(), skip_render_check=True)
env: Any = Game()
state, info = env.reset(seed=0)
print("state:", state)
print(*map(" ".join, env.board()), sep="\n")


# %% define_scores
def scores(policy: Callable, games: int) -> np.ndarray:
    """Play new games, and return the score of each."""
    env, found = Game(), []
    for _ in range(games):
        state, info = env.reset(seed=int(rng.integers(10**9)))
        terminated = truncated = False
        while not (terminated or truncated):
            state, _, terminated, truncated, info = env.step(policy(state))
        found.append(info["score"])
    return np.array(found)


def at_random(state: np.ndarray) -> int:
    return int(rng.integers(env.action_space.n))


# %% rule
def by_rule(state: np.ndarray) -> int:
    """First stay alive, then head for the apple, then shun the body."""
    dangers, apple, body = state[0:3], state[3:6], state[7:10]
    return int(np.argmax(-4 * dangers + 2 * apple - body))


# %% network
class QNetwork(nn.Module):
    def __init__(self, env: Any) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear(env.observation_space.shape[0], 64),
            nn.ReLU(),
            nn.Linear(64, env.action_space.n),
        )

    def forward(self, states: Any) -> torch.Tensor:
        return self.layers(torch.as_tensor(states))

    @torch.no_grad()
    def act(self, states: np.ndarray) -> Any:
        """The best action for one state, or for each of several."""
        return self(states).argmax(dim=-1).tolist()


# %% define_experience
def experience(model: QNetwork, make_game: Callable, steps: int) -> Iterator:
    envs: Any = gym.vector.SyncVectorEnv([make_game] * 16)
    states, _ = envs.reset(seed=int(rng.integers(10**9)))
    is_real = np.ones(16, dtype=bool)
    for step in range(steps + 1):
        explore = rng.random(16) < max(0.01, 1 - 4 * step / steps)
        guesses = rng.integers(envs.single_action_space.n, size=16)
        actions = np.where(explore, guesses, model.act(states))
        next_states, rewards, terminated, truncated, _ = envs.step(actions)
        columns = [states, actions, rewards, next_states, terminated]
        yield np.column_stack(columns)[is_real].astype(np.float32)
        states, is_real = next_states, ~(terminated | truncated)


def dqn_loss(model: QNetwork, frozen: QNetwork, rows: Any) -> torch.Tensor:
    size = (rows.shape[1] - 3) // 2  # of a state
    columns = torch.from_numpy(rows).split([size, 1, 1, size, 1], dim=1)
    states, actions, rewards, next_states, terminated = columns
    with torch.no_grad():
        best = model(next_states).argmax(dim=1, keepdim=True)
        future = frozen(next_states).gather(1, best) * (1 - terminated)
    predictions = model(states).gather(1, actions.long())
    return nn.functional.mse_loss(predictions, rewards + 0.9 * future)


# %% train
def train(make_game: Callable, steps: int = 600) -> tuple[QNetwork, list]:
    model = QNetwork(make_game())
    frozen = copy.deepcopy(model)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.005, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, steps)
    playing = experience(model, make_game, steps)
    memory, curve = next(playing), [scores(model.act, games=10).mean()]
    for step, rows in enumerate(playing, start=1):
        memory = np.concatenate([memory, rows])[-20_000:]
        batch = memory[rng.integers(len(memory), size=256)]
        loss = dqn_loss(model, frozen, batch)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        if step % 10 == 0:
            frozen.load_state_dict(model.state_dict())
        if step % 100 == 0:
            curve.append(scores(model.act, games=10).mean())
    return model, curve


runs = [train(Game) for _ in range(3)]
validation = [scores(model.act, games=30).mean() for model, _ in runs]
agent, _ = runs[np.argmax(validation)]
print("validation scores:", np.round(validation, 1))

# %% curves (drawing)
fig, ax = plt.subplots()
for index, (_, curve) in enumerate(runs):
    steps = 100 * np.arange(len(curve))
    ax.plot(steps, curve, marker="os^"[index % 3], label=f"Run {index + 1}")
ax.set(xlabel="Training step", ylabel="Mean score of 10 games")
ax.legend()
plt.show()

# %% evaluate
players = {
    "Random play": at_random,
    "Hand-written rule": by_rule,
    "Mean score over 100 new games": agent.act,
}
means = []
for name, policy in players.items():
    found = scores(policy, games=100)
    means.append(found.mean())
    print(f"{name}: {found.mean():.1f} +- {2 * found.std() / 100**0.5:.1f}")

# %% film (drawing)
films = {}
for title, policy in {"Before": at_random, "After": agent.act}.items():
    state, _ = env.reset(seed=0)
    boards, terminated, truncated = [env.board()], False, False
    while not (terminated or truncated) and len(boards) <= 80:
        state, _, terminated, truncated, _ = env.step(policy(state))
        boards.append(env.board())
    films[title] = [
        board_picture(board, COLORS, text=False, size=30) for board in boards
    ]
plot_frames(side_by_side(films), per_second=6)
plt.show()

# %% backfire
hurried, _ = train(lambda: Game(step_cost=0.5), steps=300)

costly, outcome = Game(step_cost=0.5), {}
for name, model in {"first agent": agent, "hurried agent": hurried}.items():
    state, info = costly.reset(seed=0)
    rewards, terminated, truncated = [], False, False
    while not (terminated or truncated):
        step = costly.step(model.act(state))
        state, reward, terminated, truncated, info = step
        rewards.append(reward)
    outcome[name] = len(rewards), info["score"], sum(rewards)
    print(name, "- steps: {}, apples: {}, reward: {}".format(*outcome[name]))

hurried_score = scores(hurried.act, games=100).mean()
print(f"hurried agent, apples in a game: {hurried_score:.1f}")

# %% save
classes = [Snake, Game]  # <-- YOUR GAME's classes

IMPORTS = """\
from typing import Any

import gymnasium as gym
import numpy as np
import torch
from torch import nn
"""
folder = output_folder("your_game")
parts = [IMPORTS, f"COLORS = {COLORS}\n"]
parts += [class_source(cls) for cls in [*classes, QNetwork]]
(folder / "game.py").write_text("\n\n".join(parts), encoding="utf-8")
torch.save(agent.state_dict(), folder / "agent.pt")

saved = runpy.run_path(str(folder / "game.py"))  # does it stand alone?
check_env(saved["Game"](), skip_render_check=True)

# %% window
program = """\
import sys
from pathlib import Path

import pygame
import torch
from game import COLORS, Game, QNetwork

KEYS, NO_KEY = {pygame.K_LEFT: 0, pygame.K_RIGHT: 2}, 1  # <-- YOUR KEYS
SIDE, STEPS_PER_SECOND = 60, 4

if sys.argv[1:] not in ([], ["agent"]):
    sys.exit("Run: python play.py, or: python play.py agent")
env, agent = Game(), None
if sys.argv[1:]:
    agent = QNetwork(env)
    path = Path(sys.argv[0]).with_name("agent.pt")
    weights = torch.load(path, map_location="cpu", weights_only=True)
    agent.load_state_dict(weights)

state, info = env.reset()
rows, columns = env.board().shape
pygame.display.init()
screen = pygame.display.set_mode((columns * SIDE, rows * SIDE))
clock, pressed, playing = pygame.time.Clock(), [], agent is not None

while not pygame.event.get(pygame.QUIT):
    for event in pygame.event.get(exclude=pygame.QUIT):  # 1. listen
        key = event.key if event.type == pygame.KEYDOWN else None
        if key in KEYS:
            pressed.append(KEYS[key])
        elif key == pygame.K_SPACE and not playing:
            state, info = env.reset()
            pressed, playing = [], True

    if playing:  # 2. step
        action = pressed.pop(0) if pressed else NO_KEY
        if agent is not None:
            action = agent.act(state)
        state, _, terminated, truncated, info = env.step(action)
        if terminated or truncated:
            print("Score:", info["score"])
            playing = False

    for y, row in enumerate(env.board()):  # 3. draw
        for x, symbol in enumerate(row):
            square = x * SIDE, y * SIDE, SIDE - 1, SIDE - 1
            screen.fill(COLORS[symbol], square)
    hint = "" if playing else " - press Space to play"
    pygame.display.set_caption(f"Score: {info['score']}{hint}")
    pygame.display.flip()
    clock.tick(STEPS_PER_SECOND)  # 4. wait

pygame.quit()
"""
(folder / "play.py").write_text(program, encoding="utf-8")
print("in the folder:", *sorted(path.name for path in folder.glob("*.*")))

# %% two_players
SQUARES = torch.arange(9).reshape(3, 3)
DIAGONALS = torch.tensor([[0, 4, 8], [2, 4, 6]])
LINES = torch.cat([SQUARES, SQUARES.T, DIAGONALS])


def place(boards: torch.Tensor, moves: torch.Tensor) -> tuple:
    """Return the boards as the other player sees them, rewards and ends."""
    after = boards + nn.functional.one_hot(moves, 9)
    won = (after[:, LINES].sum(dim=2) == 3).any(dim=1)
    return -after, won.float(), won | (after != 0).all(dim=1)


def best_legal(values: torch.Tensor, boards: torch.Tensor) -> torch.Tensor:
    return values.masked_fill(boards != 0, -torch.inf).argmax(dim=1)


def against_random(model: Callable, games: int = 1000) -> tuple:
    """Return the shares of games won and lost, starting half of them."""
    boards, results = torch.zeros(games, 9), torch.zeros(games)
    ours, playing = torch.arange(games) % 2 == 0, torch.ones(games) == 1
    while playing.any():
        values = model(boards).where(ours[:, None], torch.rand(games, 9))
        boards, rewards, is_over = place(boards, best_legal(values, boards))
        results += playing * torch.where(ours, rewards, -rewards)
        ours, playing = ~ours, playing & ~is_over
    return (results > 0).float().mean(), (results < 0).float().mean()


# %% self_play
def self_play(make_targets: Callable, games: int = 256) -> nn.Module:
    model = nn.Sequential(nn.Linear(9, 128), nn.ReLU(), nn.Linear(128, 9))
    optimizer = torch.optim.Adam(model.parameters(), lr=0.02, fused=True)
    boards = torch.zeros(games, 9)
    for _ in range(600):
        values, explore = model(boards), torch.rand(games, 1) < 0.5
        moves = best_legal(torch.rand(games, 9).where(explore, values), boards)
        boards, rewards, is_over = place(boards, moves)
        with torch.no_grad():
            targets = make_targets(rewards, model(boards), boards, is_over)
        loss = nn.functional.mse_loss(values[range(games), moves], targets)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        boards[is_over] = 0  # a new game
    return model


chance_won, chance_lost = against_random(lambda b: torch.rand(len(b), 9))
print(f"random against random: won {chance_won:.0%}, lost {chance_lost:.0%}")


# %% for_checks
def try_targets(make_targets: Callable, case: int) -> list[float]:
    """Case 0 is a win and a draw. Case 1 is two games that go on."""
    ended = [[-1, -1, -1, 1, 1, 0, 0, 0, 0], [-1, 1, -1, -1, 1, 1, 1, -1, -1]]
    boards = torch.tensor([ended, [[-1, 0, 0, 0, 0, 0, 0, 0, 0]] * 2][case])
    values = torch.full((2, 9), -0.75)
    values[:, 0], values[:, 8] = 0.875, torch.tensor([0.5, -0.25])
    rewards = torch.tensor([1.0 - case, 0.0])
    is_over = torch.tensor([case == 0] * 2)
    targets = make_targets(rewards, values, boards.float(), is_over)
    return [float(target) for target in targets]


lesson = snapshot(try_targets=try_targets)

# %% rock_starter
ROCK = (2, 5)
rocky = None  # your class, which inherits from Snake


# %% rock_solution
class RockySnake(Snake):
    SQUARES = [square for square in Snake.SQUARES if square != ROCK]

    def is_deadly(self, square: tuple) -> bool:
        return square == ROCK or super().is_deadly(square)


rocky = RockySnake
snake = rocky(rng)
for action in [0, 1, 2, 1, 1]:  # two squares up, then three to the right
    snake.move(action)
print("head:", snake.body[0], " over:", snake.is_over)

# %% rock_check
check_answer(
    rocky,
    (
        lambda: rocky(np.random.default_rng()).is_deadly(ROCK),
        "The rock's square must be deadly.",
    ),
    (
        lambda: (
            [
                rocky(np.random.default_rng()).is_deadly(square)
                for square in [(8, 0), (4, 2), (2, 4)]
            ]
            == [True, True, False]
        ),
        "The other squares must stay as they were, safe or deadly.",
    ),
    (
        lambda: all(
            rocky(np.random.default_rng(seed)).apple != ROCK
            for seed in range(300)
        ),
        "An apple can still land on the rock.",
    ),
    expected="a class that inherits from Snake",
)

# %% duel_starter
make_targets = None  # a function of rewards, next_values, next_boards, is_over


# %% duel_solution
def two_player_targets(
    rewards: torch.Tensor,
    next_values: torch.Tensor,
    next_boards: torch.Tensor,
    is_over: torch.Tensor,
) -> torch.Tensor:
    replies = best_legal(next_values, next_boards)
    theirs = next_values[range(len(replies)), replies]
    return torch.where(is_over, rewards, -theirs)


make_targets = two_player_targets
player = self_play(make_targets)
won, lost = against_random(player)
print(f"network against random: won {won:.0%}, lost {lost:.1%}")

# %% duel_check
check_answer(
    make_targets,
    (
        lambda: lesson.try_targets(make_targets, 0) == [1, 0],
        "When the game is over, the target is the reward alone.",
    ),
    (
        lambda: lesson.try_targets(make_targets, 1) != [0.5, -0.25],
        "That is the opponent's value. What is it worth to us?",
    ),
    (
        lambda: lesson.try_targets(make_targets, 1) == [-0.5, 0.25],
        "Use the opponent's best value on an empty square, with no discount.",
    ),
    expected="a function that returns a target for each board",
)

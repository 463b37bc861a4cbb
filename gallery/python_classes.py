"""Classes: from a bus card to a network and a game."""

# %% setup
import json

import matplotlib.pyplot as plt

from edubook import check_answer, output_folder, snapshot, use_book_style

use_book_style()


# %% card
class Card:
    def __init__(self, balance: float) -> None:
        self.balance = balance
        self.history = [balance]

    def fare(self) -> float:
        return 8

    def ride(self) -> None:
        if self.balance < self.fare():
            raise ValueError(f"only {self.balance} left")
        self.balance -= self.fare()
        self.history.append(self.balance)


# %% objects
mine = Card(50)
yours = Card(20)
mine.ride()
mine.ride()
balances = [mine.balance, yours.balance]
print(balances)
print(mine.history)


# %% inherit
class DiscountCard(Card):
    def __init__(self, balance: float, discount: float) -> None:
        super().__init__(balance)
        self.discount = discount

    def fare(self) -> float:
        return super().fare() * (1 - self.discount)


youth = DiscountCard(50, discount=0.5)
youth.ride()
print(youth.balance, isinstance(youth, Card))

# %% exceptions
cards = {"Full fare": Card(50), "Half fare": DiscountCard(50, 0.5)}
rides = {}
for name, card in cards.items():
    try:
        while True:
            card.ride()
    except ValueError as error:
        rides[name] = len(card.history) - 1
        print(f"{name}: {rides[name]} rides, {error}")

# %% histories (drawing)
fig, ax = plt.subplots()
for (name, card), marker in zip(cards.items(), "os"):
    ax.plot(card.history, marker=marker, label=name)
ax.set(xlabel="Rides", ylabel="Balance", ylim=(0, None))
ax.legend()
plt.show()

# %% files
path = output_folder("python_classes") / "card.json"
saved = {"balance": youth.balance, "discount": youth.discount}
path.write_text(json.dumps(saved), encoding="utf-8")

text = path.read_text(encoding="utf-8")
loaded = json.loads(text)
restored = DiscountCard(loaded["balance"], loaded["discount"])
print(text)
print(restored.balance, restored.fare())

# %% special
import torch
from torch.utils.data import DataLoader, Dataset


class Trips(Dataset):
    def __init__(self, distances: list[int]) -> None:
        self.distances = distances

    def __len__(self) -> int:
        return len(self.distances)

    def __getitem__(self, index: int) -> tuple[int, int]:
        km = self.distances[index]
        return km, 12 + 3 * km  # a taxi's price


trips = Trips([2, 5, 1, 10])
print(len(trips), trips[1])

# %% loader
batches = list(DataLoader(trips, batch_size=2))
for km, price in batches:
    print(km, price)


# %% call
class Layer:
    def __call__(self, x: float) -> float:
        return self.forward(x)

    def forward(self, x: float) -> float:
        return x


class Meter(Layer):
    def forward(self, x: float) -> float:
        return 12 + 3 * x


meter = Meter()
price = meter(5)
print(price)

# %% network
from torch import nn


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.hidden = nn.Linear(2, 3)
        self.output = nn.Linear(3, 1)

    def forward(self, X: torch.Tensor) -> torch.Tensor:
        X = torch.relu(self.hidden(X))
        return self.output(X)


torch.manual_seed(0)  # the parameters start as random numbers
model = Network()
answers = model(torch.ones(5, 2))
print(answers.shape)
for name, _ in model.named_parameters():
    print(name)

# %% corridor
import gymnasium as gym


class Corridor(gym.Env):
    def __init__(self) -> None:
        self.observation_space = gym.spaces.Discrete(4)  # squares 0 to 3
        self.action_space = gym.spaces.Discrete(2)  # 0 left, 1 right

    def reset(
        self, *, seed: int | None = None, options: dict | None = None
    ) -> tuple:
        super().reset(seed=seed)
        self.square = 0
        return self.square, {}

    def step(self, action: int) -> tuple:
        move = 1 if action == 1 else -1
        self.square = max(0, self.square + move)
        terminated = self.square == 3
        reward = 1 if terminated else 0
        return self.square, reward, terminated, False, {}


# %% play
env = Corridor()
square, info = env.reset()
for action in [1, 0, 1, 1, 1]:
    square, reward, terminated, truncated, info = env.step(action)
    print(f"square {square}, reward {reward}, over: {terminated}")

# %% for_checks
from copy import deepcopy


def after_rides(card: Card, rides: int) -> float:
    card = deepcopy(card)
    for _ in range(rides):
        card.ride()
    return card.balance


lesson = snapshot(after_rides=after_rides)

# %% bonus_starter
bonus = None  # a new card of your class, with a balance of 100


# %% bonus_solution
class BonusCard(Card):
    def fare(self) -> float:
        ride_number = len(self.history)
        return 0 if ride_number % 3 == 0 else super().fare()


bonus = BonusCard(100)
trial = BonusCard(100)
for _ in range(6):
    trial.ride()
print(trial.history)

# %% bonus_check
check_answer(
    bonus,
    (
        lambda: hasattr(bonus, "ride") and not isinstance(bonus, type),
        "Put a card in bonus: an object, made by calling your class.",
    ),
    (
        lambda: bonus.balance == 100,
        "Hand in a new card, with a balance of 100.",
    ),
    (
        lambda: [lesson.after_rides(bonus, n) for n in (1, 2)] == [92, 84],
        "The first two rides should cost 8 each.",
    ),
    (
        lambda: lesson.after_rides(bonus, 3) == 84,
        "The third ride should be free.",
    ),
    (
        lambda: (
            [lesson.after_rides(bonus, n) for n in (4, 5, 6)] == [76, 68, 68]
        ),
        "The first three rides are right. The next three should repeat them.",
    ),
    expected="a card that can ride",
)

# %% windows_starter
readings = [3, 5, 4, 8, 9]
windows = None  # an object of your class, made from readings


# %% windows_solution
class Windows(Dataset):
    def __init__(self, values: list[int]) -> None:
        self.values = values

    def __len__(self) -> int:
        return len(self.values) - 1

    def __getitem__(self, index: int) -> tuple[int, int]:
        return self.values[index], self.values[index + 1]


windows = Windows(readings)
print(len(windows), windows[0], windows[3])

# %% windows_check
check_answer(
    windows,
    (
        lambda: not isinstance(windows, list | tuple | type),
        "Write a class, and put an object of it in windows.",
    ),
    (
        lambda: len(windows) == len(readings) - 1,
        "The length is wrong. How many readings have a next one?",
    ),
    (
        lambda: all(
            list(windows[i]) == readings[i : i + 2]
            for i in range(len(windows))
        ),
        "Each item should be a reading, and then the one after it.",
    ),
    expected="an object with __len__ and __getitem__",
)

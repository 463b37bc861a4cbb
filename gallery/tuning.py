"""A search for better hyperparameters, and a faster loop."""

# thumbnail: schedule_plot
# mypy: disable-error-code=call-overload

# %% setup
import itertools
import math
import time
from collections.abc import Iterable

import matplotlib.pyplot as plt
import pandas as pd
import torch
import torch.nn.functional as F
from torch import nn
from torch.optim.lr_scheduler import OneCycleLR
from torch.utils.data import DataLoader, TensorDataset

from edubook import (
    check_answer,
    choose_device,
    load_mnist,
    plot_loss,
    show,
    snapshot,
    use_book_style,
)

torch.set_flush_denormal(True)
use_book_style()
torch.manual_seed(0)
device = choose_device()

# %% data
train_images, y_train, test_images, y_test = load_mnist()
X_train, X_test = train_images / 255, test_images / 255

n_small = min(2000, len(X_train) // 2)
order = torch.randperm(len(X_train))
small, val = order[:n_small], order[n_small : n_small + 10_000]
X_small, y_small = X_train[small], y_train[small]
X_val, y_val = X_train[val], y_train[val]
print(f"{len(X_small)} for trials, {len(X_val)} for validation")


# %% define_network
def make_network() -> nn.Module:
    return nn.Sequential(
        nn.Flatten(),
        nn.Linear(784, 200),
        nn.ReLU(),
        nn.Linear(200, 100),
        nn.ReLU(),
        nn.Linear(100, 10),
    )


def count_right(model: nn.Module, X: torch.Tensor, y: torch.Tensor) -> int:
    model.eval()
    with torch.no_grad():
        y_pred = model(X.to(device)).argmax(dim=1)
    return int((y_pred.cpu() == y).sum())


# %% schedule
optimizer = torch.optim.Adam(make_network().parameters())
scheduler = OneCycleLR(optimizer, max_lr=0.01, total_steps=200)
rates = []
for _ in range(200):
    rates.append(scheduler.get_last_lr()[0])
    optimizer.step()
    scheduler.step()

# %% schedule_plot (drawing)
curves = {"One cycle": rates, "Constant": [0.01] * 200}
plot_loss(curves, ylabel="Learning rate")
plt.show()


# %% define_training
def train(
    X: torch.Tensor,
    y: torch.Tensor,
    lr: float = 0.01,
    one_cycle: bool = False,
    smoothing: float = 0.0,
    batch_size: int = 50,
    epochs: int = 5,
) -> nn.Module:
    model = make_network().to(device)
    loss_fn = nn.CrossEntropyLoss(label_smoothing=smoothing)
    optimizer = torch.optim.Adam(model.parameters(), lr, fused=True)
    if one_cycle:
        steps = epochs * math.ceil(len(X) / batch_size)
        scheduler = OneCycleLR(optimizer, lr, total_steps=steps)

    for _ in range(epochs):
        for batch in torch.randperm(len(X)).split(batch_size):
            logits = model(X[batch].to(device))
            loss = loss_fn(logits, y[batch].to(device))
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            if one_cycle:
                scheduler.step()
    return model


# %% define_trial
def trial(lr: float, one_cycle: bool, smoothing: float = 0.0) -> float:
    """Train on the small set; return the percentage right in validation."""
    model = train(X_small, y_small, lr, one_cycle, smoothing)
    return 100 * count_right(model, X_val, y_val) / len(y_val)


# %% search
grid = itertools.product([0.001, 0.003, 0.01, 0.03], [False, True])
rows = []
for lr, one_cycle in grid:
    torch.manual_seed(0)
    rows.append([lr, one_cycle, trial(lr, one_cycle)])

trials = pd.DataFrame(rows, columns=["lr", "one_cycle", "percent"])
show(trials.round({"percent": 2}))

# %% search_plot (drawing)
by_rate = trials.pivot(index="lr", columns="one_cycle", values="percent")
fig, ax = plt.subplots()
ax.plot(by_rate[True], "o-", label="One cycle")
ax.plot(by_rate[False], "s--", label="Constant")
ax.set(xlabel="Learning rate", ylabel="Validation accuracy (%)", xscale="log")
ax.set_xticks(by_rate.index, map(str, by_rate.index))
ax.minorticks_off()
ax.legend()
plt.show()

# %% winner
best = trials.loc[trials["percent"].idxmax()]
best_lr, best_cycle = float(best["lr"]), bool(best["one_cycle"])
print(f"best: lr={best_lr}, one_cycle={best_cycle}")

# %% repeats
plain = [trial(best_lr, best_cycle) for _ in range(3)]
spread = max(plain) - min(plain)
print("the winner again:", plain)

# %% goal
certain = F.one_hot(torch.tensor(3), num_classes=10)
goal = 0.9 * certain + 0.1 / 10
print(goal)

# %% smoothing
smoothed = [trial(best_lr, best_cycle, smoothing=0.1) for _ in range(3)]
print("with smoothing:", smoothed)

gain = sum(smoothed) / 3 - sum(plain) / 3
luck = max(spread, max(smoothed) - min(smoothed))
best_smoothing = 0.1 if gain > luck else 0.0


# %% stopwatch
def time_epoch(batches: Iterable, fused: bool) -> dict[str, float]:
    model = make_network()
    optimizer = torch.optim.Adam(model.parameters(), fused=fused)
    seconds = {"fetch": 0.0, "compute": 0.0, "update": 0.0}
    start = time.perf_counter()
    for X_batch, y_batch in batches:
        fetched = time.perf_counter()
        loss = F.cross_entropy(model(X_batch), y_batch)
        optimizer.zero_grad()
        loss.backward()
        computed = time.perf_counter()
        optimizer.step()
        updated = time.perf_counter()
        seconds["fetch"] += fetched - start
        seconds["compute"] += computed - fetched
        seconds["update"] += updated - computed
        start = updated
    return seconds


# %% cures
X_some, y_some = X_train[:5000], y_train[:5000]


def sliced(batch_size: int) -> Iterable:
    for batch in torch.randperm(len(X_some)).split(batch_size):
        yield X_some[batch], y_some[batch]


loader = DataLoader(TensorDataset(X_some, y_some), 50, shuffle=True)
loops = {
    "DataLoader": time_epoch(loader, fused=False),
    "+ slicing": time_epoch(sliced(50), fused=False),
    "+ fused": time_epoch(sliced(50), fused=True),
    "+ 256 a batch": time_epoch(sliced(256), fused=True),
}
totals = [sum(seconds.values()) for seconds in loops.values()]
speed_up = totals[0] / totals[-1]

# %% cures_plot (drawing)
ax = pd.DataFrame(loops).T.plot.barh(stacked=True, edgecolor="white")
ax.invert_yaxis()
ax.set(xlabel="Seconds for one epoch", ylabel="Loop")
plt.show()

# %% train
torch.manual_seed(0)
recipe = best_lr, best_cycle, best_smoothing
model = train(X_train, y_train, *recipe, batch_size=256, epochs=4)

# %% evaluate
n_right, n_test = count_right(model, X_test, y_test), len(y_test)
accuracy = n_right / n_test
print(f"Test accuracy: {accuracy:.2%} ({n_right} of {n_test})")

# %% for_checks
hits = model(X_test.to(device)).argmax(dim=1).cpu() == y_test
lesson = snapshot(tenths=hits.reshape(10, -1).float().mean(dim=1))

# %% grid_size_starter
lrs = [0.005, 0.01, 0.02, 0.04]
smoothings = [0.0, 0.1, 0.2]
lengths = [2, 4]
combinations = None  # a list of (lr, smoothing, epochs)

# %% grid_size_solution
combinations = list(itertools.product(lrs, smoothings, lengths))
n_trials = len(combinations)
print(f"{n_trials} trials, from {combinations[0]} to {combinations[-1]}")

# %% grid_size_check
check_answer(
    combinations,
    (lambda: len(combinations) > 0, "The list is empty."),
    (
        lambda: all(
            a in lrs and b in smoothings and c in lengths
            for a, b, c in combinations
        ),
        "Each item takes a value from each of the three lists, in order.",
    ),
    (
        lambda: len(combinations) == len(set(map(tuple, combinations))) == 24,
        "Every combination must appear, and only once.",
    ),
    expected="a list of (lr, smoothing, epochs)",
)

# %% luck_starter
accuracies = None  # a list of ten fractions

# %% luck_solution
accuracies = []
for X_part, y_part in zip(X_test.chunk(10), y_test.chunk(10)):
    accuracies.append(count_right(model, X_part, y_part) / len(y_part))

lowest, highest = min(accuracies), max(accuracies)
print(f"from {lowest:.2%} to {highest:.2%}")

# %% luck_check
check_answer(
    accuracies,
    (lambda: max(accuracies) <= 1, "Give fractions, from 0 to 1."),
    (
        lambda: all(
            abs(float(yours) - ours) < 0.0006
            for yours, ours in zip(accuracies, lesson.tenths)
        ),
        "Test the final model on each part, and divide by that part's size.",
    ),
    expected="a list of ten numbers",
    shape=(10,),
)

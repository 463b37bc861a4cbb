"""A faster loop, and a search for better hyperparameters."""

# thumbnail: schedule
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
    use_book_style,
)

torch.set_flush_denormal(True)
use_book_style()
torch.manual_seed(0)
device = choose_device()

# %% data
train_images, y_train, test_images, y_test = load_mnist()
X_train, X_test = train_images / 255, test_images / 255

n_small = min(8000, len(X_train) // 2)
order = torch.randperm(len(X_train))
small, val = order[:n_small], order[-n_small:]
X_small, y_small = X_train[small], y_train[small]
X_val, y_val = X_train[val], y_train[val]
print("for trials:    ", len(X_small))
print("for validation:", len(X_val))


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
def sliced(batch_size: int) -> Iterable:
    for batch in torch.randperm(n_small).split(batch_size):
        yield X_small[batch], y_small[batch]


loader = DataLoader(TensorDataset(X_small, y_small), 50, shuffle=True)
loops = {
    "DataLoader": time_epoch(loader, fused=False),
    "+ slicing": time_epoch(sliced(50), fused=False),
    "+ fused": time_epoch(sliced(50), fused=True),
    "+ 256 a batch": time_epoch(sliced(256), fused=True),
}
seconds = pd.DataFrame(loops).T
totals = seconds.sum(axis=1)
speed_up = totals.iloc[0] / totals.iloc[-1]
print(f"the last loop is {speed_up:.1f} times as fast")

ax = seconds.plot.barh(stacked=True, edgecolor="white")
ax.invert_yaxis()
ax.set(xlabel="Seconds for one epoch", ylabel="Loop")
plt.show()

# %% schedule
optimizer = torch.optim.Adam(make_network().parameters())
scheduler = OneCycleLR(optimizer, max_lr=0.02, total_steps=128)
rates = []
for _ in range(128):
    rates.append(scheduler.get_last_lr()[0])
    optimizer.step()
    scheduler.step()

curves = {"One cycle": rates, "Constant": [0.02] * 128}
plot_loss(curves, ylabel="Learning rate")
plt.show()


# %% define_training
def train(
    X: torch.Tensor,
    y: torch.Tensor,
    lr: float,
    one_cycle: bool,
    smoothing: float = 0.0,
    epochs: int = 4,
) -> nn.Module:
    model = make_network().to(device)
    loss_fn = nn.CrossEntropyLoss(label_smoothing=smoothing)
    optimizer = torch.optim.Adam(model.parameters(), lr, fused=True)
    if one_cycle:
        steps = epochs * math.ceil(len(X) / 256)
        scheduler = OneCycleLR(optimizer, lr, total_steps=steps)

    for _ in range(epochs):
        for batch in torch.randperm(len(X)).split(256):
            logits = model(X[batch].to(device))
            loss = loss_fn(logits, y[batch].to(device))
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            if one_cycle:
                scheduler.step()
    return model


# %% search
rows = []
for lr, one_cycle in itertools.product([0.005, 0.02, 0.08], [False, True]):
    torch.manual_seed(0)
    trial = train(X_small, y_small, lr, one_cycle)
    right = count_right(trial, X_val, y_val)
    rows.append([lr, one_cycle, right, 100 * right / n_small])

trials = pd.DataFrame(rows, columns=["lr", "one_cycle", "right", "percent"])
show(trials.round({"percent": 2}))

# %% winner
best = trials.loc[trials["right"].idxmax()]
best_lr, best_cycle = float(best["lr"]), bool(best["one_cycle"])
best_percent = best["percent"]
print(f"best: lr={best_lr}, one_cycle={best_cycle}")

mistakes = n_small - trials.pivot(
    index="lr", columns="one_cycle", values="right"
)
ax = mistakes.plot.bar(rot=0)
ax.set(xlabel="Learning rate", ylabel="Validation mistakes")
ax.legend(["Constant", "One cycle"])
plt.show()

# %% smoothing
torch.manual_seed(0)
trial = train(X_small, y_small, best_lr, best_cycle, smoothing=0.1)
right = count_right(trial, X_val, y_val)
smoothed = right / n_small
print(f"with smoothing: {smoothed:.2%} ({right} of {n_small})")

best_smoothing = 0.1 if right > best["right"] else 0.0
print(f"best: smoothing={best_smoothing}")

# %% train
torch.manual_seed(0)
model = train(X_train, y_train, best_lr, best_cycle, best_smoothing)

# %% evaluate
n_right, n_test = count_right(model, X_test, y_test), len(y_test)
accuracy = n_right / n_test
print(f"Test accuracy: {accuracy:.2%} ({n_right} of {n_test})")

# %% grid_size_starter
lrs = [0.005, 0.01, 0.02, 0.04]
smoothings = [0.0, 0.1, 0.2]
lengths = [2, 4]
combinations = None  # a list of (lr, smoothing, epochs)

# %% grid_size_solution
combinations = list(itertools.product(lrs, smoothings, lengths))
n_trials = len(combinations)
print("trials:", n_trials)
print("first: ", combinations[0])
print("last:  ", combinations[-1])

# %% grid_size_check
check_answer(
    combinations,
    (lambda: len(combinations) > 0, "Wrap the result in list(...)."),
    (
        lambda: (0.01, 0.2, 2) in map(tuple, combinations),
        "Each item holds a learning rate, a smoothing and epochs, in order.",
    ),
    (
        lambda: len(combinations) == len(set(map(tuple, combinations))) == 24,
        "Every value must meet every other value, exactly once.",
    ),
)

# %% luck_starter
accuracies = None  # a list of three fractions

# %% luck_solution
accuracies = []
for seed in [1, 2, 3]:
    torch.manual_seed(seed)
    trial = train(X_small, y_small, lr=0.02, one_cycle=True, epochs=2)
    right = count_right(trial, X_val, y_val)
    accuracies.append(right / n_small)
    print(f"seed {seed}: {accuracies[-1]:.2%} ({right} of {n_small})")

spread = 100 * (max(accuracies) - min(accuracies))
print(f"spread: {spread:.2f} percentage points")

# %% luck_check
check_answer(
    accuracies,
    (lambda: len(accuracies) == 3, "Train three times."),
    (
        lambda: all(0.2 < fraction <= 1 for fraction in accuracies),
        "Divide each count by n_small, and use lr=0.02 with one cycle.",
    ),
    (
        lambda: max(accuracies) > min(accuracies),
        "All three are equal. Does each run have a seed of its own?",
    ),
)

"""Forecasting tomorrow from a window of days, with an LSTM."""

# thumbnail: sales_plot

# %% setup
import copy

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import torch
import torch.nn.functional as F
from matplotlib.cbook import get_sample_data
from torch import nn

from edubook import check_answer, choose_device, show, snapshot, use_book_style

use_book_style()
torch.manual_seed(0)
device = choose_device()

# %% sales
day = torch.arange(4 * 365)
week = torch.tensor([0.9, 0.8, 0.8, 0.9, 1.1, 1.6, 1.3])  # Sunday first
season = 200 - 80 * torch.cos(2 * torch.pi * day / 365)
luck = 1 + 0.08 * torch.randn(len(day))
sales = (season * week[day % 7] * luck).round()
print("the first week:", sales[:7].int().tolist())

# %% sales_look (drawing)
fig, (whole, close) = plt.subplots(2, figsize=(5.2, 4.2))
whole.plot(sales, linewidth=0.5)
whole.set(ylabel="Cones sold")
close.plot(day[140:168], sales[140:168], "o-")
close.set(xlabel="Day", ylabel="Cones sold", xticks=range(140, 169, 7))
plt.show()

# %% windows
WINDOW = 14


def windows(series: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    rows = series.unfold(0, WINDOW + 1, 1)  # every run of 15 days
    return rows[:, :-1], rows[:, -1]


def split(series: torch.Tensor) -> list:
    n = len(series)
    parts = series.tensor_split([n // 2, n * 3 // 4])
    return [windows(part) for part in parts]


days = []
for name, (X, y) in zip(["training", "validation", "test"], split(day)):
    days.append([X.min().item(), y.max().item()])
    print(f"{name:10} {len(X)} windows, days {days[-1]}")


# %% baselines
def mae(guess: torch.Tensor, y: torch.Tensor) -> float:
    return (guess - y).abs().mean().item()


train, val, test = split(sales)
X_val, y_val = val
like_today = mae(X_val[:, -1], y_val)
like_last_week = mae(X_val[:, -7], y_val)
print(f"like today:      off by {like_today:.1f} cones")
print(f"like a week ago: off by {like_last_week:.1f} cones")


# %% model
class Forecaster(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.lstm = nn.LSTM(input_size=1, hidden_size=16, batch_first=True)
        self.head = nn.Linear(16, 1)

    def forward(self, X: torch.Tensor) -> torch.Tensor:
        states, _ = self.lstm(X.unsqueeze(2))  # (windows, days, 16)
        return self.head(states[:, -1])  # from the last day's state


n_parameters = sum(p.numel() for p in Forecaster().parameters())
print(n_parameters, "parameters")


# %% forecast
def forecast(model: nn.Module, X: torch.Tensor, scale: float) -> torch.Tensor:
    X = X.to(device)
    today = X[:, -1:]
    change = model((X / today - 1) / scale) * scale
    return (today * (1 + change)).squeeze(1).cpu()


# %% fit
def fit(model: nn.Module, train: tuple, val: tuple, scale: float) -> nn.Module:
    (X, y), (X_val, y_val) = train, val
    optimizer = torch.optim.Adam(model.to(device).parameters(), lr=0.02)
    best_error, best_model = torch.inf, model
    for step in range(600):
        batch = torch.randint(len(X), (64,))
        loss = F.l1_loss(forecast(model, X[batch], scale), y[batch])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        if step % 10 == 9:
            with torch.no_grad():
                error = mae(forecast(model, X_val, scale), y_val)
            if error < best_error:
                best_error = error
                best_model = copy.deepcopy(model).to(device)
    return best_model


# %% contest
def contest(series: torch.Tensor) -> tuple[dict, torch.Tensor]:
    train, val, (X_test, y_test) = split(series)
    X_train, y_train = train
    scale = (y_train / X_train[:, -1] - 1).std().item()  # a usual change
    guesses = {"today": X_test[:, -1], "7 days ago": X_test[:, -7]}
    models = {"linear": nn.Linear(WINDOW, 1), "LSTM": Forecaster()}
    for name, model in models.items():
        model = fit(model, train, val, scale)
        with torch.no_grad():
            guesses[name] = forecast(model, X_test, scale)
    return guesses, y_test


sales_guesses, sold = contest(sales)
errors = {name: mae(guess, sold) for name, guess in sales_guesses.items()}
show(pd.Series(errors, name="test error, in cones").round(1))

# %% sales_plot (drawing)
fig, ax = plt.subplots()
shown = slice(150, 171)
ax.plot(sold[shown], "o", color="black", label="Sold", zorder=3)
ax.plot(sales_guesses["today"][shown], "--", label="Like today")
ax.plot(sales_guesses["LSTM"][shown], label="LSTM")
ax.set(xlabel="Day", ylabel="Cones", xticks=range(0, 21, 7))
fig.legend(loc="outside upper center", ncols=3)
plt.show()

# %% shares
with np.load(get_sample_data("goog.npz", asfileobj=False)) as file:
    prices = torch.tensor(file["price_data"]["close"].tolist())
print(f"{len(prices)} days, ${prices.min():.0f} to ${prices.max():.0f}")
price_guesses, paid = contest(prices)

# %% shares_plot (drawing)
fig, (whole, close) = plt.subplots(2, figsize=(5.2, 4.6))
for ax, part in (whole, slice(None)), (close, slice(55, 80)):
    test_days = torch.arange(len(paid))[part]
    ax.plot(test_days, paid[part], color="black", label="Price")
    ax.plot(test_days, price_guesses["LSTM"][part], "C1--", label="LSTM")
    ax.set(ylabel="Dollars")
whole.legend()
close.set(xlabel="Day of the test set")
plt.show()

# %% shares_errors
errors = {name: mae(guess, paid) for name, guess in price_guesses.items()}
show(pd.Series(errors, name="test error, in dollars").round(2))

from_today = mae(price_guesses["LSTM"], price_guesses["today"])
print(f"from today's price to the LSTM's guess: ${from_today:.2f}")

# %% for_checks
lesson = snapshot(
    all_days=mae(X_val.mean(dim=1), y_val),
    two_days=mae(X_val[:, ::7].mean(dim=1), y_val),
)

# %% two_weeks_starter
X_val, y_val = split(sales)[1]
two_weeks = None  # the mean absolute error, in cones

# %% two_weeks_solution
two_weeks = mae((X_val[:, -7] + X_val[:, -14]) / 2, y_val)
print(f"off by {two_weeks:.1f} cones")

# %% two_weeks_check
check_answer(
    two_weeks,
    (
        lambda: abs(two_weeks - lesson.all_days) > 0.01,
        "That averages all 14 days. Only two of them are the right weekday.",
    ),
    (
        lambda: abs(two_weeks - lesson.two_days) < 0.06,
        "Average the days 7 and 14 before tomorrow, then measure the error.",
    ),
    expected="one number",
    shape=(),
)

# %% ahead_starter
series = torch.arange(100.0, 130.0)
X_ahead = None  # windows of 14 days
y_ahead = None  # for each, the value three days after its last

# %% ahead_solution
rows = series.unfold(0, 14 + 3, 1)
X_ahead, y_ahead = rows[:, :14], rows[:, -1]
print(len(X_ahead), "windows")
print(f"the first ends at {X_ahead[0, -1]:.0f}, target {y_ahead[0]:.0f}")

# %% ahead_check
check_answer(
    X_ahead,
    (
        lambda: y_ahead is not None and len(X_ahead) == len(y_ahead),
        "Put one target in y_ahead for each window.",
    ),
    (
        lambda: all(len(row) == 14 for row in X_ahead),
        "Each window must hold 14 days.",
    ),
    (
        lambda: all(y == row[-1] + 3 for row, y in zip(X_ahead, y_ahead)),
        "Each target must come three days after its window's last day.",
    ),
    (
        lambda: (
            [[float(x) for x in row] for row in X_ahead]
            == [list(range(first, first + 14)) for first in range(100, 114)]
        ),
        "Take every window whose target is in the series, in order.",
    ),
    expected="a table with a window in each row",
)

"""A line with a bias: first by hand, then with nn.Linear."""

# thumbnail: hand_plots

# %% setup
import matplotlib.pyplot as plt
import torch
from sklearn.datasets import make_regression
from torch import nn

from edubook import check_answer, plot_fit, plot_loss, snapshot, use_book_style

use_book_style()
torch.manual_seed(0)

# %% data
features, labels = make_regression(
    n_samples=100, n_features=1, noise=20, random_state=1, bias=50
)
print("features:", features.shape, features.dtype)
print("labels:  ", labels.shape, labels.dtype)

# %% data_plot (drawing)
fig, ax = plt.subplots()
ax.axvline(0, color="gray", linewidth=1)
ax.axhline(0, color="gray", linewidth=1)
ax.scatter(features, labels, alpha=0.6)
ax.set(xlabel="x", ylabel="y")
plt.show()

# %% columns
X = torch.tensor(features, dtype=torch.float32)
y_flat = torch.tensor(labels, dtype=torch.float32)
y = y_flat.reshape(-1, 1)
print("X:", X.shape)
print("y:", y.shape)


# %% shapes
def mse(y_pred: torch.Tensor, y: torch.Tensor) -> torch.Tensor:
    return ((y_pred - y) ** 2).mean()


perfect = y.clone()
right_loss = mse(perfect, y)
wrong_loss = mse(perfect, y_flat)
print((perfect - y).shape, f"loss {right_loss:.2f}")
print((perfect - y_flat).shape, f"loss {wrong_loss:.2f}")

# %% origin
w_only = torch.zeros(1, requires_grad=True)
optimizer = torch.optim.SGD([w_only], lr=0.1)

for _ in range(100):
    loss = mse(w_only * X, y)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()

print(f"loss {loss.item():.2f}")
plot_fit(lambda x: w_only * x, X, y)
plt.show()

# %% by_hand
w = torch.zeros(1, requires_grad=True)
b = torch.zeros(1, requires_grad=True)
optimizer = torch.optim.SGD([w, b], lr=0.01)
losses = []

for _ in range(1000):
    y_pred = w * X + b
    loss = mse(y_pred, y)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    losses.append(loss.item())

print(f"loss {loss:.2f}, w = {w.item():.2f}, b = {b.item():.2f}")

# %% hand_plots (drawing)
plot_fit(lambda x: w * x + b, X, y)
plot_loss(losses)
plt.show()

# %% layer
model = nn.Linear(in_features=1, out_features=1)
loss_fn = nn.MSELoss()

for name, parameter in model.named_parameters():
    print(f"{name:6} {parameter.item():5.2f}  {parameter.shape}")

# %% train
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
losses = []

for _ in range(100):
    y_pred = model(X)
    loss = loss_fn(y_pred, y)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    losses.append(loss.item())

weight, bias = model.weight.item(), model.bias.item()
print(f"loss {loss:.2f}, w = {weight:.2f}, b = {bias:.2f}")

# %% layer_curve (drawing)
plot_loss(losses)
plt.show()

# %% least_squares
X_and_ones = torch.cat([X, torch.ones(len(X), 1)], dim=1)
best = torch.linalg.lstsq(X_and_ones, y).solution
best_loss = mse(X_and_ones @ best, y).item()
typical_error = best_loss**0.5

print(f"w = {best[0].item():.2f}, b = {best[1].item():.2f}")
print(f"loss {best_loss:.2f}, its root {typical_error:.2f}")

# %% predict
X_new = torch.tensor([[0.0], [1.0], [1.5]])
with torch.no_grad():
    predictions = model(X_new)

for x, prediction in zip(X_new, predictions):
    print(f"x = {x.item():.1f}  ->  {prediction.item():.2f}")

# %% for_checks
lesson = snapshot(model=model, weight=weight, mse=mse)

# %% by_formula_starter
at_two = None  # use model.weight and model.bias

# %% by_formula_solution
at_two = model.weight.item() * 2 + model.bias.item()
print(f"by the formula: {at_two:.2f}")
print(f"by the model:   {model(torch.tensor([[2.0]])).item():.2f}")

# %% by_formula_check
check_answer(
    at_two,
    (
        lambda: abs(at_two - 2 * lesson.weight) > 0.05,
        "That is the line through the origin. The bias is missing.",
    ),
    (
        lambda: abs(at_two - lesson.model(torch.tensor([[2.0]]))) < 0.05,
        "That is not the layer's prediction. Which parameter multiplies x?",
    ),
    expected="one number",
    shape=(),
)

# %% taxi_starter
km = torch.tensor([[1.0], [2.0], [3.0], [5.0], [6.0]])
fare = torch.tensor([[15.5], [19.0], [22.5], [29.5], [33.0]])
taxi = None  # a trained nn.Linear

# %% taxi_solution
taxi = nn.Linear(1, 1)
optimizer = torch.optim.SGD(taxi.parameters(), lr=0.05)

for _ in range(300):
    loss = loss_fn(taxi(km), fare)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()

per_km, fee = taxi.weight.item(), taxi.bias.item()
print(f"per km {per_km:.2f}, starting fee {fee:.2f}")

# %% taxi_check
check_answer(
    taxi,
    (lambda: isinstance(taxi, nn.Linear), "taxi must be an nn.Linear."),
    (
        lambda: lesson.mse(taxi(km), fare) < 1000,
        "The loss is huge, or is nan. Try a smaller learning rate.",
    ),
    (
        lambda: lesson.mse(taxi(km), fare) < 0.01,
        "The loss is still above 0.01. If it is falling, add steps. "
        "If it is not, check the optimizer and the loop.",
    ),
    expected="a trained nn.Linear(1, 1)",
)

"""Why large inputs make training explode, and how to mend it."""

# thumbnail: maps

# %% setup
import matplotlib.pyplot as plt
import torch
from matplotlib.axes import Axes
from torch import nn

from edubook import (
    check_answer,
    plot_animation,
    plot_fit,
    plot_loss,
    snapshot,
    use_book_style,
)

use_book_style()
torch.manual_seed(0)

# %% data
X = 40 + 120 * torch.rand(80, 1)
y = 0.015 * X + 1 + 0.1 * torch.randn(80, 1)
# %% data_plot (drawing)
xlabel = "Area (square metres)"
ylabel = "Price (millions)"

fig, ax = plt.subplots()
ax.scatter(X, y, alpha=0.6)
ax.set(xlabel=xlabel, ylabel=ylabel)
plt.show()

# %% tools
loss_fn = nn.MSELoss()


def new_model() -> nn.Linear:
    model = nn.Linear(1, 1)
    nn.init.zeros_(model.weight)
    nn.init.zeros_(model.bias)
    return model


def train(
    model: nn.Linear,
    optimizer: torch.optim.Optimizer,
    X: torch.Tensor,
    steps: int = 200,
) -> torch.Tensor:
    losses = []
    for _ in range(steps):
        loss = loss_fn(model(X), y)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return torch.tensor(losses)


# %% explode
model = new_model()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
losses = train(model, optimizer, X, steps=17)

for step in range(0, 17, 2):
    print(f"step {step:2d}  loss {losses[step]:.2e}")
finite = torch.isfinite(losses).sum().item()
print("finite losses:", finite)
print("weight is nan:", torch.isnan(model.weight).item())

# %% gradients
model = new_model()
loss_fn(model(X), y).backward()
w_grad = model.weight.grad.item()
b_grad = model.bias.grad.item()
print(f"dL/dw = {w_grad:.2f}")
print(f"dL/db = {b_grad:.2f}")

# %% crawl
model = new_model()
optimizer = torch.optim.SGD(model.parameters(), lr=5e-5)
crawl_losses = train(model, optimizer, X)

bias = model.bias.item()
print(f"loss {crawl_losses[-1]:.4f}, bias {bias:.4f}")

# %% crawl_plot (drawing)
plot_fit(model, X, y, xlabel=xlabel, ylabel=ylabel)
plt.show()

# %% min_max
low, high = X.min(), X.max()
X_min_max = (X - low) / (high - low)
print(f"before: {low:.2f} to {high:.2f}")
print(f"after:  {X_min_max.min():.2f} to {X_min_max.max():.2f}")

# %% z_score
mean = X.mean()
std = ((X - mean) ** 2).mean().sqrt()
X_scaled = (X - mean) / std
print(f"mean {mean:.2f}, std {std:.2f}")
print(f"by X.std(): {X.std():.2f}")

# %% rulers (drawing)
versions = {
    "Square metres": X,
    "Min-max": X_min_max,
    "Z-score": X_scaled,
}
fig, axes = plt.subplots(3, 1)
for ax, (name, values) in zip(axes, versions.items()):
    ax.plot(values, torch.zeros(80), "|", markersize=16)
    ax.set(xlabel=name, yticks=[])
plt.show()


# %% maps (drawing)
def draw_map(
    ax: Axes,
    X: torch.Tensor,
    ws: torch.Tensor,
    bs: torch.Tensor,
    levels: list[float],
) -> None:
    w, b = torch.meshgrid(ws, bs, indexing="xy")
    errors = w * X.reshape(-1, 1, 1) + b - y.reshape(-1, 1, 1)
    heights = (errors**2).mean(dim=0)
    ax.contour(w, b, heights, levels, colors="gray", linewidths=1).clabel()
    ax.set(xlabel="w", ylabel="b")


ws, bs = torch.linspace(-2, 3, 41), torch.linspace(0, 5, 41)
fig, (left, right) = plt.subplots(1, 2, figsize=(5.6, 3))
draw_map(left, X, ws, bs, [2000, 20000, 60000])
draw_map(right, X_scaled, ws, bs, [0.5, 2, 5])
left.set(title="Square metres")
right.set(title="Z-score")
plt.show()

# %% scaled
model = new_model()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
scaled_losses = train(model, optimizer, X_scaled)

weight, bias = model.weight.item(), model.bias.item()
print(f"loss {scaled_losses[-1]:.4f}")
print(f"weight {weight:.2f}, bias {bias:.2f}")

# %% predict
flat = torch.tensor([[120.0]])
flat_scaled = (flat - mean) / std
with torch.no_grad():
    price = model(flat_scaled).item()
    nonsense = model(flat).item()
area = (flat_scaled * std + mean).item()

print(f"scaled area:     {flat_scaled.item():.2f}")
print(f"price:           {price:.2f}")
print(f"without scaling: {nonsense:.2f}")
print(f"scaling undone:  {area:.2f}")


# %% adam_step
def walk(model: nn.Linear, optimizer: torch.optim.Optimizer) -> torch.Tensor:
    path = [[0.0, 0.0]]
    for _ in range(200):
        train(model, optimizer, X, steps=1)
        path.append([model.weight.item(), model.bias.item()])
    return torch.tensor(path)


trial = new_model()
sgd_path = walk(trial, torch.optim.SGD(trial.parameters(), lr=5e-5))
trial = new_model()
adam_path = walk(trial, torch.optim.Adam(trial.parameters(), lr=0.1))

moves = adam_path[1]
print(f"Adam's first step: w = {moves[0]:.2f}, b = {moves[1]:.2f}")


# %% trench (drawing)
def draw(ax: Axes, step: int) -> None:
    ws, bs = torch.linspace(-0.05, 0.11, 60), torch.linspace(-0.1, 1.3, 20)
    draw_map(ax, X, ws, bs, [1, 10, 40])
    for name, path, marker in ("Adam", adam_path, "o"), ("SGD", sgd_path, "s"):
        ax.plot(
            *path[: step + 1].T,
            marker=marker,
            markevery=[step],
            markersize=9,
            linewidth=1,
            label=name,
        )
    ax.plot(0.015, 1, "k+", markersize=14)
    ax.set(title=f"Step {step}")
    ax.legend(loc="upper right")


plot_animation(draw, [0, 1, 4, 12, 30, 60, 120, 200], still=200)
plt.show()

# %% race
curves = {
    "SGD, raw": crawl_losses,
    "SGD, scaled": scaled_losses,
}
for name, inputs in [("raw", X), ("scaled", X_scaled)]:
    trial = new_model()
    optimizer = torch.optim.Adam(trial.parameters(), lr=0.1)
    curves[f"Adam, {name}"] = train(trial, optimizer, inputs)

# %% race_plot (drawing)
plot_loss(curves, log=True)
plt.show()

# %% for_checks
lesson = snapshot(X=X, fitted=weight * X_scaled + bias)

# %% rooms_starter
rooms = torch.tensor([2.0, 3.0, 3.0, 4.0, 6.0])
rooms_scaled = None  # from 0 to 1

# %% rooms_solution
span = rooms.max() - rooms.min()
rooms_scaled = (rooms - rooms.min()) / span
print(rooms_scaled)

# %% rooms_check
check_answer(
    rooms_scaled,
    (
        lambda: abs(min(rooms_scaled)) < 0.001,
        "The flat with the fewest rooms should get 0.",
    ),
    (
        lambda: abs(max(rooms_scaled) - 1) < 0.001,
        "The flat with the most rooms should get 1. What do you divide by?",
    ),
    (
        lambda: all(
            abs(2 + 4 * scaled - count) < 0.001
            for scaled, count in zip(rooms_scaled, [2, 3, 3, 4, 6])
        ),
        "Keep the flats in order. Each extra room should add the same amount.",
    ),
    expected="a vector of five numbers",
    shape=(5,),
)

# %% units_starter
line = None  # (w, b) for an area in square metres

# %% units_solution
per_metre = (weight / std).item()
base_price = bias - per_metre * mean.item()
line = (per_metre, base_price)
print(f"w = {per_metre:.4f}, b = {base_price:.2f}")

# %% units_check
check_answer(
    line,
    (lambda: len(line) == 2, "Give a pair: first w, and then b."),
    (
        lambda: (line[0] * lesson.X - lesson.fitted).std() < 0.002,
        "Look at w again. One scaled unit is std square metres.",
    ),
    (
        lambda: (
            (line[0] * lesson.X + line[1] - lesson.fitted).abs().max() < 0.02
        ),
        "w is right. For b, ask what the model predicts for an area of 0.",
    ),
    expected="a pair of numbers, (w, b)",
)

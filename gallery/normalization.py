"""Why large inputs make training explode, and how to mend it."""

# thumbnail: maps

# %% setup
import matplotlib.pyplot as plt
import torch
from torch import nn

from edubook import check_answer, plot_fit, plot_loss, use_book_style

use_book_style()
torch.manual_seed(0)

# %% data
X = 40 + 120 * torch.rand(80, 1)
y = 0.015 * X + 1 + 0.1 * torch.randn(80, 1)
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

# %% rulers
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

# %% maps
w, b = torch.meshgrid(
    torch.linspace(-2, 3, 41),
    torch.linspace(0, 5, 41),
    indexing="xy",
)
levels = {
    "Square metres": [2000, 20000, 60000],
    "Z-score": [0.5, 2, 5],
}
fig, axes = plt.subplots(1, 2, figsize=(5.6, 3))
for ax, name in zip(axes, levels):
    # The loss of each (w, b): a mean over the flats.
    pairs = zip(versions[name], y)
    errors = [w * x + b - price for x, price in pairs]
    heights = (torch.stack(errors) ** 2).mean(dim=0)
    ax.contour(w, b, heights, levels[name], colors="C0").clabel()
    ax.set(title=name, xlabel="w", ylabel="b")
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
trial = new_model()
optimizer = torch.optim.Adam(trial.parameters(), lr=0.1)
train(trial, optimizer, X, steps=1)
moves = [trial.weight.item(), trial.bias.item()]
print(f"w = {moves[0]:.2f}, b = {moves[1]:.2f}")

# %% race
curves = {
    "SGD, raw": crawl_losses,
    "SGD, scaled": scaled_losses,
}
for name, inputs in [("raw", X), ("scaled", X_scaled)]:
    trial = new_model()
    optimizer = torch.optim.Adam(trial.parameters(), lr=0.1)
    curves[f"Adam, {name}"] = train(trial, optimizer, inputs)

plot_loss(curves, log=True)
plt.show()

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
    (lambda: min(rooms_scaled) == 0, "Subtract the minimum first."),
    (
        lambda: torch.allclose(
            torch.as_tensor(rooms_scaled).float().flatten(),
            (rooms - 2) / 4,
        ),
        "Divide by the distance from the minimum to the maximum.",
    ),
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
    (lambda: len(line) == 2, "Give a pair of numbers: (w, b)."),
    (
        lambda: (line[0] * X - model(X_scaled)).std() < 0.01,
        "Look at w again. One scaled unit is std square metres.",
    ),
    (
        lambda: abs(line[0] * 120 + line[1] - model(flat_scaled)) < 0.02,
        "w is right. For b, ask what the model predicts for an area of 0.",
    ),
)

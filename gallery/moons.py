"""Two moons, and a network that draws a curved boundary between them."""

# thumbnail: stars_plot

# %% setup
from copy import deepcopy

import matplotlib.pyplot as plt
import numpy as np
import torch
from sklearn.datasets import make_blobs, make_circles, make_moons
from sklearn.model_selection import train_test_split
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

from edubook import (
    check_answer,
    choose_device,
    plot_animation,
    plot_boundary,
    plot_loss,
    plot_points,
    snapshot,
    use_book_style,
)

use_book_style()
torch.manual_seed(0)

# %% shapes
moons = make_moons(1000, noise=0.1, random_state=42)
blobs = make_blobs(1000, centers=2, cluster_std=1, random_state=42)
circles = make_circles(1000, noise=0.05, factor=0.5, random_state=42)

# %% shapes_plot (drawing)
shapes = {"Moons": moons, "Blobs": blobs, "Circles": circles}
fig, axes = plt.subplots(3, figsize=(4.2, 8))
for ax, name in zip(axes, shapes):
    features, labels = shapes[name]
    plot_points(features, labels, legend=name == "Blobs", ax=ax)
    ax.set(title=name)
axes[2].set(aspect="equal")
plt.show()


# %% split
def split(features: np.ndarray, labels: np.ndarray) -> list[torch.Tensor]:
    parts = train_test_split(
        features,
        labels.reshape(-1, 1),
        test_size=0.2,
        stratify=labels,
        random_state=42,
    )
    return [torch.tensor(part, dtype=torch.float32) for part in parts]


features, labels = make_moons(2000, noise=0.15, random_state=42)
X_train, X_test, y_train, y_test = split(features, labels)
print(f"{len(X_train)} for training, {len(X_test)} for testing")

# %% loader
train_set = TensorDataset(X_train, y_train)
train_loader = DataLoader(train_set, batch_size=64, shuffle=True)
n_batches = len(train_loader)

X_batch, y_batch = next(iter(train_loader))
print("X_batch:", X_batch.shape)
print("y_batch:", y_batch.shape)
print("batches in an epoch:", n_batches)


# %% network
def make_network() -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(2, 16),
        nn.ReLU(),
        nn.Linear(16, 16),
        nn.ReLU(),
        nn.Linear(16, 1),
        nn.Sigmoid(),
    )


device = choose_device()
model = make_network().to(device)
loss_fn = nn.BCELoss()
n_parameters = sum(p.numel() for p in model.parameters())
print(f"{n_parameters} parameters, on {device}")


# %% epoch
def train_epoch(
    model: nn.Module, loader: DataLoader, optimizer: torch.optim.Optimizer
) -> float:
    model.train()
    total, seen = 0.0, 0
    for X_batch, y_batch in loader:
        X_batch, y_batch = X_batch.to(device), y_batch.to(device)
        loss = loss_fn(model(X_batch), y_batch)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        total += loss.item() * len(X_batch)
        seen += len(X_batch)
    return total / seen


# %% judge
def predict(model: nn.Module, X: torch.Tensor) -> torch.Tensor:
    model.eval()
    with torch.no_grad():
        probabilities = model(X.to(device))
    return (probabilities >= 0.5).float().cpu()


def count_right(model: nn.Module, X: torch.Tensor, y: torch.Tensor) -> int:
    return int((predict(model, X) == y).sum())


# %% train
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
losses, accuracies = [], []
snapshots = [deepcopy(model)]

for epoch in range(1, 51):
    loss = train_epoch(model, train_loader, optimizer)
    correct = count_right(model, X_test, y_test)
    accuracy = correct / len(X_test)
    losses.append(loss)
    accuracies.append(accuracy)
    snapshots.append(deepcopy(model))
    if epoch == 1 or epoch % 10 == 0:
        print(f"epoch {epoch:2}  loss {loss:.4f}  accuracy {accuracy:.2%}")

# %% curves (drawing)
fig, (top, bottom) = plt.subplots(2, figsize=(5.2, 4.6))
plot_loss(losses, xlabel="Epoch", ylabel="Training loss", start=1, ax=top)
plot_loss(
    accuracies, xlabel="Epoch", ylabel="Test accuracy", start=1, ax=bottom
)
plt.show()

# %% stars
low = X_train.min(dim=0).values - 0.5
high = X_train.max(dim=0).values + 0.5
candidates = low + (high - low) * torch.rand(300, 2)
nearest = torch.cdist(candidates, X_train).min(dim=1).values
stars = candidates[nearest < 0.5][:100]
says = predict(model, stars).flatten()

# %% stars_plot (drawing)
ax = plot_points(X_test, y_test)
ax.scatter(
    stars[:, 0],
    stars[:, 1],
    color=["C1" if answer else "C0" for answer in says],
    marker="*",
    s=130,
    edgecolors="black",
    linewidths=0.6,
)
plt.show()


# %% by_epoch (drawing)
def draw(ax: plt.Axes, epoch: int) -> None:
    plot_boundary(snapshots[epoch], X_test, y_test, ax=ax)
    ax.set(title=f"After epoch {epoch}")


plot_animation(draw, [0, 1, 3, 5, 10, 50], still=5, per_second=1)
plt.show()


# %% line
def fit(
    model: nn.Module, X: torch.Tensor, y: torch.Tensor, epochs: int, lr: float
) -> None:
    loader = DataLoader(TensorDataset(X, y), batch_size=64, shuffle=True)
    model.to(device)
    optimizer = torch.optim.Adam(model.parameters(), lr=lr)
    for _ in range(epochs):
        train_epoch(model, loader, optimizer)


line = nn.Sequential(nn.Linear(2, 1), nn.Sigmoid())
fit(line, X_train, y_train, epochs=5, lr=0.1)
line_correct = count_right(line, X_test, y_test)
line_accuracy = line_correct / len(X_test)
print(f"right: {line_correct} of {len(X_test)}, {line_accuracy:.2%}")

# %% compare (drawing)
fig, (top, bottom) = plt.subplots(2, figsize=(5.2, 6))
plot_boundary(line, X_test, y_test, ax=top)
plot_boundary(model, X_test, y_test, legend=False, ax=bottom)
top.set(title="Logistic regression")
bottom.set(title="Network")
plt.show()

# %% rings
X_ring, X_ring_test, y_ring, y_ring_test = split(*circles)
ring_line = nn.Sequential(nn.Linear(2, 1), nn.Sigmoid())
ring_network = make_network()
fit(ring_line, X_ring, y_ring, epochs=10, lr=0.1)
fit(ring_network, X_ring, y_ring, epochs=10, lr=0.01)

rivals = {"Logistic regression": ring_line, "Network": ring_network}
scores = {}
for name, rival in rivals.items():
    right = count_right(rival, X_ring_test, y_ring_test)
    scores[name] = right / len(X_ring_test)
    print(f"{name}: {right} of {len(X_ring_test)}, {scores[name]:.2%}")

# %% rings_plot (drawing)
fig, axes = plt.subplots(2, figsize=(4.2, 7))
for ax, (name, rival) in zip(axes, rivals.items()):
    plot_boundary(rival, X_ring_test, y_ring_test, legend=False, ax=ax)
    ax.set(title=name, aspect="equal")
plt.show()

# %% for_checks
lesson = snapshot(blobs=split(*blobs), y_ring=y_ring, count_right=count_right)

# %% blobs_starter
X_blob, X_blob_test, y_blob, y_blob_test = split(*blobs)
blob_model = None  # the simplest model that is enough

# %% blobs_solution
blob_model = nn.Sequential(nn.Linear(2, 1), nn.Sigmoid())
fit(blob_model, X_blob, y_blob, epochs=3, lr=0.1)

right = count_right(blob_model, X_blob_test, y_blob_test)
blob_accuracy = right / len(X_blob_test)
print(f"{right} of {len(X_blob_test)}, {blob_accuracy:.2%}")

# %% blobs_check
check_answer(
    blob_model,
    (
        lambda: lesson.count_right(blob_model, *lesson.blobs[1::2]) >= 196,
        "It makes too many mistakes on the blobs. Train it on them.",
    ),
    (
        lambda: sum(p.numel() for p in blob_model.parameters()) <= 3,
        "That works, but a model with fewer parameters would too.",
    ),
    expected="a trained model that takes two features",
)

# %% radius_starter
X_new = None  # X_ring, as one column of a better feature
radius_model = None  # logistic regression, trained on X_new

# %% radius_solution
X_new = (X_ring**2).sum(dim=1).reshape(-1, 1)
radius_model = nn.Sequential(nn.Linear(1, 1), nn.Sigmoid())
fit(radius_model, X_new, y_ring, epochs=5, lr=0.1)

X_new_test = (X_ring_test**2).sum(dim=1).reshape(-1, 1)
right = count_right(radius_model, X_new_test, y_ring_test)
radius_accuracy = right / len(X_new_test)
print(f"{right} of {len(X_new_test)}, {radius_accuracy:.2%}")

# %% radius_check
check_answer(
    radius_model,
    (
        lambda: X_new is not None and X_new.shape == lesson.y_ring.shape,
        "X_new must be one column, with a row for each point of X_ring.",
    ),
    (
        lambda: sum(p.numel() for p in radius_model.parameters()) == 2,
        "Use one weight and one bias, with no hidden layer.",
    ),
    (
        lambda: lesson.count_right(radius_model, X_new, lesson.y_ring) >= 760,
        "Train for longer, or find a feature that differs between the rings.",
    ),
    expected="a trained model, and a tensor in X_new",
)

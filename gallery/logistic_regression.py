"""Is the watermelon ripe? A line, a sigmoid and a probability."""

# thumbnail: boundary

# %% setup
import matplotlib.pyplot as plt
import torch
from sklearn.datasets import make_blobs
from torch import nn

from edubook import (
    check_answer,
    plot_boundary,
    plot_loss,
    plot_points,
    snapshot,
    use_book_style,
)

use_book_style()
torch.manual_seed(0)

# %% data
centers = [[-0.8, 1.2], [0.8, -1.2]]
features, labels = make_blobs(
    n_samples=200,
    centers=centers,
    random_state=0,
)
X = torch.tensor(features).float()
y = torch.tensor(labels).float().reshape(-1, 1)
print("X:", X.shape)
print("y:", y.shape)

# %% clouds (drawing)
names = ["Unripe", "Ripe"]
xlabel = "Mass above average (kg)"
ylabel = "Pitch above average (semitones)"
ax = plot_points(X, y, class_names=names)
ax.set(xlabel=xlabel, ylabel=ylabel)
plt.show()


# %% sigmoid
def sigmoid(z: torch.Tensor) -> torch.Tensor:
    return 1 / (1 + torch.exp(-z))


z = torch.linspace(-6, 6, 121)
curve = sigmoid(z)
same = torch.allclose(curve, torch.sigmoid(z))
print("same as torch.sigmoid:", same)

# %% s_curve (drawing)
fig, ax = plt.subplots()
ax.plot(z, curve)
ax.set(xlabel="Logit z", ylabel="Probability p")
plt.show()

# %% penalty (drawing)
p = torch.linspace(0.01, 0.99, 99)
if_ripe = -torch.log(p)
if_unripe = -torch.log(1 - p)

fig, ax = plt.subplots()
ax.plot(p, if_unripe, "--", label="Unripe (y = 0)")
ax.plot(p, if_ripe, label="Ripe (y = 1)")
ax.set(xlabel="Probability of ripe, p", ylabel="Loss")
ax.legend()
plt.show()


# %% bce
def bce(p: torch.Tensor, y: torch.Tensor) -> torch.Tensor:
    ripe = y * torch.log(p)
    unripe = (1 - y) * torch.log(1 - p)
    return -(ripe + unripe).mean()


loss_fn = nn.BCELoss()
guesses = torch.tensor([[0.9], [0.2], [0.1]])
truths = torch.tensor([[1.0], [0.0], [1.0]])
ours = bce(guesses, truths)
theirs = loss_fn(guesses, truths)
print(f"ours {ours:.2f}, PyTorch's {theirs:.2f}")

# %% model
model = nn.Sequential(
    nn.Linear(2, 1),
    nn.Sigmoid(),
)

# %% train
optimizer = torch.optim.SGD(model.parameters(), lr=0.5)
losses = []

for _ in range(200):
    probabilities = model(X)
    loss = loss_fn(probabilities, y)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    losses.append(loss.item())

plot_loss(losses)
plt.show()

# %% weights
layer: nn.Linear = model[0]
w1, w2 = layer.weight[0].tolist()
b = layer.bias.item()
print(f"w1 = {w1:.2f}, w2 = {w2:.2f}, b = {b:.2f}")

# %% boundary (drawing)
ax = plot_boundary(model, X, y, class_names=names)
ax.set(xlabel=xlabel, ylabel=ylabel)
plt.show()

# %% distance
with torch.no_grad():
    logits = model[0](X)
    probabilities = model(X)
distances = logits / (w1**2 + w2**2) ** 0.5

# %% confidence (drawing)
points = torch.cat([distances, probabilities], dim=1)
ax = plot_points(points, y, class_names=names)
ax.set_xlabel("Distance from the boundary")
ax.set_ylabel("Probability of ripe")
plt.show()

# %% market
melons = torch.tensor([[1, -2], [0.5, 0.2], [-1, 1]])
with torch.no_grad():
    chances = model(melons)

print(chances.numpy().round(3))

# %% count
features, labels = make_blobs(
    n_samples=100,
    centers=centers,
    random_state=1,
)
X_test = torch.tensor(features).float()
y_test = torch.tensor(labels).float().reshape(-1, 1)

with torch.no_grad():
    y_pred = (model(X_test) > 0.5).float()
right = (y_pred == y_test).sum().item()
print(f"right: {right} of {len(y_test)}")

# %% for_checks
lesson = snapshot(y=y, w1=w1, w2=w2, b=b)

# %% coin_starter
coin_loss = None  # the loss when every p is 0.5

# %% coin_solution
halves = torch.ones(len(y), 1) / 2
coin_loss = loss_fn(halves, y).item()
print(f"{coin_loss:.4f}")

# %% coin_check
check_answer(
    coin_loss,
    (lambda: coin_loss >= 0, "A loss is never negative. Mind the minus."),
    (
        lambda: abs(10**-coin_loss - 0.5) > 0.005,
        "That is a logarithm to base 10. We need the natural one.",
    ),
    (
        lambda: abs(torch.e**-coin_loss - 0.5) < 0.005,
        "Give every melon p = 0.5, and take the mean of the losses.",
    ),
    expected="one number",
    shape=(),
)

# %% undecided_starter
border_pitch = None  # use w1, w2 and b

# %% undecided_solution
border_pitch = -(w1 * 2 + b) / w2
melon = torch.tensor([[2.0, border_pitch]])
print(f"pitch {border_pitch:.2f}")
print(f"p = {model(melon).item():.3f}")

# %% undecided_check
check_answer(
    border_pitch,
    (
        lambda: (
            abs(2 * lesson.w1 + lesson.w2 * border_pitch + lesson.b)
            < 0.051 * abs(lesson.w2)
        ),
        "With this pitch and a mass of 2, the logit is not 0.",
    ),
    expected="one number",
    shape=(),
)

# %% by_ear_starter
pitches = X[:, 1:]  # all rows, the second column
by_ear = None  # a model trained on pitches

# %% by_ear_solution
by_ear = nn.Sequential(nn.Linear(1, 1), nn.Sigmoid())
optimizer = torch.optim.SGD(by_ear.parameters(), lr=0.5)

for _ in range(200):
    loss = loss_fn(by_ear(pitches), y)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()

print(f"loss {loss.item():.4f}")

# %% by_ear_check
check_answer(
    by_ear,
    (
        lambda: by_ear(pitches).shape == lesson.y.shape,
        "The model must give one number for each melon.",
    ),
    (
        lambda: by_ear(pitches).min() >= 0 and by_ear(pitches).max() <= 1,
        "Some of its answers are not between 0 and 1. End with a sigmoid.",
    ),
    (
        lambda: nn.BCELoss()(by_ear(pitches), lesson.y) < 0.35,
        "Its loss is still above 0.35. Give it an optimizer of its own, "
        "and train until the loss stops falling.",
    ),
    expected="a model that takes one feature",
)

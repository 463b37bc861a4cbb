"""Common errors: each one is made on purpose, shown and then mended."""

# %% setup
import pickle
import re
import textwrap
import warnings

import matplotlib.pyplot as plt
import numpy as np
import torch
from sklearn.preprocessing import MinMaxScaler
from torch import nn

from edubook import output_folder, plot_loss, use_book_style

use_book_style()
torch.manual_seed(0)


def report(error: object) -> None:
    """Print an error's type and message, in short lines."""
    words = f"{type(error).__name__}: {error}".split()
    print(textwrap.fill(" ".join(words), 42))


# %% target_size
y = torch.tensor([1.0, 2.0, 3.0])
y_pred = torch.tensor([[1.0], [2.0], [3.0]])
loss_fn = nn.MSELoss()

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    wrong = loss_fn(y_pred, y)
report(caught[0].message)
print(f"loss {wrong:.2f}")

mended = loss_fn(y_pred, y.reshape(-1, 1))
print(f"\nmended: loss {mended:.2f}")

# %% mat_shapes
model = nn.Linear(784, 10)
images = torch.rand(5, 28, 28)
try:
    model(images)
except RuntimeError as error:
    report(error)

print("\nmended:", model(images.flatten(1)).shape)

# %% dtype
model = nn.Linear(2, 1)
X = torch.tensor(np.array([[0.5, 1.5]]))
try:
    model(X)
except RuntimeError as error:
    report(error)

print("\nmended:", model(X.float()).dtype)

# %% devices
other_device = torch.device("meta")
model = nn.Linear(2, 1).to(other_device)
X = torch.ones(4, 2)
try:
    model(X)
except RuntimeError as error:
    report(error)

X = X.to(other_device)
print("\nmended:", model(X).shape)

# %% to_numpy
y_pred = nn.Linear(2, 1)(torch.ones(4, 2))
try:
    y_pred.numpy()
except RuntimeError as error:
    report(error)

print("\nmended:", y_pred.detach().cpu().numpy().shape)

# %% no_sigmoid
logits = torch.tensor([[2.0], [-1.0]])
y = torch.tensor([[1.0], [0.0]])
try:
    nn.BCELoss()(logits, y)
except RuntimeError as error:
    report(error)

mended = nn.BCELoss()(torch.sigmoid(logits), y)
in_one = nn.BCEWithLogitsLoss()(logits, y)
print(f"\nmended: loss {mended:.4f}, or {in_one:.4f}")

# %% label_two
logits = torch.tensor([[-3.0], [8.0]])
y = torch.tensor([[1.0], [2.0]])
loss_fn = nn.BCEWithLogitsLoss()
wrong = loss_fn(logits, y)
print("labels:", y.unique().tolist())
print(f"loss {wrong:.2f}")

mended = loss_fn(logits, (y == 2).float())
print(f"\nmended: loss {mended:.2f}")

# %% bounds
logits = torch.zeros(3, 3)
y = torch.tensor([1, 2, 3])
loss_fn = nn.CrossEntropyLoss()
try:
    loss_fn(logits, y)
except IndexError as error:
    report(error)
try:
    loss_fn(logits, (y - 1).float())
except RuntimeError as error:
    report(error)

print(f"\nmended: loss {loss_fn(logits, y - 1):.2f}")

# %% softmax
X, y = torch.eye(10), torch.arange(10)
loss_fn = nn.CrossEntropyLoss()
models = {
    "With softmax": nn.Sequential(nn.Linear(10, 10), nn.Softmax(dim=1)),
    "Mended": nn.Linear(10, 10),
}
curves = {name: [] for name in models}

for name, model in models.items():
    optimizer = torch.optim.Adam(model.parameters(), lr=0.1)
    for _ in range(60):
        loss = loss_fn(model(X), y)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        curves[name].append(loss.item())
    print(f"{name}: loss {loss.item():.2f}")

plot_loss(curves)
plt.show()

# %% zero_grad
X = torch.linspace(-1, 1, 20)
y = 3 * X
curves = {"No zero_grad": [], "Mended": []}

for name, losses in curves.items():
    w = torch.zeros(1, requires_grad=True)
    optimizer = torch.optim.SGD([w], lr=0.1)
    for _ in range(60):
        loss = ((w * X - y) ** 2).mean()
        if name == "Mended":
            optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())

plot_loss(curves).set_ylim(0, 4.5)
plt.show()

# %% large_step
X = torch.linspace(-100, 100, 20)
X_scaled = (X - X.mean()) / X.std()
y = X / 20
curves = {"raw": [], "mended": []}

for name, inputs in [("raw", X), ("mended", X_scaled)]:
    w = torch.zeros(1, requires_grad=True)
    optimizer = torch.optim.SGD([w], lr=0.1)
    for _ in range(21):
        loss = ((w * inputs - y) ** 2).mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        curves[name].append(loss.item())

print("step       raw    mended")
for step in [0, 1, 2, 4, 8, 20]:
    raw, mended = curves["raw"][step], curves["mended"][step]
    print(f"{step:4} {raw:9.2g} {mended:9.2g}")

# %% constant
X = torch.tensor([[1.0, 5.0], [2.0, 5.0], [3.0, 5.0]])
mean, std = X.mean(dim=0), X.std(dim=0)
wrong = (X - mean) / std
print(wrong)
print("bad columns:", wrong.isnan().any(dim=0).tolist())

std[std == 0] = 1
mended = (X - mean) / std
print("\nmended:", mended, sep="\n")

# %% no_eval
model = nn.Sequential(nn.Dropout(0.5), nn.Linear(50, 1))
X = torch.ones(1, 50)

with torch.no_grad():
    wrong = [round(model(X).item(), 3) for _ in range(3)]
    model.eval()
    mended = [round(model(X).item(), 3) for _ in range(3)]

print(wrong)
print("\nmended:", mended)

# %% leak
X = np.array([[10.0], [20.0], [30.0], [110.0]])
X_train, X_test = X[:3], X[3:]

leaky = MinMaxScaler().fit(X)
wrong = leaky.transform(X).flatten()
print("training:", wrong[:3], "test:", wrong[3:])

scaler = MinMaxScaler().fit(X_train)
mended = scaler.transform(X).flatten()
print("\nmended")
print("training:", mended[:3], "test:", mended[3:])

# %% load_numpy
path = output_folder("common_errors") / "model.pt"


def try_to_load() -> None:
    try:
        torch.load(path, map_location="cpu")
        print("\nmended: it loads")
    except pickle.UnpicklingError as error:
        # The message is long. Keep the two parts that matter.
        parts = re.findall(r"^[^.]+\.|Unsupported global: \S+ \S+", str(error))
        report(pickle.UnpicklingError(" ... ".join(parts)))


mean = np.array([1.5, 2.5])
torch.save({"mean": mean}, path)
try_to_load()

torch.save({"mean": torch.tensor(mean)}, path)
try_to_load()

# %% load_module
model = nn.Linear(2, 1)
torch.save(model, path)
try_to_load()

torch.save(model.state_dict(), path)
try_to_load()

# %% mismatch
weights = torch.load(path, map_location="cpu")
try:
    nn.Linear(3, 1).load_state_dict(weights)
except RuntimeError as error:
    report(error)

print("\nmended:", nn.Linear(2, 1).load_state_dict(weights))

"""Overfitting, and three cures: early stopping, weight decay and dropout."""

# thumbnail: curves_plot

# %% setup
import copy

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import torch
from torch import nn

from edubook import (
    check_answer,
    choose_device,
    load_mnist,
    plot_images,
    plot_loss,
    show,
    snapshot,
    use_book_style,
)

use_book_style()
torch.set_flush_denormal(True)
torch.manual_seed(0)
device = choose_device()

# %% curves
x = np.linspace(-1, 1, 10)
y = x**2 + 0.15 * torch.randn(10).numpy()
x_new = np.linspace(-1, 1, 500)
y_new = x_new**2 + 0.15 * torch.randn(500).numpy()

fits = {d: np.polynomial.Polynomial.fit(x, y, d) for d in [1, 2, 9]}
old = {d: ((fits[d](x) - y) ** 2).mean() for d in fits}
new = {d: ((fits[d](x_new) - y_new) ** 2).mean() for d in fits}
errors = pd.DataFrame({"old points": old, "new points": new})
show(errors.rename_axis("degree").round(3))

# %% curves_plot (drawing)
fig, ax = plt.subplots()
ax.plot(x, y, "ko", zorder=3)
for degree, style in zip(fits, [":", "-", "--"]):
    ax.plot(x_new, fits[degree](x_new), style, label=f"Degree {degree}")
ax.set(xlabel="x", ylabel="y")
ax.legend()
plt.show()

# %% data
images, labels, test_images, test_labels = load_mnist()
order = torch.randperm(len(images))
train_rows, val_rows = order[:400], order[400:1400]

X_train = images[train_rows].flatten(1).to(device) / 255
X_val = images[val_rows].flatten(1).to(device) / 255
y_true = labels[train_rows].to(device)
y_val = labels[val_rows].to(device)

y_train = y_true.clone()
shift = torch.randint(1, 10, (100,)).to(device)
y_train[:100] = (y_true[:100] + shift) % 10
spoiled = y_train != y_true

# %% data_plot (drawing)
some = torch.arange(94, 106)
titles = y_train[some].tolist()
plot_images(images[train_rows[some]], titles, wrong=spoiled[some])
plt.show()


# %% network
def make_model(dropout: float = 0.0) -> nn.Module:
    return nn.Sequential(
        nn.Dropout(dropout),
        nn.Linear(784, 64),
        nn.ReLU(),
        nn.Dropout(dropout),
        nn.Linear(64, 10),
    ).to(device)


plain = make_model()
n_parameters = sum(p.numel() for p in plain.parameters())
print(f"{n_parameters:,} parameters")

# %% epoch
loss_fn = nn.CrossEntropyLoss()


def run_epoch(
    model: nn.Module, optimizer: torch.optim.Optimizer, y: torch.Tensor
) -> None:
    model.train()
    for rows in torch.randperm(len(y)).split(100):
        loss = loss_fn(model(X_train[rows]), y[rows])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()


def evaluate(
    model: nn.Module, X: torch.Tensor, y: torch.Tensor
) -> tuple[float, int]:
    """Return the loss, and how many are right."""
    model.eval()
    with torch.no_grad():
        logits = model(X)
    right = (logits.argmax(dim=1) == y).sum()
    return loss_fn(logits, y).item(), int(right)


# %% train
def train(
    model: nn.Module, y: torch.Tensor, weight_decay: float = 0.0
) -> dict[str, list[float]]:
    optimizer = torch.optim.AdamW(
        model.parameters(), lr=0.01, weight_decay=weight_decay, fused=True
    )
    history = {"Training": [], "Validation": []}
    for _ in range(40):
        run_epoch(model, optimizer, y)
        train_loss, _ = evaluate(model, X_train, y)
        val_loss, _ = evaluate(model, X_val, y_val)
        history["Training"].append(train_loss)
        history["Validation"].append(val_loss)
    return history


plain_history = train(plain, y_train)

# %% train_plot (drawing)
plot_loss(plain_history, xlabel="Epoch", start=1)
plt.show()

# %% young
young = make_model()
run_epoch(young, torch.optim.Adam(young.parameters(), lr=0.01), y_train)

good_loss, _ = evaluate(young, X_train[100:], y_train[100:])
bad_loss, _ = evaluate(young, X_train[:100], y_train[:100])
val_loss, _ = evaluate(young, X_val, y_val)
print(f"300 right labels:   {good_loss:.2f}")
print(f"100 spoiled labels: {bad_loss:.2f}")
print(f"validation:         {val_loss:.2f}")

# %% gap
_, train_right = evaluate(plain, X_train, y_train)
_, val_right = evaluate(plain, X_val, y_val)
train_accuracy = train_right / len(y_train)
val_accuracy = val_right / len(y_val)
print(f"training:   {train_right} of 400, {train_accuracy:.2%}")
print(f"validation: {val_right} of 1000, {val_accuracy:.2%}")

# %% early
stopped = make_model()
optimizer = torch.optim.Adam(stopped.parameters(), lr=0.01, fused=True)
patience = 5
best_loss, best_epoch = float("inf"), 0

for epoch in range(1, 41):
    run_epoch(stopped, optimizer, y_train)
    val_loss, _ = evaluate(stopped, X_val, y_val)
    if val_loss < best_loss:
        best_loss, best_epoch = val_loss, epoch
        best_weights = copy.deepcopy(stopped.state_dict())
    elif epoch - best_epoch >= patience:
        break

stopped.load_state_dict(best_weights)
print(f"stopped after epoch {epoch}")
print(f"back to epoch {best_epoch}, loss {best_loss:.2f}")

# %% decay
decayed = make_model()
decay_history = train(decayed, y_train, weight_decay=5.0)

plain_weights = plain.state_dict()["1.weight"].cpu()
small_weights = decayed.state_dict()["1.weight"].cpu()
plain_size = plain_weights.abs().mean()
small_size = small_weights.abs().mean()
print(f"mean size without decay: {plain_size:.3f}")
print(f"mean size with decay:    {small_size:.3f}")

# %% dropout_demo
layer = nn.Dropout(0.5)
ones = torch.ones(8)
first, second = layer(ones), layer(ones)
layer.eval()
at_rest = layer(ones)
print("train:", first.tolist())
print("train:", second.tolist())
print("eval: ", at_rest.tolist())

# %% dropout_digit (drawing)
layer.train()
digit = X_train[0].reshape(28, 28)
plot_images(
    [digit, layer(digit), layer(digit)],
    ["Whole", "One step", "Another step"],
)
plt.show()

# %% dropout
dropped = make_model(dropout=0.5)
dropout_history = train(dropped, y_train)

# %% dropout_plot (drawing)
val_curves = {
    "Plain": plain_history["Validation"],
    "Weight decay": decay_history["Validation"],
    "Dropout": dropout_history["Validation"],
}
plot_loss(val_curves, xlabel="Epoch", ylabel="Validation loss", start=1)
plt.show()

# %% compare
models = {
    "plain": plain,
    "early stopping": stopped,
    "weight decay": decayed,
    "dropout": dropped,
}
table = pd.DataFrame(
    [evaluate(m, X_val, y_val) for m in models.values()],
    index=list(models),
    columns=["loss", "right"],
)
table["percent"] = [f"{n / len(y_val):.2%}" for n in table["right"]]
show(table.round(2))

# %% test
winner = str(table["right"].idxmax())
X_test = test_images.flatten(1).to(device) / 255
y_test = test_labels.to(device)

_, right = evaluate(models[winner], X_test, y_test)
total = len(y_test)
accuracy = right / total
print(f"{winner}: {right} of {total}, {accuracy:.2%}")

# %% for_checks
lesson = snapshot(
    repeats=[
        evaluate(m, X_train[:100], y_train[:100])[1] for m in [plain, stopped]
    ],
    X_train=X_train,
    evaluate=evaluate,
)

# %% parrot_starter
repeated = None  # [count for plain, count for stopped]

# %% parrot_solution
X_bad, y_bad = X_train[spoiled], y_train[spoiled]
repeated = [evaluate(m, X_bad, y_bad)[1] for m in [plain, stopped]]
print("plain:  ", repeated[0])
print("stopped:", repeated[1])

# %% parrot_check
check_answer(
    repeated,
    (
        lambda: [int(n) for n in repeated] != lesson.repeats[::-1],
        "The counts are right, but plain comes first.",
    ),
    (
        lambda: [int(n) for n in repeated] == lesson.repeats,
        "Count the predictions that equal y_train, on the spoiled rows only.",
    ),
    expected="a list of two counts",
    shape=(2,),
)

# %% nonsense_starter
y_random = torch.randint(0, 10, (400,)).to(device)
memorizer = None  # a network trained on y_random

# %% nonsense_solution
memorizer = make_model()
train(memorizer, y_random)

_, learned = evaluate(memorizer, X_train, y_random)
_, val_right = evaluate(memorizer, X_val, y_val)
print(f"training:   {learned} of 400, {learned / 400:.2%}")
print(f"validation: {val_right} of 1000, {val_right / 1000:.2%}")

# %% nonsense_check
check_answer(
    memorizer,
    (
        lambda: lesson.evaluate(memorizer, lesson.X_train, y_random)[1] >= 300,
        "It has not learned y_random. Train on it, with no regularization.",
    ),
    expected="a trained network",
)

"""Handwritten zeros and ones, told apart by a single unit."""

# thumbnail: weight_picture

# %% setup
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import torch
from PIL import Image, ImageDraw
from torch import nn

from edubook import (
    check_answer,
    load_mnist,
    output_folder,
    plot_images,
    plot_loss,
    snapshot,
    use_book_style,
)

use_book_style()
torch.manual_seed(0)

# %% load
train_images, train_labels, test_images, test_labels = load_mnist()
print("training:", train_images.shape)
print("test:    ", test_images.shape)
print("type:    ", train_images.dtype)

plot_images(train_images[:12], train_labels[:12])
plt.show()

# %% pixels
zero = train_images[train_labels == 0][0].numpy()
print(zero[12:16, 4:12])

# %% enlarged (drawing)
fig, ax = plt.subplots()
picture = ax.imshow(zero, cmap="gray")
fig.colorbar(picture, label="Pixel value")
ax.set(xlabel="Column", ylabel="Row")
ax.grid(False)
plt.show()


# %% prepare
def prepare(
    images: torch.Tensor, labels: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor]:
    keep = (labels == 0) | (labels == 1)
    X = images[keep].flatten(1) / 255
    y = labels[keep].float().reshape(-1, 1)
    return X, y


X_train, y_train = prepare(train_images, train_labels)
X_test, y_test = prepare(test_images, test_labels)
n_train, n_test = len(X_train), len(X_test)
share_of_ones = y_train.mean().item()

print("X_train:", X_train.shape)

# %% model
model = nn.Sequential(nn.Linear(784, 1), nn.Sigmoid())
loss_fn = nn.BCELoss()
optimizer = torch.optim.SGD(model.parameters(), lr=0.01)

# %% batches
order = torch.randperm(10)
print("order:", order.tolist())
for batch in order.split(4):
    print("batch:", batch.tolist())

# %% train
batch_size = 16
losses = []

for epoch in range(1, 6):
    batches = torch.randperm(n_train).split(batch_size)
    total = 0.0
    for batch in batches:
        X_batch, y_batch = X_train[batch], y_train[batch]
        loss = loss_fn(model(X_batch), y_batch)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        total += loss.item() * len(batch)
    losses.append(total / n_train)
    print(f"epoch {epoch}  loss {losses[-1]:.4f}")

n_steps = len(batches)
print("steps in an epoch:", n_steps)
plot_loss(losses, xlabel="Epoch", start=1)
plt.show()

# %% evaluate
with torch.no_grad():
    probabilities = model(X_test)

test_loss = loss_fn(probabilities, y_test).item()
y_pred = (probabilities >= 0.5).float()
correct = (y_pred == y_test).sum().item()
accuracy = correct / n_test

print(f"test loss: {test_loss:.4f}")
print(f"right: {correct} of {n_test}, {accuracy:.2%}")

# %% hardest
errors = (probabilities - y_test).abs().flatten()
hardest = errors.argsort(descending=True)[:5]

# %% hardest_pictures (drawing)
titles = [
    f"label {y_test[i].item():.0f}\np = {probabilities[i].item():.2f}"
    for i in hardest
]
plot_images(
    X_test[hardest].reshape(-1, 28, 28),
    titles,
    wrong=y_pred[hardest] != y_test[hardest],
)
plt.show()

# %% binary
says = y_pred[:8].flatten().long().tolist()
bits = "".join(str(digit) for digit in says)
number = int(bits, 2)
print(f"binary {bits} is {number}")

# %% note (drawing)
plot_images(X_test[:8].reshape(-1, 28, 28), says, columns=8)
plt.show()

# %% weights
linear: nn.Linear = model[0]
weights = linear.weight.detach().reshape(28, 28).numpy()

# %% weight_picture (drawing)
limit = abs(weights).max()
fig, ax = plt.subplots()
picture = ax.imshow(weights, cmap="RdBu_r", vmin=-limit, vmax=limit)
fig.colorbar(picture, label="Weight")
ax.set(xlabel="Column", ylabel="Row")
ax.grid(False)
plt.show()

# %% save
folder = output_folder("mnist_zero_one")
model_path = folder / "zero_one.pt"
torch.save(model.state_dict(), model_path)

loaded = nn.Sequential(nn.Linear(784, 1), nn.Sigmoid())
state = torch.load(model_path, map_location="cpu")
loaded.load_state_dict(state)

with torch.no_grad():
    again = loaded(X_test)

loaded_loss = loss_fn(again, y_test).item()
loaded_correct = ((again >= 0.5) == y_test).sum().item()
print(f"test loss: {loaded_loss:.4f}")
print(f"right: {loaded_correct} of {n_test}")

# %% draw
page = Image.new("RGB", (28, 28), "white")
pen = ImageDraw.Draw(page)
pen.ellipse((7, 4, 21, 23), outline="black", width=3)
page.save(folder / "drawn_0.bmp")

page = Image.new("RGB", (28, 28), "white")
pen = ImageDraw.Draw(page)
pen.line((15, 4, 13, 23), fill="black", width=3)
page.save(folder / "drawn_1.bmp")


# %% read
def read_drawing(path: Path) -> torch.Tensor:
    gray = Image.open(path).convert("L").resize((28, 28))
    return torch.tensor(np.array(gray)) / 255


def classify(images: torch.Tensor) -> list[float]:
    with torch.no_grad():
        answers = loaded(images.flatten(1)).flatten().tolist()
    titles = [f"says {int(p >= 0.5)}\np = {p:.3f}" for p in answers]
    plot_images(images, titles)
    return answers


# Your own .bmp files in this folder are read too.
paths = sorted(folder.glob("*.bmp"))
drawings = torch.stack([read_drawing(path) for path in paths])
as_saved = classify(drawings)
plt.show()

# %% invert
inverted = classify(1 - drawings)
plt.show()

# %% for_checks
lesson = snapshot(
    X_test=X_test,
    y_test=y_test,
    fours=test_images[test_labels == 4][:100].flatten(1) / 255,
    nines=test_images[test_labels == 9][:100].flatten(1) / 255,
)

# %% pair_starter
pair_model = None  # 0 means a four, and 1 a nine

# %% pair_solution
keep = (train_labels == 4) | (train_labels == 9)
X_pair = train_images[keep][:3200].flatten(1) / 255
y_pair = (train_labels[keep][:3200] == 9).float().reshape(-1, 1)

pair_model = nn.Sequential(nn.Linear(784, 1), nn.Sigmoid())
optimizer = torch.optim.SGD(pair_model.parameters(), lr=0.1)
for batch in torch.randperm(len(X_pair)).split(16):
    loss = loss_fn(pair_model(X_pair[batch]), y_pair[batch])
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()

keep = (test_labels == 4) | (test_labels == 9)
p_nine = pair_model(test_images[keep].flatten(1) / 255)
right = (p_nine.flatten() >= 0.5) == (test_labels[keep] == 9)
pair_accuracy = right.float().mean().item()
print(f"{right.sum()} of {len(right)}, {pair_accuracy:.2%}")

# %% pair_check
check_answer(
    pair_model,
    (
        lambda: all(
            0 <= p <= 1
            for p in pair_model(torch.cat([lesson.fours, lesson.nines]))
        ),
        "Some of its answers are not between 0 and 1. End with a sigmoid.",
    ),
    (
        lambda: (
            pair_model(lesson.nines).mean() - pair_model(lesson.fours).mean()
            > 0.3
        ),
        "Nines do not yet score clearly above fours. Look at the labels, "
        "the scaling and the optimizer.",
    ),
    expected="a model that takes 784 pixels and gives one number",
)

# %% tanh_starter
layer = nn.Linear(784, 1)  # train this
p_tanh = None  # its probabilities for X_test

# %% tanh_solution
layer = nn.Linear(784, 1)
optimizer = torch.optim.SGD(layer.parameters(), lr=0.01)

for batch in torch.randperm(n_train)[:3200].split(16):
    p = (torch.tanh(layer(X_train[batch])) + 1) / 2
    loss = loss_fn(p, y_train[batch])
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()

with torch.no_grad():
    p_tanh = (torch.tanh(layer(X_test)) + 1) / 2

tanh_correct = ((p_tanh >= 0.5) == y_test).sum().item()
tanh_accuracy = tanh_correct / n_test
print(f"{tanh_correct} of {n_test}, {tanh_accuracy:.2%}")

# %% tanh_check
check_answer(
    p_tanh,
    (
        lambda: len(p_tanh) == len(lesson.y_test),
        "There must be one probability for each picture in X_test.",
    ),
    (
        lambda: p_tanh.min() >= 0 and p_tanh.max() <= 1,
        "Some of these numbers are not between 0 and 1.",
    ),
    (
        lambda: torch.allclose(
            p_tanh.reshape(-1, 1),
            torch.sigmoid(2 * layer(lesson.X_test)),
            atol=1e-4,
        ),
        "Start from the tanh of layer(X_test). Shift and shrink it, so "
        "that -1 becomes 0 and 1 stays 1.",
    ),
    (
        lambda: (
            ((layer(lesson.X_test) >= 0) == lesson.y_test).float().mean()
            > 0.95
        ),
        "The formula is right, but many answers are wrong. Train the "
        "layer, with an optimizer of its own.",
    ),
    expected="a tensor of probabilities",
)

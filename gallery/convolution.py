"""A convolutional network, from a single filter to a trained model."""

# thumbnail: edges_plot
# mypy: disable-error-code=call-overload

# %% setup
import math
from collections.abc import Callable

import matplotlib.pyplot as plt
import pandas as pd
import torch
import torch.nn.functional as F
from torch import nn
from torch.optim.lr_scheduler import OneCycleLR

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

torch.set_flush_denormal(True)
use_book_style()
torch.manual_seed(0)
device = choose_device()

# %% data
train_images, y_train, test_images, y_test = load_mnist()
X_train, X_test = train_images.unsqueeze(1), test_images.unsqueeze(1)

order = torch.randperm(len(X_train))
val, small = order[:1000], order[1000:3000]
X_val, y_val = X_train[val], y_train[val]
X_small, y_small = X_train[small], y_train[small]
print("for trials:    ", len(X_small))
print("for validation:", len(X_val))

# %% shift
digit = X_train[:1] / 255
moved = torch.roll(digit, 3, dims=3)
changed = (moved - digit).abs()

# %% shift_plot (drawing)
plot_images(
    torch.cat([digit, moved, changed]),
    ["Original", "3 pixels right", "What changed"],
)
plt.show()

# %% tiny
picture = torch.tensor([[0.0, 0, 0, 1, 1]] * 3 + [[0.0, 0, 1, 1, 1]] * 2)
edge = torch.tensor([[-1.0, 0, 1]] * 3)
answer = F.conv2d(picture.reshape(1, 1, 5, 5), edge.reshape(1, 1, 3, 3))
print(answer.squeeze())

# %% edges
filters = torch.stack([edge, edge.T]).unsqueeze(1)
maps = F.relu(F.conv2d(digit, filters, padding=1))
print("filters:", filters.shape)
print("maps:   ", maps.shape)

# %% edges_plot (drawing)
plot_images(
    torch.cat([digit[0], maps[0]]),
    ["Original", "Left edges", "Top edges"],
)
plt.show()

# %% pooling
pool = nn.MaxPool2d(2)
once = pool(maps)
twice = pool(once)

# %% pooling_plot (drawing)
plot_images(
    [maps[0, 1], once[0, 1], twice[0, 1]],
    ["28 x 28", "14 x 14", "7 x 7"],
)
plt.show()

# %% plain
plain = nn.Sequential(
    nn.Conv2d(1, 8, 5),
    nn.ReLU(),
    nn.MaxPool2d(2),
    nn.Conv2d(8, 16, 5),
    nn.ReLU(),
    nn.MaxPool2d(2),
    nn.Flatten(),
    nn.Linear(16 * 4 * 4, 10),
)

# %% shapes
X = digit
shapes = []
for layer in plain:
    X = layer(X)
    size = sum(p.numel() for p in layer.parameters())
    shapes.append([type(layer).__name__, tuple(X.shape[1:]), size])

show(pd.DataFrame(shapes, columns=["layer", "output", "parameters"]))


# %% define_training
def train(
    model: nn.Module,
    X: torch.Tensor,
    y: torch.Tensor,
    epochs: int,
    augment: Callable | None = None,
) -> None:
    model.to(device)
    if device.type != "mps":
        model.to(memory_format=torch.channels_last)
    loss_fn = nn.CrossEntropyLoss(label_smoothing=0.1)
    optimizer = torch.optim.Adam(model.parameters(), fused=True)
    steps = epochs * math.ceil(len(X) / 128)
    scheduler = OneCycleLR(optimizer, 0.01, total_steps=steps)

    model.train()
    for _ in range(epochs):
        for batch in torch.randperm(len(X)).split(128):
            X_batch = X[batch].to(device) / 255
            if augment:
                X_batch = augment(X_batch)
            loss = loss_fn(model(X_batch), y[batch].to(device))
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            scheduler.step()


# %% define_predict
def predict(model: nn.Module, X: torch.Tensor) -> torch.Tensor:
    model.eval()
    with torch.no_grad():
        logits = [model(part.to(device) / 255) for part in X.split(250)]
    return torch.cat(logits).argmax(dim=1).cpu()


# %% first_trial
train(plain, X_small, y_small, epochs=4)
plain_size = sum(p.numel() for p in plain.parameters())
plain_right = (predict(plain, X_val) == y_val).sum().item()
print(f"{plain_size} parameters, {plain_right} right of 1000")


# %% define_cnn
def make_cnn() -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(1, 16, 5, stride=2, bias=False),  # side 12
        nn.BatchNorm2d(16),
        nn.ReLU(inplace=True),
        nn.Conv2d(16, 32, 3, bias=False),  # 10
        nn.MaxPool2d(2),  # 5
        nn.BatchNorm2d(32),
        nn.ReLU(inplace=True),
        nn.Conv2d(32, 64, 3, bias=False),  # 3
        nn.BatchNorm2d(64),
        nn.ReLU(inplace=True),
        nn.Flatten(),
        nn.Linear(64 * 3 * 3, 128),
        nn.BatchNorm1d(128),
        nn.ReLU(inplace=True),
        nn.Linear(128, 10),
    )


# %% define_distort
line = torch.linspace(-1, 1, 28)
pixel_places = torch.tensor([[x, y, 1] for y in line for x in line]).T


def distort(X: torch.Tensor) -> torch.Tensor:
    unchanged = torch.tensor([[1.0, 0, 0], [0, 1, 0]])
    moves = unchanged + 0.07 * torch.randn(len(X), 2, 3)
    sources = moves.to(X.device) @ pixel_places.to(X.device)
    grid = sources.transpose(1, 2).reshape(len(X), 28, 28, 2)
    return F.grid_sample(X, grid, align_corners=True)


copies = distort(X_train[[0] * 5] / 255)

# %% distorted (drawing)
plot_images(torch.cat([digit, copies]))
plt.show()


# %% dense
def make_dense() -> nn.Sequential:
    return nn.Sequential(
        nn.Flatten(),
        nn.Linear(784, 200),
        nn.BatchNorm1d(200),
        nn.ReLU(),
        nn.Linear(200, 100),
        nn.BatchNorm1d(100),
        nn.ReLU(),
        nn.Linear(100, 10),
    )


dense_size = sum(p.numel() for p in make_dense().parameters())
cnn_size = sum(p.numel() for p in make_cnn().parameters())
print("dense network:", dense_size, "parameters")
print("CNN:          ", cnn_size, "parameters")

# %% compare
rivals = [
    ("Dense", make_dense(), 10, None),
    ("CNN", make_cnn(), 3, None),
    ("Dense, augmented", make_dense(), 10, distort),
    ("CNN, augmented", make_cnn(), 3, distort),
]
results = {}
for name, rival, epochs, augment in rivals:
    train(rival, X_small, y_small, epochs, augment)
    counts = []
    for pixels in range(4):
        y_pred = predict(rival, torch.roll(X_val, pixels, dims=3))
        counts.append((y_pred == y_val).sum().item())
    results[name] = counts
    print(f"{name:17}{counts}")

# %% compare_plot (drawing)
plot_loss(results, xlabel="Shift (pixels)", ylabel="Right, out of 1,000")
plt.show()

# %% train
torch.manual_seed(0)
model = make_cnn()
train(model, X_train, y_train, epochs=2, augment=distort)

# %% feature_maps
model.eval()
with torch.no_grad():
    learned_maps = model[:3](digit.to(device)).cpu()
learned_filters = model.state_dict()["0.weight"].cpu()

# %% feature_maps_plot (drawing)
for tiles, cmap in (
    (learned_filters[:, 0], "gray"),
    (learned_maps[0], "cividis"),
):
    tiles = tiles - tiles.amin(dim=(1, 2), keepdim=True)
    tiles = tiles / tiles.amax(dim=(1, 2), keepdim=True)
    tiles = F.pad(tiles, (0, 1, 0, 1), value=math.nan)  # gaps between them
    sheet = torch.cat([torch.cat(list(row), dim=1) for row in tiles.split(8)])
    _, ax = plt.subplots(figsize=(5.8, 1.5))
    ax.imshow(sheet[:-1, :-1].numpy(), cmap, interpolation="nearest")
    ax.set_axis_off()
plt.show()

# %% evaluate
y_pred = predict(model, X_test)
n_right, n_test = (y_pred == y_test).sum().item(), len(y_test)
accuracy = n_right / n_test
print(f"Test accuracy: {accuracy:.2%} ({n_right} of {n_test})")

# %% mistakes (drawing)
mistakes = (y_pred != y_test).nonzero().flatten()[:12]
titles = [f"{y_test[i]} as {y_pred[i]}" for i in mistakes]
plot_images(X_test[mistakes], titles)
plt.show()

# %% for_checks
lesson = snapshot(results=results, digit=digit)

# %% side_starter
new_layer = nn.Conv2d(1, 8, 7, stride=3, padding=3)
side = None  # a whole number, by the formula

# %% side_solution
side = (28 + 2 * 3 - 7) // 3 + 1
print("by the formula:", side)
print("by the layer:  ", new_layer(digit).shape)

# %% side_check
check_answer(
    side,
    (lambda: side != 8, "That is the side with no padding at all."),
    (
        lambda: side == new_layer(lesson.digit).shape[-1],
        "Pad both sides, subtract the filter, divide by the stride, add 1.",
    ),
    expected="one number",
    shape=(),
)


# %% bottom_starter
def respond(weights: torch.Tensor, rows: list[float]) -> float:
    """A filter's answer to three rows, each of one brightness."""
    patch = torch.tensor(rows).reshape(3, 1)
    return (torch.as_tensor(weights) * patch).sum().item()


bottom = None  # a tensor of shape (3, 3)

# %% bottom_solution
bottom = torch.tensor([[1.0, 1, 1], [0, 0, 0], [-1, -1, -1]])
print("bright above dark:", respond(bottom, [1, 1, 0]))
print("dark above bright:", respond(bottom, [0, 1, 1]))
print("all bright:       ", respond(bottom, [1, 1, 1]))

# %% bottom_check
check_answer(
    bottom,
    (
        lambda: abs(respond(bottom, [1, 1, 1])) < 0.001,
        "This filter also answers where all nine pixels are bright.",
    ),
    (
        lambda: respond(bottom, [1, 1, 0]) + respond(bottom, [1, 0, 0]) > 0,
        "Bright rows above dark ones must give a positive answer.",
    ),
    expected="a table of 3 by 3 numbers",
    shape=(3, 3),
)

# %% scramble_starter
mixing = torch.randperm(784)


def scramble(X: torch.Tensor) -> torch.Tensor:
    return X.flatten(start_dim=1)[:, mixing].reshape(X.shape)


scrambled = None  # {"Dense": count, "CNN": count}

# %% scramble_solution
scrambled = {}
for name, rival, epochs in ("Dense", make_dense(), 10), ("CNN", make_cnn(), 3):
    train(rival, scramble(X_small), y_small, epochs)
    y_mixed = predict(rival, scramble(X_val))
    scrambled[name] = (y_mixed == y_val).sum().item()
    print(f"{name:6} {results[name][0]} -> {scrambled[name]} right")

# %% scramble_check
check_answer(
    scrambled,
    (
        lambda: max(scrambled["Dense"], scrambled["CNN"]) > 1,
        "Give the number of right answers out of 1,000, not a fraction.",
    ),
    (
        lambda: min(scrambled["Dense"], scrambled["CNN"]) > 600,
        "That is too few. Train on scrambled images, and test on them too.",
    ),
    (
        lambda: scrambled["CNN"] < lesson.results["CNN"][0] - 25,
        "That is too many for the CNN. Were its images scrambled?",
    ),
    (
        lambda: abs(scrambled["Dense"] - lesson.results["Dense"][0]) < 35,
        "Train the dense network as in the contest, for 10 epochs.",
    ),
    expected="a dictionary with the keys Dense and CNN",
)

"""A convolutional network, from a single filter to a trained model."""

# thumbnail: edges
# mypy: disable-error-code=call-overload

# %% setup
import math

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
    use_book_style,
)

torch.set_flush_denormal(True)
use_book_style()
torch.manual_seed(0)
device = choose_device()

# %% data
train_images, y_train, test_images, y_test = load_mnist()
X_train = train_images.unsqueeze(1) / 255
X_test = test_images.unsqueeze(1) / 255

order = torch.randperm(len(X_train))
val, small = order[:1000], order[1000:5000]
X_val, y_val = X_train[val], y_train[val]
X_small, y_small = X_train[small], y_train[small]
print("for trials:    ", len(X_small))
print("for validation:", len(X_val))

# %% shift
digit = X_train[:1]
moved = torch.roll(digit, 3, dims=3)
changed = (moved - digit).abs()
plot_images(
    torch.cat([digit, moved, changed]),
    ["Original", "3 pixels right", "What changed"],
)
plt.show()

# %% tiny
picture = torch.tensor([[0.0, 0, 0, 1, 1]] * 4)
edge = torch.tensor([[-1.0, 0, 1]] * 3)
answer = F.conv2d(picture.reshape(1, 1, 4, 5), edge.reshape(1, 1, 3, 3))
print(f"picture:\n{picture}")
print(f"filter:\n{edge}")
print(f"answer:\n{answer.squeeze()}")

# %% edges
filters = torch.stack([edge, edge.T]).unsqueeze(1)
maps = F.relu(F.conv2d(digit, filters, padding=1))
print("filters:", filters.shape)
print("maps:   ", maps.shape)

plot_images(
    torch.cat([digit[0], maps[0]]),
    ["Original", "Left edges", "Top edges"],
)
plt.show()

# %% pooling
pool = nn.MaxPool2d(2)
once = pool(maps)
twice = pool(once)
plot_images(
    [maps[0, 1], once[0, 1], twice[0, 1]],
    ["28 x 28", "14 x 14", "7 x 7"],
)
plt.show()


# %% define_cnn
def make_cnn() -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(1, 16, 5, stride=2, bias=False),
        nn.BatchNorm2d(16),
        nn.ReLU(),
        nn.Conv2d(16, 32, 3, bias=False),
        nn.MaxPool2d(2),
        nn.BatchNorm2d(32),
        nn.ReLU(),
        nn.Conv2d(32, 64, 3, bias=False),
        nn.BatchNorm2d(64),
        nn.ReLU(),
        nn.Flatten(),
        nn.Linear(64 * 3 * 3, 128),
        nn.BatchNorm1d(128),
        nn.ReLU(),
        nn.Linear(128, 10),
    )


# %% shapes
X = X_train[:2]
shapes = []
for layer in make_cnn():
    before, X = X.shape, layer(X)
    if X.shape != before:
        size = sum(p.numel() for p in layer.parameters())
        shapes.append([type(layer).__name__, tuple(X.shape[1:]), size])

show(pd.DataFrame(shapes, columns=["layer", "output", "parameters"]))


# %% dense
def make_dense() -> nn.Sequential:
    return nn.Sequential(
        nn.Flatten(),
        nn.Linear(784, 200),
        nn.ReLU(),
        nn.Linear(200, 100),
        nn.ReLU(),
        nn.Linear(100, 10),
    )


dense_size = sum(p.numel() for p in make_dense().parameters())
cnn_size = sum(p.numel() for p in make_cnn().parameters())
print("dense network:", dense_size, "parameters")
print("CNN:          ", cnn_size, "parameters")


# %% define_distort
def distort(X: torch.Tensor) -> torch.Tensor:
    unchanged = torch.tensor([[1.0, 0, 0], [0, 1, 0]])
    moves = (unchanged + 0.07 * torch.randn(len(X), 2, 3)).to(X.device)
    grid = F.affine_grid(moves, list(X.shape), align_corners=False)
    return F.grid_sample(X, grid, align_corners=False)


# %% distorted
copies = distort(torch.cat([digit] * 11))
plot_images(torch.cat([digit, copies]))
plt.show()


# %% define_training
def train(
    model: nn.Module, X: torch.Tensor, y: torch.Tensor, augment: bool
) -> None:
    model.to(device, memory_format=torch.channels_last)
    loss_fn = nn.CrossEntropyLoss(label_smoothing=0.1)
    optimizer = torch.optim.Adam(model.parameters(), fused=True)
    steps = 2 * math.ceil(len(X) / 128)
    scheduler = OneCycleLR(optimizer, 0.01, total_steps=steps)

    model.train()
    for _ in range(2):
        for batch in torch.randperm(len(X)).split(128):
            X_batch = X[batch].to(device)
            if augment:
                X_batch = distort(X_batch)
            loss = loss_fn(model(X_batch), y[batch].to(device))
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            scheduler.step()


# %% define_predict
def predict(model: nn.Module, X: torch.Tensor) -> torch.Tensor:
    model.eval()
    with torch.no_grad():
        logits = [model(part.to(device)) for part in X.split(250)]
    return torch.cat(logits).argmax(dim=1).cpu()


# %% compare
rivals = [
    ("Dense", make_dense(), False),
    ("CNN", make_cnn(), False),
    ("CNN, augmented", make_cnn(), True),
]
results = {}
for name, rival, augment in rivals:
    train(rival, X_small, y_small, augment)
    counts = []
    for pixels in range(4):
        y_pred = predict(rival, torch.roll(X_val, pixels, dims=3))
        counts.append((y_pred == y_val).sum().item())
    results[name] = counts
    print(f"{name:15}{counts[0] / 1000:.2%} ({counts[0]} of 1000)")

plot_loss(results, xlabel="Shift (pixels)", ylabel="Right, out of 1,000")
plt.show()

# %% train
torch.manual_seed(0)
model = make_cnn()
train(model, X_train, y_train, augment=True)

# %% feature_maps
model.eval()
with torch.no_grad():
    learned_maps = model[:3](digit.to(device)).cpu()
learned_filters = model.state_dict()["0.weight"].cpu()

plot_images(learned_filters, columns=8)
plot_images(learned_maps[0], columns=8, cmap="cividis")
plt.show()

# %% evaluate
y_pred = predict(model, X_test)
mistakes = (y_pred != y_test).nonzero().flatten()[:12]
titles = [f"{y_test[i]} as {y_pred[i]}" for i in mistakes]
plot_images(X_test[mistakes], titles)
plt.show()

n_right, n_test = (y_pred == y_test).sum().item(), len(y_test)
accuracy = n_right / n_test
print(f"Test accuracy: {accuracy:.2%} ({n_right} of {n_test})")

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
    (
        lambda: side == new_layer(digit).shape[-1],
        "Pad both sides, subtract the filter, divide by the stride, add 1.",
    ),
)

# %% scramble_starter
mixing = torch.randperm(784)


def scramble(X: torch.Tensor) -> torch.Tensor:
    return X.flatten(start_dim=1)[:, mixing].reshape(X.shape)


scrambled = None  # {"Dense": count, "CNN": count}

# %% scramble_solution
scrambled = {}
for name, rival in {"Dense": make_dense(), "CNN": make_cnn()}.items():
    train(rival, scramble(X_small), y_small, augment=False)
    y_mixed = predict(rival, scramble(X_val))
    scrambled[name] = (y_mixed == y_val).sum().item()
    print(f"{name:6} {results[name][0]} -> {scrambled[name]} right")

# %% scramble_check
check_answer(
    scrambled,
    (
        lambda: min(scrambled["Dense"], scrambled["CNN"]) > 600,
        "Count the right answers, and scramble the validation images too.",
    ),
    (
        lambda: scrambled["CNN"] < results["CNN"][0] - 15,
        "Train a new CNN, on the scrambled images.",
    ),
)

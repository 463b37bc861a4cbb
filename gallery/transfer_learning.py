"""Transfer learning: a pretrained network learns from three examples."""

# thumbnail: predict

# %% setup
import copy

import matplotlib.pyplot as plt
import pandas as pd
import torch
import torch.nn.functional as F
from skimage import data
from timm.data import ImageNetInfo
from torch import nn
from torch.optim.lr_scheduler import OneCycleLR
from torchvision.transforms import v2

from edubook import (
    check_answer,
    choose_device,
    load_pretrained,
    plot_images,
    show,
    snapshot,
    use_book_style,
)

use_book_style()
torch.manual_seed(0)
device = choose_device()

# %% photos
prepare = v2.Compose(
    [
        v2.ToImage(),
        v2.Resize(224),
        v2.CenterCrop(224),
        v2.ToDtype(torch.float32, scale=True),
    ]
)
originals = [data.chelsea(), data.coffee(), data.rocket(), data.astronaut()]
photos = torch.stack([prepare(photo) for photo in originals])
print("the cat, as it came:", originals[0].shape)
print("all four, prepared: ", photos.shape)

# %% channels (drawing)
fig, axes = plt.subplots(1, 4, figsize=(5.8, 1.8))
axes[0].imshow(photos[1].permute(1, 2, 0).numpy())
for ax, channel in zip(axes[1:], photos[1].numpy(), strict=True):
    ax.imshow(channel, "gray", vmin=0, vmax=1)
for ax, title in zip(axes, ["Photo", "Red", "Green", "Blue"], strict=True):
    ax.set_title(title)
    ax.set_axis_off()
plt.show()

# %% load
resnet = load_pretrained("resnet18.a1_in1k").to(device)
resnet.requires_grad_(False)
normalize = v2.Normalize([0.485, 0.456, 0.406], [0.229, 0.224, 0.225])

size = sum(p.numel() for p in resnet.parameters())
print("parameters: ", size)
print("first layer:", resnet.conv1.weight.shape)
print("last layer: ", resnet.fc)

# %% predict
X_photos = normalize(photos).to(device)
confidence, labels = resnet(X_photos).softmax(dim=1).cpu().max(dim=1)

describe = ImageNetInfo().index_to_description
answers = [describe(label).split(",")[0] for label in labels.tolist()]
titles = [f"{answers[i]}\n{confidence[i]:.0%}" for i in range(4)]
plot_images(photos, titles, columns=4)
plt.show()

# %% filters (drawing)
filters = resnet.conv1.weight.cpu()
filters = filters / filters.abs().amax(dim=(1, 2, 3), keepdim=True) / 2 + 0.5
tiles = F.pad(filters, (1, 1, 1, 1), value=1).reshape(8, 8, 3, 9, 9)
fig, ax = plt.subplots(figsize=(4, 4))
ax.imshow(tiles.permute(0, 3, 1, 4, 2).reshape(72, 72, 3).numpy())
ax.set_axis_off()
plt.show()

# %% where
maps = resnet.forward_features(X_photos)
print("feature maps:", maps.shape)

votes = resnet.fc(maps.permute(0, 2, 3, 1)).cpu()  # 4 x 7 x 7 x 1000
heat = torch.stack([votes[i, :, :, labels[i]] for i in range(4)])

# %% where_figure (drawing)
glow = F.interpolate(heat[:, None], 224, mode="bilinear")[:, 0]
fig, axes = plt.subplots(2, 2, figsize=(4.4, 4.8))
for i, ax in enumerate(axes.flat):
    ax.imshow(photos[i].mean(dim=0).numpy() ** 0.6, "gray")
    ax.imshow(glow[i].numpy(), "inferno", alpha=0.5)
    ax.set_title(answers[i])
    ax.set_axis_off()
plt.show()

# %% patches
surfaces = {
    "brick": data.brick(),
    "grass": data.grass(),
    "gravel": data.gravel(),
    "cat": data.chelsea(),
    "moon": data.moon(),
    "tissue": data.immunohistochemistry(),
}
to_gray = v2.Compose([v2.ToImage(), v2.Grayscale(num_output_channels=3)])
strips = [(to_gray(s) / 255).chunk(3, dim=1) for s in surfaces.values()]
cut = v2.Compose([v2.RandomCrop(64), v2.ColorJitter(brightness=0.25)])


def make_set(strip: int, each: int) -> tuple[torch.Tensor, torch.Tensor]:
    y = torch.arange(6).repeat(each)
    X = torch.stack([cut(strips[label][strip]) for label in y])
    return X, y


training_sets = [make_set(strip=0, each=3) for _ in range(3)]
X_val, y_val = make_set(strip=1, each=25)
X_test, y_test = make_set(strip=2, each=25)

plot_images(training_sets[0][0], list(surfaces) * 3)
plt.show()


# %% define_training
def distort(X: torch.Tensor) -> torch.Tensor:
    moves = torch.eye(2, 3) + 0.2 * torch.randn(len(X), 2, 3)
    grid = F.affine_grid(moves, list(X.shape), align_corners=False)
    X = F.grid_sample(X, grid, padding_mode="reflection", align_corners=False)
    return X * (0.7 + 0.6 * torch.rand(len(X), 1, 1, 1))


def train(
    model: nn.Module, X: torch.Tensor, y: torch.Tensor, steps: int, lr: float
) -> None:
    loss_fn = nn.CrossEntropyLoss()
    optimizer = torch.optim.Adam(model.parameters())
    scheduler = OneCycleLR(optimizer, lr, total_steps=steps)
    for _ in range(steps):
        # Pictures are distorted anew at each step. Features go in as they are.
        X_step = normalize(distort(X)) if X.ndim == 4 else X
        loss = loss_fn(model(X_step.to(device)), y.to(device))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        scheduler.step()
    model.eval()


def accuracy(model: nn.Module, X: torch.Tensor, y: torch.Tensor) -> float:
    with torch.no_grad():
        y_pred = model(X.to(device)).argmax(dim=1).cpu()
    return (y_pred == y).float().mean().item()


# %% scratch
def block(inputs: int, outputs: int) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, 3, stride=2, padding=1)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


scratch_scores = []
for X_train, y_train in training_sets:
    small = nn.Sequential(
        block(3, 16),  # 16 x 32 x 32
        block(16, 32),  # 32 x 16 x 16
        block(32, 64),  # 64 x 8 x 8
        nn.AvgPool2d(8),
        nn.Flatten(),
        nn.Linear(64, 6),
    ).to(device)
    train(small, X_train, y_train, steps=150, lr=0.01)
    scratch_scores.append(accuracy(small, normalize(X_val), y_val))
    print(f"validation: {scratch_scores[-1]:.0%}")

# %% freeze
backbone = load_pretrained("resnet18.a1_in1k", num_classes=0).to(device)
backbone.requires_grad_(False)
backbone.eval()

val_features = backbone(normalize(X_val).to(device)).cpu()
print("features:", val_features.shape)

# %% new_head
frozen_scores = []
for X_train, y_train in training_sets:
    features = backbone(normalize(X_train).to(device)).cpu()
    head = nn.Linear(512, 6).to(device)
    train(head, features, y_train, steps=100, lr=0.01)
    frozen_scores.append(accuracy(head, val_features, y_val))

scores = pd.DataFrame({"scratch": scratch_scores, "frozen": frozen_scores})
scratch_mean, frozen_mean = scores.mean()
show(scores.rename_axis("training set").round(2))

# %% fine_tune
frozen = nn.Sequential(backbone, head)
tuned = copy.deepcopy(frozen)
tuned[0].layer4.requires_grad_(True)
train(tuned, X_train, y_train, steps=10, lr=0.0003)

before = frozen_scores[-1]
after = accuracy(tuned, normalize(X_val), y_val)
print(f"frozen: {before:.1%}, fine-tuned: {after:.1%}")

# %% test
test_accuracy = accuracy(frozen, normalize(X_test), y_test)
print(f"test: {test_accuracy:.1%} of {len(y_test)} patches")

# %% for_checks
turned = torch.cat([X_photos[:1].flip(2), X_photos[:1].flip(2, 3)])
lesson = snapshot(
    turned=resnet(turned).softmax(dim=1).cpu()[:, labels[0]],
    features=features,
    y_train=y_train,
)

# %% upside_down_starter
upside_down = None  # a probability

# %% upside_down_solution
flipped = X_photos[:1].flip(2)
upside_down = resnet(flipped).softmax(dim=1).cpu()[0, labels[0]].item()
print(f"upright: {confidence[0]:.1%}, upside down: {upside_down:.1%}")

# %% upside_down_check
check_answer(
    upside_down,
    (
        lambda: 0 <= float(upside_down) <= 1,
        "A probability lies between 0 and 1. Use softmax on the scores.",
    ),
    (
        lambda: (lesson.turned - float(upside_down)).abs().min() < 0.006,
        "Reverse the rows of the normalized cat, and keep the same class.",
    ),
    expected="one number",
    shape=(),
)

# %% centers_starter
centers = None  # a row of 512 numbers for each class

# %% centers_solution
centers = torch.stack([features[y_train == k].mean(0) for k in range(6)])

nearest = torch.cdist(val_features, centers).argmin(dim=1)
center_accuracy = (nearest == y_val).float().mean().item()
print(f"validation: {center_accuracy:.1%}")

# %% centers_check
check_answer(
    centers,
    (
        lambda: all(
            torch.allclose(
                torch.as_tensor(centers[k]).float().cpu(),
                lesson.features[lesson.y_train == k].mean(dim=0),
                atol=0.01,
            )
            for k in range(6)
        ),
        "Row k should be the mean of the training features whose label is k.",
    ),
    expected="a table of 6 rows and 512 columns",
    shape=(6, 512),
)

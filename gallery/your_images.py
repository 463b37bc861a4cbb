"""Transfer learning: Hebrew letters from ten examples, then your photos."""

# thumbnail: data

# %% setup
import copy
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
import torch
import torch.nn.functional as F
from PIL import Image, ImageDraw, ImageFont
from sklearn.model_selection import train_test_split
from torch import nn
from torch.utils.data import DataLoader
from torchvision import models
from torchvision.transforms import v2

from edubook import (
    check_answer,
    choose_device,
    open_image_folder,
    output_folder,
    plot_images,
    show,
    use_book_style,
)

use_book_style()
torch.manual_seed(0)
device = choose_device()

# %% draw
import matplotlib

font_folder = Path(matplotlib.get_data_path(), "fonts", "ttf")
fonts = [
    ImageFont.truetype(font_folder / f"DejaVuSans{style}.ttf", 20)
    for style in ["", "-Bold", "-Oblique", "-BoldOblique"]
]


def draw(letter: str, font: ImageFont.FreeTypeFont) -> torch.Tensor:
    image = Image.new("L", (24, 24))
    ImageDraw.Draw(image).text((12, 11), letter, 255, font, anchor="mm")
    return v2.functional.to_image(image) / 255


hebrew = "אבגדהוזחטיכלמנסעפצקרשת"
plot_images([draw(c, fonts[0]) for c in hebrew], range(22), columns=8)
plt.show()


# %% distort
def distort(X: torch.Tensor) -> torch.Tensor:
    n = len(X)
    # Stretch, slant and shift each image.
    limits = torch.tensor([0.25, 0.3, 0.3])
    moves = torch.eye(2, 3) + limits * (2 * torch.rand(n, 2, 3) - 1)
    grid = F.affine_grid(moves, [n, 1, 24, 24], align_corners=False)
    # Bend its strokes.
    bends = F.interpolate(torch.randn(n, 2, 4, 4), 24, mode="bilinear")
    grid += 0.07 * bends.permute(0, 2, 3, 1)
    X = F.grid_sample(X, grid, align_corners=False)
    # Fade the ink and add grain.
    ink = 0.5 + 0.35 * torch.rand(n, 1, 1, 1)
    return ink * X + 0.15 * torch.rand(X.shape)


def make_set(letters: str, each: int) -> tuple[torch.Tensor, torch.Tensor]:
    clean = [torch.stack([draw(c, f) for f in fonts]) for c in letters]
    y = torch.arange(len(letters)).repeat(each)
    style = torch.randint(len(fonts), y.shape)
    X = distort(torch.stack(clean)[y, style])
    return X.to(device), y.to(device)


# %% data
X_train, y_train = make_set(hebrew, each=10)
X_val, y_val = make_set(hebrew, each=20)
X_test, y_test = make_set(hebrew, each=20)
print("training set:", X_train.shape)

rows = [X_train[y_train == label] for label in range(4)]
plot_images(torch.cat(rows), columns=10)
plt.show()


# %% network
def make_backbone() -> nn.Module:
    backbone = nn.Sequential(
        nn.Conv2d(1, 16, 5, stride=2, padding=2),  # 16 x 12 x 12
        nn.BatchNorm2d(16),
        nn.ReLU(),
        nn.Conv2d(16, 32, 3, padding=1),
        nn.MaxPool2d(2),  # 32 x 6 x 6
        nn.BatchNorm2d(32),
        nn.ReLU(),
        nn.Conv2d(32, 96, 3, padding=1),
        nn.MaxPool2d(6),  # 96 x 1 x 1
        nn.BatchNorm2d(96),
        nn.ReLU(),
        nn.Flatten(),  # 96 features
    ).to(device)
    return backbone.to(memory_format=torch.channels_last)


# %% loop
def train(
    model: nn.Module, X: torch.Tensor, y: torch.Tensor, epochs: int, lr: float
) -> None:
    loss_fn = nn.CrossEntropyLoss()
    optimizer = torch.optim.Adam(model.parameters(), lr=lr)
    model.train()
    for _ in range(epochs):
        for batch in torch.randperm(len(X)).split(64):
            loss = loss_fn(model(X[batch]), y[batch])
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
    model.eval()


def score(
    name: str, model: nn.Module, X: torch.Tensor, y: torch.Tensor
) -> float:
    with torch.no_grad():
        right = int((model(X).argmax(dim=1) == y).sum())
    print(f"{name}: {right} of {len(y)}, {right / len(y):.2%}")
    return right / len(y)


# %% scratch
scratch = nn.Sequential(make_backbone(), nn.Linear(96, 22)).to(device)
train(scratch, X_train, y_train, epochs=15, lr=0.005)

memorized = score("training", scratch, X_train, y_train)
scratch_accuracy = score("validation", scratch, X_val, y_val)

# %% pretrain
others = "ABCDEFGHJKLMNPQRSTUVWXYZabdehk23456789"
X_other, y_other = make_set(others, each=220)
print("other images:", len(X_other))
plot_images(X_other[:20], columns=10)
plt.show()

backbone = make_backbone()
old_head = nn.Linear(96, len(others)).to(device)
pretrained = nn.Sequential(backbone, old_head)
train(pretrained, X_other, y_other, epochs=1, lr=0.005)

# %% freeze
backbone.requires_grad_(False)
backbone.eval()
features = backbone(X_train)
print("features:", features.shape)

head = nn.Linear(96, 22).to(device)
train(head, features, y_train, epochs=40, lr=0.02)

frozen = nn.Sequential(backbone, head)
frozen_accuracy = score("validation", frozen, X_val, y_val)

# %% fine_tune
tuned = copy.deepcopy(frozen)
tuned.requires_grad_(True)
train(tuned, X_train, y_train, epochs=5, lr=0.0005)
tuned_accuracy = score("validation", tuned, X_val, y_val)

fig, ax = plt.subplots(figsize=(5.2, 2.2))
ax.barh(
    ["Fine-tuned", "Frozen", "From scratch"],
    [tuned_accuracy, frozen_accuracy, scratch_accuracy],
)
ax.set(xlabel="Validation accuracy", xlim=(0, 1))
plt.show()

# %% test
model = tuned if tuned_accuracy > frozen_accuracy else frozen
test_accuracy = score("test", model, X_test, y_test)

with torch.no_grad():
    y_pred = model(X_test).argmax(dim=1)
wrong = y_pred != y_test
answers = [draw(hebrew[k], fonts[0]) for k in y_pred[wrong][:8].tolist()]
plot_images([*X_test[wrong][:8], *answers], columns=len(answers))
plt.show()

# %% sample
sample = output_folder("your_images") / "letters"
for label, letter in enumerate(hebrew[:3]):
    (sample / letter).mkdir(parents=True, exist_ok=True)
    for i, pixels in enumerate(X_train[y_train == label][:8]):
        picture = v2.functional.to_pil_image(1 - pixels.cpu())
        picture.save(sample / letter / f"{i}.png")

# %% choose
photo_folder = sample  # <-- YOUR FOLDER, such as "photos"

weights = None  # "DEFAULT" downloads the pretrained weights

# %% folder
transform = v2.Compose(
    [
        v2.Resize(224),
        v2.CenterCrop(224),
        v2.ToImage(),
        v2.ToDtype(torch.float32, scale=True),
        v2.Normalize([0.485, 0.456, 0.406], [0.229, 0.224, 0.225]),
    ]
)
photos = open_image_folder(photo_folder, transform)
labels = torch.tensor(photos.targets)
n_classes = len(photos.classes)

show(pd.DataFrame({"class": photos.classes, "photos": labels.bincount()}))
print("one photo:", photos[0][0].shape)

# %% mobilenet
mobilenet = models.mobilenet_v3_small(weights=weights)
mobilenet.classifier = nn.Identity()  # remove the old head
mobilenet.requires_grad_(False).eval().to(device)

photo_loader = DataLoader(photos, batch_size=16)
photo_features = torch.cat(
    [mobilenet(X_batch.to(device)) for X_batch, _ in photo_loader]
)
print("features:", photo_features.shape)

# %% photo_head
for_training, for_test = train_test_split(
    list(range(len(photos))),
    test_size=max(n_classes, len(photos) // 4),
    stratify=photos.targets,
    random_state=0,
)
X, y = photo_features, labels.to(device)
photo_head = nn.Linear(576, n_classes).to(device)
train(photo_head, X[for_training], y[for_training], epochs=60, lr=0.01)

photo_accuracy = score("test", photo_head, X[for_test], y[for_test])
if weights is None:
    print('Not pretrained! Set weights = "DEFAULT".')

# %% save
photo_model = nn.Sequential(mobilenet, photo_head)
torch.save(
    {"state": photo_model.state_dict(), "classes": photos.classes},
    output_folder("your_images") / "photo_model.pt",
)

# %% tilt_starter
tilted = None  # a v2.Compose

# %% tilt_solution
tilted = v2.Compose([transform, v2.RandomAffine(degrees=15)])

tilted_photos = open_image_folder(photo_folder, tilted)
views = torch.stack([tilted_photos[0][0] for _ in range(4)])
plot_images(views[:, 0], columns=4)  # the red channel
plt.show()

# %% tilt_check
white = Image.new("RGB", (64, 48), "white")
check_answer(
    tilted,
    (
        lambda: tilted(white).shape == (3, 224, 224),
        "Keep the steps of transform, too.",
    ),
    (
        lambda: any((tilted(white) != tilted(white)).any() for _ in range(9)),
        "A photo should come out differently each time.",
    ),
)

# %% control_starter
control = None  # nn.Sequential(a backbone, a head)

# %% control_solution
untrained = make_backbone().requires_grad_(False).eval()
control_head = nn.Sequential(nn.BatchNorm1d(96), nn.Linear(96, 22))
control_head.to(device)
train(control_head, untrained(X_train), y_train, epochs=40, lr=0.02)

control = nn.Sequential(untrained, control_head)
control_accuracy = score("validation", control, X_val, y_val)

# %% control_check
check_answer(
    control,
    (
        lambda: control(X_val[:2]).shape == (2, 22),
        "The head needs one output for each letter.",
    ),
    (
        lambda: control.get_buffer("0.1.num_batches_tracked") == 0,
        "Use a new backbone, in evaluation mode, and do not train it.",
    ),
    (
        lambda: (control(X_train).argmax(dim=1) == y_train).sum() > 20,
        "Train the head on the new backbone's features.",
    ),
)

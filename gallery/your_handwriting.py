"""Why a model fails on a photo of a digit, and how to prepare one."""

# thumbnail: steps

# %% setup
import math
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import torch
import torch.nn.functional as F
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from torch import nn
from torch.optim.lr_scheduler import OneCycleLR

from edubook import (
    check_answer,
    choose_device,
    digit_steps,
    load_mnist,
    output_folder,
    plot_images,
    read_digit,
    use_book_style,
)

torch.set_flush_denormal(True)
use_book_style()
torch.manual_seed(0)
device = choose_device()
folder = output_folder("your_handwriting")

# %% data
train_images, y_train, test_images, y_test = load_mnist()
examples = [train_images[y_train == digit][0] for digit in range(10)]
plot_images(examples + list(train_images[y_train == 1][1:11]), columns=10)
plt.show()


# %% ones
def draw_one() -> torch.Tensor:
    reach, drop, luck = torch.rand(3).tolist()
    flag = (50 - 25 * reach, 32 + 28 * drop)
    page = Image.new("L", (112, 112))
    pen = ImageDraw.Draw(page)
    pen.line([flag, (62, 18), (58, 92)], 255, 10, joint="curve")
    if luck < 0.4:
        pen.line([(38, 92), (78, 92)], 255, 10)  # a base
    return torch.tensor(np.array(page.resize((28, 28))))


n_ones = len(train_images) // 60
ones = torch.stack([draw_one() for _ in range(n_ones)])
X_train = torch.cat([train_images, ones]).unsqueeze(1) / 255
y_train = torch.cat([y_train, torch.ones(n_ones).long()])
plot_images(ones[:10], columns=10)
plt.show()


# %% define_cnn
def make_cnn() -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(1, 16, 5, stride=2, bias=False),
        nn.BatchNorm2d(16),
        nn.ReLU(),
        nn.Conv2d(16, 32, 3, stride=2, bias=False),
        nn.BatchNorm2d(32),
        nn.ReLU(),
        nn.Flatten(),
        nn.Linear(32 * 5 * 5, 128),
        nn.BatchNorm1d(128),
        nn.ReLU(),
        nn.Linear(128, 10),
    )


def distort(X: torch.Tensor) -> torch.Tensor:
    unchanged = torch.tensor([[1.0, 0, 0], [0, 1, 0]])
    moves = unchanged + 0.08 * torch.randn(len(X), 2, 3)
    grid = F.affine_grid(moves.to(X.device), list(X.shape), False)
    return F.grid_sample(X, grid, align_corners=False)


# %% train
model = make_cnn().to(device)
model.to(memory_format=torch.channels_last)
loss_fn = nn.CrossEntropyLoss(label_smoothing=0.1)
optimizer = torch.optim.Adam(model.parameters(), fused=True)
n_steps = 2 * math.ceil(len(X_train) / 192)
scheduler = OneCycleLR(optimizer, 0.01, total_steps=n_steps)

for _ in range(2):
    for batch in torch.randperm(len(X_train)).split(192):
        X_batch = distort(X_train[batch].to(device))
        loss = loss_fn(model(X_batch), y_train[batch].to(device))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        scheduler.step()


# %% evaluate
def predict(X: torch.Tensor) -> torch.Tensor:
    model.eval()
    with torch.no_grad():
        logits = [model(part.to(device)) for part in X.split(250)]
    return torch.cat(logits).argmax(dim=1).cpu()


X_test = test_images.unsqueeze(1) / 255
n_right, n_test = (predict(X_test) == y_test).sum().item(), len(y_test)
accuracy = n_right / n_test
print(f"Test accuracy: {accuracy:.2%} ({n_right} of {n_test})")


# %% define_photo
def photograph(image: torch.Tensor) -> Image.Image:
    page = Image.new("RGB", (480, 400), "ivory")
    for y in range(30, 400, 55):
        ImageDraw.Draw(page).line([0, y, 480, y + 15], "lightblue", 3)

    ink = Image.fromarray(image.numpy()).resize((112, 112))
    ink = ink.filter(ImageFilter.MinFilter(3))  # a thinner pen
    left, top = torch.randint(0, 160, (2,)).tolist()
    page.paste("navy", (left, top), ink.resize((240, 240)))
    page.paste("dimgray", (430, 50, 439, 59))  # a speck

    shadow = Image.linear_gradient("L").resize(page.size)
    page.paste("black", mask=shadow.point(lambda value: value // 2))
    return page.filter(ImageFilter.GaussianBlur(1))


# %% photos
digits = torch.arange(10)
paths = [folder / f"photo_{digit}.jpg" for digit in range(10)]
photos = [photograph(test_images[y_test == d][0]) for d in digits]
for photo, path in zip(photos, paths):
    photo.save(path)

plot_images([np.array(photo) for photo in photos], columns=5)
plt.show()


# %% naive
def invert_and_resize(path: Path) -> torch.Tensor:
    grey = Image.open(path).convert("L")
    small = ImageOps.invert(grey).resize((28, 28))
    return torch.tensor(np.array(small)).unsqueeze(0) / 255


X_naive = torch.stack([invert_and_resize(path) for path in paths])
y_pred = predict(X_naive)
n_right = (y_pred == digits).sum().item()
print(f"{n_right} of 10 ({n_right / 10:.2%})")
plot_images(X_naive, y_pred.tolist(), columns=5, wrong=y_pred != digits)
plt.show()

# %% typical
mnist_median = X_train[:1000].median().item()
photo_median = X_naive.median().item()
print(f"median pixel in MNIST:  {mnist_median:.2f}")
print(f"median pixel in photos: {photo_median:.2f}")

# %% steps
steps = digit_steps(paths[4])
names = list(steps)
plot_images([steps[n] for n in names[:3]], names[:3])
plt.show()

# %% last_steps
plot_images([steps[n] for n in names[3:]], names[3:])
plt.show()

# %% prepared
X_prepared = torch.stack([read_digit(path) for path in paths])
y_pred = predict(X_prepared)
n_right = (y_pred == digits).sum().item()
print(f"{n_right} of 10 ({n_right / 10:.2%})")
plot_images(X_prepared, y_pred.tolist(), columns=5, wrong=y_pred != digits)
plt.show()

# %% yours
my_file = folder / "photo_7.jpg"  # <-- YOUR FILE HERE

my_digit = read_digit(my_file)
with torch.no_grad():
    logits = model(my_digit.unsqueeze(0).to(device))
probabilities = torch.softmax(logits, dim=1)[0].cpu()
answer = probabilities.argmax().item()
confidence = probabilities.max().item()
print(f"I read {answer}, with probability {confidence:.2f}")

fig, (left, right) = plt.subplots(1, 2, figsize=(5.8, 2.6))
left.imshow(my_digit[0].numpy(), cmap="gray")
left.set_axis_off()
right.bar(range(10), probabilities.numpy())
right.set(xlabel="Digit", ylabel="Probability", xticks=range(10))
plt.show()

# %% export
weights = model.state_dict()
arrays = {name: weights[name].cpu().numpy() for name in weights}
np.savez(folder / "weights.npz", **arrays)

# %% balance_starter
image = X_prepared[7, 0]  # of shape (28, 28)
middle = None  # the column of its center of mass

# %% balance_solution
ink = image.sum(dim=0)  # in each column
middle = ((torch.arange(28) * ink).sum() / ink.sum()).item()
print(f"column {middle:.2f}")

# %% balance_check
check_answer(
    middle,
    (
        lambda: 0 <= middle <= 27,
        "Divide by the total ink, not by the number of columns.",
    ),
    (
        lambda: abs((image * (torch.arange(28) - middle)).mean()) < 0.001,
        "Weigh each column's number by its ink. Which dim gives columns?",
    ),
)

# %% recenter_starter
X_moved = torch.roll(X_test[:500], (4, -4), dims=(2, 3))
y_moved = y_test[:500]
X_centered = None  # X_moved, each image centered by its mass


# %% recenter_solution
def center(image: torch.Tensor) -> torch.Tensor:
    places = torch.arange(28)
    row = (places * image[0].sum(dim=1)).sum() / image.sum()
    column = (places * image[0].sum(dim=0)).sum() / image.sum()
    moves = (14 - round(row.item()), 14 - round(column.item()))
    return torch.roll(image, moves, dims=(1, 2))


X_centered = torch.stack([center(image) for image in X_moved])
before = (predict(X_moved) == y_moved).sum().item()
after = (predict(X_centered) == y_moved).sum().item()
print(f"moved:    {before} of 500 ({before / 500:.2%})")
print(f"centered: {after} of 500 ({after / 500:.2%})")

# %% recenter_check
check_answer(
    X_centered,
    (
        lambda: X_centered.shape == X_moved.shape,
        "Keep the shape (500, 1, 28, 28).",
    ),
    (
        lambda: (predict(X_centered) == y_moved).float().mean() > 0.85,
        "Move both rows and columns, by 14 minus the center of mass.",
    ),
)

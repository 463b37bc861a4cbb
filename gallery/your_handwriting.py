"""Why a model fails on a photo of a digit, and how to prepare one."""

# thumbnail: steps_plot

# %% setup
from collections.abc import Callable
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
    draw_shape,
    load_mnist,
    output_folder,
    plot_images,
    read_digit,
    snapshot,
    use_book_style,
)

torch.set_flush_denormal(True)
use_book_style()
torch.manual_seed(0)
device = choose_device()
folder = output_folder("your_handwriting")

# %% your_file
my_file = None  # <-- YOUR FILE HERE

# %% data
train_images, train_labels, test_images, y_test = load_mnist()


# %% data_plot (drawing)
def plot_sheet(columns: list[torch.Tensor]) -> None:
    sheet = torch.cat([column.reshape(-1, 28) for column in columns], dim=1)
    _, ax = plt.subplots(figsize=(5.8, 5.8 * len(sheet) / sheet.shape[1]))
    ax.imshow(sheet.numpy(), cmap="gray")
    ax.set_axis_off()
    plt.show()


plot_sheet([train_images[train_labels == d][:4] for d in range(10)])

# %% styles
styles = {
    0: "50~24~59~84~50, 60~22~27~59~86~71~41",
    1: "23-60-69, 32-50-59 29-89, 25-60-59, 32-50-59",
    2: "33~21~50~72~29 29-89, 21~50~73~48~29~27~89, 31~50~62~39 39-79",
    3: "21~50~72~44 44~77~59~28, 20-70-44 44~76~59~28, "
    "30~60~61~24 24~66~78~29",
    4: "69-60-16-96, 69-60-24-84, 69-60-34-94, 30-25-85 70-69, "
    "50-27-87 65-69, 40-28-88 66-69, 20-24-74 70-79",
    5: "80-30-24 24~54~77~59~28, 90-30-33 33~64~77~49~18",
    6: "70~34~38~69~76~55~27, 60~35~38~59~68~57~38",
    7: "20-80-49 35-85, 22-20-80-59, 10-70-69 45-95",
    8: "50~32~77~59~27~72~50, 50~41~53~61~50 53~26~59~86~53, "
    "50~22~55~82~50 55~47~59~67~55",
    9: "72~50~22~44~72 71~76~59~28, 71~50~31~53~71 71~76~59~17, "
    "61~50~31~42~61 61~76~49~17, 61~50~31~42~61 60-69, "
    "70~31~24~54~70 70~77~59~37, 72~50~22~45~73 71~75~49",
}
drawn, drawn_labels = [], []
for digit, text in styles.items():
    shapes = text.split(", ")
    count = 1200 // len(shapes)
    for shape in shapes:
        drawn.append(draw_shape(shape, count))
        drawn_labels.append(torch.full((count,), digit))

# %% styles_plot (drawing)
pool, pool_labels = torch.cat(drawn), torch.cat(drawn_labels)
plot_sheet([pool[pool_labels == d][::172] for d in styles])

# %% scribbles
marks = (
    "55-55, 45-55, 05-95, 35-55, 04-96, 06-94, 00-99 90-09, 05-95 50-59, "
    "07-22-47-62-87, 02-17-32-47-62-77-92, 04-16-24-36-44-56-64-76-84-96, "
    "09-10-29-30-49-50-69-70-89, 20-71-23-74-26-77-29, 70-22-74-26-78-29, "
    "80-11-82-13-84-15-86-17-88, 40-61-43-64-46-67-49, 60-42-64-46-68, "
    "10-19 60~44~69~84~60, 30-39 60-69"
)
scribbles = [draw_shape(shape, 100) for shape in marks.split(", ")]
for points in torch.randint(100, (100, 9)).tolist():
    tangle = "-".join(f"{point:02}" for point in points)
    scribbles.append(draw_shape(tangle, 5))

# %% scribbles_plot (drawing)
plot_sheet([copies[:2] for copies in scribbles[:20:2]])

# %% targets
images = torch.cat([train_images, *drawn, *drawn, *scribbles, *scribbles])
labels = torch.cat([train_labels, *drawn_labels, *drawn_labels])
X_train = images.unsqueeze(1)
y_train = torch.full((len(X_train), 10), 0.1)
y_train[: len(labels)] = F.one_hot(labels, 10)
print("first target:", y_train[0].numpy())
print("last target: ", y_train[-1].numpy())


# %% define_cnn
def make_cnn() -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(1, 16, 5, stride=2, bias=False),  # side 12
        nn.BatchNorm2d(16),
        nn.ReLU(inplace=True),
        nn.Conv2d(16, 32, 4, stride=2, bias=False),  # 5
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


line = torch.linspace(-1, 1, 28)
pixel_places = torch.tensor([[x, y, 1] for y in line for x in line]).T


def distort(X: torch.Tensor) -> torch.Tensor:
    unchanged = torch.tensor([[1.0, 0, 0], [0, 1, 0]])
    moves = unchanged + 0.08 * torch.randn(len(X), 2, 3)
    sources = moves.to(X.device) @ pixel_places.to(X.device)
    grid = sources.transpose(1, 2).reshape(len(X), 28, 28, 2)
    return F.grid_sample(X, grid, align_corners=True)


# %% train
model = make_cnn().to(device)
if device.type != "mps":
    model.to(memory_format=torch.channels_last)
loss_fn = nn.CrossEntropyLoss(label_smoothing=0.1)
optimizer = torch.optim.Adam(model.parameters(), fused=True)
batches = torch.randperm(len(X_train)).tensor_split(len(X_train) // 128)
scheduler = OneCycleLR(optimizer, 0.01, total_steps=len(batches))

for batch in batches:
    X_batch = distort(X_train[batch].to(device) / 255)
    loss = loss_fn(model(X_batch), y_train[batch].to(device))
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    scheduler.step()


# %% evaluate
def chances(X: torch.Tensor) -> torch.Tensor:
    model.eval()
    with torch.no_grad():
        logits = [model(part.to(device)) for part in X.split(250)]
    return torch.cat(logits).softmax(dim=1).cpu()


X_test = test_images.unsqueeze(1) / 255
y_pred = chances(X_test).argmax(dim=1)
n_right, n_test = (y_pred == y_test).sum().item(), len(y_test)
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
samples = [folder / f"sample_{digit}.jpg" for digit in range(10)]
if my_file is None:
    photos = [photograph(test_images[y_test == d][0]) for d in range(10)]
    for photo, sample in zip(photos, samples):
        photo.save(sample)
    plot_images([np.array(photo.reduce(2)) for photo in photos], columns=5)
    plt.show()


# %% naive
def invert_and_resize(path: Path) -> torch.Tensor:
    grey = Image.open(path).convert("L")
    small = ImageOps.invert(grey).resize((28, 28))
    return torch.tensor(np.array(small)).unsqueeze(0) / 255


def read_samples(prepare: Callable) -> tuple[int, float]:
    X = torch.stack([prepare(sample) for sample in samples])
    y_pred = chances(X).argmax(dim=1)
    wrong = y_pred != torch.arange(10)
    n_right, median = 10 - int(wrong.sum()), X.median().item()
    print(f"{n_right} of 10 right; median pixel {median:.2f}")
    plot_images(X, y_pred.tolist(), columns=5, wrong=wrong)
    plt.show()
    return n_right, median


if my_file is None:
    n_right, median = read_samples(invert_and_resize)

# %% steps
path = samples[4] if my_file is None else my_file
steps = digit_steps(path)

# %% steps_plot (drawing)
names = list(steps)
plot_images([steps[name] for name in names[:3]], names[:3])
plt.show()

# %% last_steps_plot (drawing)
plot_images([steps[name] for name in names[3:]], names[3:])
plt.show()

# %% prepared
if my_file is None:
    n_right, median = read_samples(read_digit)

# %% yours
my_digit = read_digit(path)
probabilities = chances(my_digit.unsqueeze(0))[0]
answer = probabilities.argmax().item()
confidence = probabilities.max().item()
print(f"I read {answer}, with probability {confidence:.2f}")
if confidence < 0.5:
    print("That is a poor guess: it may not be a digit at all.")

# %% yours_plot (drawing)
fig, (left, right) = plt.subplots(1, 2, figsize=(5.8, 2.6))
left.imshow(my_digit[0].numpy(), cmap="gray")
left.set_axis_off()
right.bar(range(10), probabilities.numpy())
right.set(xlabel="Digit", ylabel="Probability", xticks=range(10), ylim=(0, 1))
plt.show()

# %% export
weights = model.state_dict()
arrays = {name: weights[name].cpu().numpy() for name in weights}
np.savez(folder / "weights.npz", **arrays)

# %% for_checks
lesson = snapshot(model=model, chances=chances, draw_shape=draw_shape)

# %% balance_starter
image = torch.roll(X_test[0, 0], (-2, 4), dims=(0, 1))  # of shape (28, 28)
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
        "A column's number lies between 0 and 27. Divide by the total ink.",
    ),
    (
        lambda: abs((image.T * (torch.arange(28) - float(middle))).sum()) > 9,
        "That is the row of the center of mass. Which dim gives columns?",
    ),
    (
        lambda: abs((image * (torch.arange(28) - float(middle))).sum()) < 6,
        "The picture tips over there. Weigh each column's number by its ink.",
    ),
    expected="one number",
    shape=(),
)

# %% recenter_starter
X_moved = torch.stack(
    [X_test[i].roll((4, i % 2 * 8 - 4), dims=(1, 2)) for i in range(500)]
)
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
before = (chances(X_moved).argmax(dim=1) == y_moved).sum().item()
after = (chances(X_centered).argmax(dim=1) == y_moved).sum().item()
print(f"moved:    {before} of 500 ({before / 500:.2%})")
print(f"centered: {after} of 500 ({after / 500:.2%})")

# %% recenter_check
check_answer(
    X_centered,
    (
        lambda: torch.allclose(
            X_centered.sum((1, 2, 3)).float(), X_moved.sum((1, 2, 3)), rtol=0.3
        ),
        "Each image must keep its ink, and its place in the order.",
    ),
    (
        lambda: all(
            abs((X_centered * places).sum((1, 2, 3))).mean()
            < X_moved.sum() / 500
            for places in (
                torch.arange(-14, 14),
                torch.arange(-14, 14)[:, None],
            )
        ),
        "Move both rows and columns, by 14 minus the center of mass.",
    ),
    expected="a tensor of shape (500, 1, 28, 28)",
    shape=(500, 1, 28, 28),
)

# %% clock_starter
clock_five = None  # a shape, such as "20-80-49"

# %% clock_solution
clock_five = "70-20-24-74-79-29"
fives = draw_shape(clock_five, 100)
n_fives = (chances(fives.unsqueeze(1) / 255).argmax(dim=1) == 5).sum().item()
print(f"{n_fives} of 100 are read as 5")
plot_images(fives[:10], columns=10)
plt.show()

# %% clock_check
check_answer(
    clock_five,
    (lambda: "~" not in clock_five, "A clock has only straight lines."),
    (
        lambda: (
            lesson.chances(lesson.draw_shape(clock_five, 50)[:, None] / 255)
            .mean(dim=0)
            .argmax()
            == 5
        ),
        "The network does not read that as a 5. Draw it with plot_images.",
    ),
    expected="text that describes a shape",
)

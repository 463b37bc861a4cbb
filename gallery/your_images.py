"""A whole project on your own folder of photos."""

# thumbnail: look

# %% setup
import matplotlib.pyplot as plt
import pandas as pd
import torch
from torch import nn
from torchvision.transforms import v2
from tqdm import tqdm

from edubook import (
    check_answer,
    choose_device,
    classify_photo,
    find_twins,
    judge,
    list_photos,
    load_pretrained,
    make_sample_photos,
    output_folder,
    plot_confusion,
    plot_images,
    plot_loss,
    read_photo,
    show,
    snapshot,
    use_book_style,
    write_report,
)

use_book_style()
torch.manual_seed(0)
device = choose_device()
results = output_folder("your_images")

# %% choose
photo_folder = make_sample_photos()  # <-- YOUR FOLDER, such as "photos"

# %% read
photos, notes = list_photos(photo_folder)
classes = sorted(photos["class"].unique())
show("\n".join([f"Photos: {len(photos)}", *notes]))

# %% split
for name in ["test", "validation"]:
    if name not in set(photos["set"]):
        pool = photos[photos["set"] == "training"]
        fifth = pool.groupby("class").sample(frac=0.2, random_state=0)
        photos.loc[fifth.index, "set"] = name

train_rows = photos.index[photos["set"] == "training"].tolist()
val_rows = photos.index[photos["set"] == "validation"].tolist()
test_rows = photos.index[photos["set"] == "test"].tolist()
y = torch.tensor([classes.index(name) for name in photos["class"]])

counts = pd.crosstab(photos["class"], photos["set"])
counts = counts[["training", "validation", "test"]].reset_index()
show(counts.rename_axis(columns=None))

# %% look
names = [name if len(name) <= 12 else f"{name[:11]}…" for name in classes]
each = max(1, 24 // len(classes))
few = photos.loc[train_rows].groupby("class").head(each).index
fig = plot_images(
    [read_photo(photos["file"][row]) for row in few],
    [names[y[row]] for row in few],
)
fig.savefig(results / "photos.png")
plt.show()

# %% features
backbone = load_pretrained("resnet18.a1_in1k", num_classes=0).to(device)
about = backbone.pretrained_cfg
normalize = v2.Normalize(about["mean"], about["std"])

feature_batches, color_batches = [], []
with torch.no_grad():
    for start in tqdm(range(0, len(photos), 8), "Features"):
        files = photos["file"].iloc[start : start + 8]
        X = torch.stack([read_photo(file) for file in files])
        X = normalize(X).to(device)
        feature_batches.append(backbone(X))
        color_batches.append(X.mean(dim=(2, 3)))

features, colors = torch.cat(feature_batches), torch.cat(color_batches)
print("features:", features.shape)
print("colors:  ", colors.shape)


# %% define_training
def train_head(X: torch.Tensor, decay: float) -> tuple[nn.Module, dict]:
    X_train, y_train = X[train_rows], y[train_rows].to(device)
    X_val, y_val = X[val_rows], y[val_rows].to(device)
    rarity = 1 / y[train_rows].bincount()
    loss_fn = nn.CrossEntropyLoss(weight=rarity.to(device))
    head = nn.Linear(X.shape[1], len(classes)).to(device)
    optimizer = torch.optim.Adam(head.parameters(), 0.02, weight_decay=decay)

    losses = {"Training": [], "Validation": []}
    for _ in range(200):
        loss = loss_fn(head(X_train), y_train)
        losses["Training"].append(loss.item())
        losses["Validation"].append(loss_fn(head(X_val), y_val).item())
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    return head, losses


# %% trials
def val_accuracy(head: nn.Module, X: torch.Tensor) -> float:
    y_pred = head(X[val_rows]).argmax(dim=1).cpu()
    return (y_pred == y[val_rows]).float().mean().item()


most_common = int(y[train_rows].bincount().argmax())
guess_accuracy = (y[val_rows] == most_common).float().mean().item()
color_head, _ = train_head(colors, decay=0)
color_accuracy = val_accuracy(color_head, colors)
print(f"the most common class: {guess_accuracy:.0%}")
print(f"average color alone:   {color_accuracy:.0%}")

heads, curves, rows = {}, {}, {}
for decay in [0.0001, 0.001, 0.01, 0.1]:
    heads[decay], curves[decay] = train_head(features, decay)
    rows[decay] = {
        "loss": curves[decay]["Validation"][-1],
        "accuracy": val_accuracy(heads[decay], features),
    }
trials = pd.DataFrame(rows).T.rename_axis("weight decay")
show(trials.round(3))

# %% best
best_decay = min(rows, key=lambda decay: rows[decay]["loss"])
head = heads[best_decay]
best_accuracy = val_accuracy(head, features)

plot_loss(curves[best_decay], xlabel="Epoch")
plt.savefig(results / "loss.png")
plt.show()

# %% test
with torch.no_grad():
    probabilities = head(features[test_rows]).softmax(dim=1).cpu()
y_test, y_pred = y[test_rows], probabilities.argmax(dim=1)

twins = find_twins(features, y, train_rows, test_rows)
result = judge(
    y_test, y_pred, most_common, classes, scores=probabilities, seen=twins
)
test_accuracy, lowest = result["score"], result["low"]
sizes = f"{len(train_rows)}, {len(val_rows)}, {len(test_rows)}"
lines = [
    f"Photos for training, validation and test: {sizes}",
    *notes,
    f"Test photos with a near copy in training: {twins.sum()}",
    f"Model: {about['architecture']}, frozen; weight decay {best_decay}",
    f"Validation: {best_accuracy:.0%}; color alone: {color_accuracy:.0%}",
    *result["lines"],
]
write_report(results, lines)

# %% confusion
plot_confusion(y_test, y_pred, classes)
plt.savefig(results / "confusion.png")
plt.show()

# %% mistakes
to_truth = probabilities[range(len(y_test)), y_test]
hardest = to_truth.argsort()[:8].tolist()
fig = plot_images(
    [read_photo(photos["file"][test_rows[i]]) for i in hardest],
    [f"{names[y_pred[i]]}\n({names[y_test[i]]})" for i in hardest],
    wrong=(y_pred != y_test)[hardest],
    columns=4,
)
fig.savefig(results / "mistakes.png")
plt.show()

# %% save
model = nn.Sequential(backbone, head)
saved = {
    "backbone": about["architecture"],
    "mean": about["mean"],
    "std": about["std"],
    "classes": classes,
    "state": model.state_dict(),
}
torch.save(saved, results / "model.pt")

# %% predict
new_photo = photos["file"][test_rows[-1]]  # or any file, such as "new.jpg"
answer = classify_photo(results / "model.pt", new_photo)
show(f"photo:  {new_photo}\nanswer: {answer}")

# %% for_checks
lesson = snapshot(
    probabilities=probabilities,
    y_test=y_test,
    features=features[train_rows].cpu(),
    new=features[test_rows[0]].cpu(),
)

# %% sure_starter
sure = None  # True or False for each test photo

# %% sure_solution
sure = probabilities.max(dim=1).values >= 0.8

answered = int(sure.sum())
answered_right = int((y_pred == y_test)[sure].sum())
print(f"answered {answered} of {len(sure)}, and {answered_right} are right")

# %% sure_check
check_answer(
    sure,
    (
        lambda: set(torch.as_tensor(sure).tolist()) <= {False, True},
        "Give True or False for each photo: compare with the threshold.",
    ),
    (
        lambda: (
            torch.as_tensor(sure).tolist()
            == (lesson.probabilities.amax(dim=1) >= 0.8).tolist()
        ),
        "Mark the photos whose largest probability is at least 0.8.",
    ),
    expected="True or False for each test photo",
    shape=(len(lesson.y_test),),
)

# %% nearest_starter
nearest = None  # a position in train_rows

# %% nearest_solution
distances = (features[train_rows] - features[test_rows[0]]).norm(dim=1)
nearest = int(distances.argmin())

pair = photos["file"][[test_rows[0], train_rows[nearest]]]
plot_images([read_photo(file) for file in pair], ["Test", "Nearest"])
plt.show()

# %% nearest_check
check_answer(
    nearest,
    (
        lambda: float(nearest).is_integer(),
        "Give the photo's position, not its distance.",
    ),
    (
        lambda: (
            int(nearest) == (lesson.features - lesson.new).norm(dim=1).argmin()
        ),
        "Find the smallest distance among the training photos alone.",
    ),
    expected="one whole number",
    shape=(),
)

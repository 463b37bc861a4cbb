"""Three species of iris, and the one that no line can separate."""

# thumbnail: flowers

# %% setup
import matplotlib.pyplot as plt
import pandas as pd
import torch
from matplotlib.patches import Ellipse
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import MinMaxScaler
from torch import nn

from edubook import (
    check_answer,
    plot_loss,
    plot_pairs,
    plot_points,
    show,
    snapshot,
    use_book_style,
)

use_book_style()
torch.manual_seed(0)

# %% data
iris = load_iris()
names = iris.target_names.tolist()
parts = [
    "sepal length",
    "sepal width",
    "petal length",
    "petal width",
]
df = pd.DataFrame(iris.data, columns=parts)
df["species"] = iris.target_names[iris.target]
means = df.groupby("species").mean()
show(means.T.round(2))

# %% flowers (drawing)
leaves = [("petal", 1, "C5"), ("sepal", -1, "C3")]
fig, ax = plt.subplots()
for x, name in enumerate(names):
    for leaf, side, color in leaves:
        length = means[f"{leaf} length"][name]
        width = means[f"{leaf} width"][name]
        center = (5 * x, side * length / 2)
        oval = Ellipse(center, width, length, color=color)
        ax.add_patch(oval)
ax.set(xlim=(-3, 13), ylim=(-7, 6), aspect="equal")
ax.set_xticks([0, 5, 10], names)
ax.set_yticks([-5, 0, 5], ["5 cm", "0", "5 cm"])
ax.legend(["Petal", "Sepal"])
plt.show()

# %% pairs
plot_pairs(iris.data, iris.target, parts, names)
plt.show()

# %% prepare
train_cm, test_cm, train_species, test_species = train_test_split(
    iris.data,
    iris.target,
    test_size=0.2,
    random_state=4,
)
scaler = MinMaxScaler().fit(train_cm)
X_train = torch.tensor(scaler.transform(train_cm)).float()
X_test = torch.tensor(scaler.transform(test_cm)).float()
species_train = torch.tensor(train_species).reshape(-1, 1)
species_test = torch.tensor(test_species).reshape(-1, 1)


# %% recipe
def train(
    X: torch.Tensor, y: torch.Tensor, steps: int = 1000
) -> tuple[nn.Sequential, list[float]]:
    n_features = X.shape[1]
    model = nn.Sequential(nn.Linear(n_features, 1), nn.Sigmoid())
    loss_fn = nn.BCELoss()
    optimizer = torch.optim.Adam(model.parameters(), lr=0.1)
    losses = []
    for _ in range(steps):
        loss = loss_fn(model(X), y)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return model, losses


def score(y_pred: torch.Tensor, y: torch.Tensor) -> tuple[int, float]:
    right = int((y_pred == y).sum())
    accuracy = right / len(y)
    print(f"{right} of {len(y)}, {accuracy:.2%}")
    return right, accuracy


# %% virginica
y_train = torch.where(species_train == 2, 1.0, 0.0)
y_test = torch.where(species_test == 2, 1.0, 0.0)
model, virginica_losses = train(X_train, y_train)

for step in [0, 990]:
    print(f"step {step:3d}  loss {virginica_losses[step]:.4f}")

# %% virginica_test
with torch.no_grad():
    probabilities = model(X_test)
y_pred = (probabilities > 0.5).float()
right, accuracy = score(y_pred, y_test)

# %% mistakes
wrong = (y_pred != y_test).nonzero()[:, 0].tolist()
mistakes = pd.DataFrame(test_cm[wrong], columns=parts)
mistakes["p(virginica)"] = probabilities[wrong, 0].tolist()
mistakes["truth"] = iris.target_names[test_species[wrong]]
show(mistakes.round(2).T)

# %% where (drawing)
ax = plot_points(train_cm[:, 2:], train_species, class_names=names)
length, width = test_cm[wrong, 2:].T
ax.plot(length, width, "kx", markersize=9, label="mistakes")
ax.legend()
ax.set(xlabel="Petal length (cm)", ylabel="Petal width (cm)")
plt.show()

# %% versicolor
y_train = torch.where(species_train == 1, 1.0, 0.0)
y_test = torch.where(species_test == 1, 1.0, 0.0)
model, losses = train(X_train, y_train)

with torch.no_grad():
    y_pred = (model(X_test) > 0.5).float()
right, accuracy = score(y_pred, y_test)

plot_loss({"virginica": virginica_losses, "versicolor": losses})
plt.show()

# %% baseline
always_no = torch.zeros(len(y_test), 1)
right, accuracy = score(always_no, y_test)
n_versicolor = len(y_test) - right

# %% middle (drawing)
ax = plot_points(
    train_cm[:, 2:], y_train, class_names=["the rest", "versicolor"]
)
ax.plot([1, 4], [1.4, 0], "k--")
ax.plot([3.5, 6.5], [2.3, 1], "k--")
ax.set(xlabel="Petal length (cm)", ylabel="Petal width (cm)")
plt.show()

# %% for_checks
lesson = snapshot(
    X=X_train, setosa=species_train == 0, versicolor=species_train == 1
)

# %% setosa_starter
setosa_model = None  # setosa against the rest

# %% setosa_solution
y_setosa = torch.where(species_train == 0, 1.0, 0.0)
setosa_model, _ = train(X_train, y_setosa, steps=100)
y_pred = (setosa_model(X_train) > 0.5).float()
right, accuracy = score(y_pred, y_setosa)

# %% setosa_check
check_answer(
    setosa_model,
    (
        lambda: not isinstance(setosa_model, tuple),
        "train returns two things. The model is the first.",
    ),
    (
        lambda: torch.equal(setosa_model(lesson.X) > 0.5, lesson.setosa),
        "It is wrong about some training flowers. Only setosa should get "
        "the label 1, and training needs about 100 steps.",
    ),
    expected="a model that takes the four features",
)

# %% bend_starter
X_more = None  # X_train, and new columns
bent = None  # a model trained on X_more

# %% bend_solution
squares = (X_train - 0.5) ** 2
X_more = torch.cat([X_train, squares], dim=1)
bent, _ = train(X_more, y_train, steps=150)

y_pred = (model(X_train) > 0.5).float()
right_before, accuracy_before = score(y_pred, y_train)
y_pred = (bent(X_more) > 0.5).float()
right, accuracy = score(y_pred, y_train)

# %% bend_check
check_answer(
    bent,
    (
        lambda: not isinstance(bent, tuple),
        "train returns two things. The model is the first.",
    ),
    (
        lambda: not (X_more == lesson.versicolor).all(dim=0).any(),
        "One column of X_more is the label itself. A new flower has none.",
    ),
    (
        lambda: ((bent(X_more) > 0.5) == lesson.versicolor).sum() >= 110,
        "Fewer than 110 are right. Which new column would tell a middling "
        "flower from both a small one and a large one?",
    ),
    expected="a model that takes the tensor X_more",
)

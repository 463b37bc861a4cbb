"""Ten features of real patients, a test set and a baseline to beat."""

# thumbnail: weight_bars

# %% setup
import matplotlib.pyplot as plt
import pandas as pd
import torch
from sklearn.datasets import load_diabetes
from sklearn.model_selection import train_test_split
from torch import nn

from edubook import check_answer, plot_loss, show, snapshot, use_book_style

use_book_style()
torch.manual_seed(0)

# %% data
df = load_diabetes(as_frame=True, scaled=False).frame
print("rows and columns:", df.shape)
show(df.head().round(2))

# %% split
train, test = train_test_split(
    df,
    test_size=0.2,
    random_state=0,
)
n_train, n_test = len(train), len(test)
print(f"training: {n_train}, test: {n_test}")

# %% describe
columns = ["bmi", "s1", "s5", "target"]
show(train[columns].describe().round(2))

# %% histogram (drawing)
fig, ax = plt.subplots()
ax.hist(train["target"], bins=15, edgecolor="white")
ax.set(xlabel="Progression after a year", ylabel="Patients")
plt.show()

# %% correlation
correlations = train.corr()["target"].drop("target")
correlations = correlations.sort_values()

# %% correlation_bars (drawing)
fig, ax = plt.subplots()
ax.barh(correlations.index, correlations)
ax.set(xlabel="Correlation with the label", ylabel="Feature")
plt.show()


# %% tensors
def to_tensor(table: pd.DataFrame) -> torch.Tensor:
    return torch.tensor(table.to_numpy(dtype="float32"))


features = train.columns.drop("target")
X_train = to_tensor(train[features])
X_test = to_tensor(test[features])
y_train = to_tensor(train[["target"]])
y_test = to_tensor(test[["target"]])
print("X_train:", X_train.shape)
print("y_train:", y_train.shape)

# %% scale
mean = X_train.mean(dim=0)
std = X_train.std(dim=0)
X_train = (X_train - mean) / std
X_test = (X_test - mean) / std

# %% fit
n_features = len(features)
model = nn.Linear(n_features, 1)
loss_fn = nn.MSELoss()
optimizer = torch.optim.Adam(model.parameters(), lr=5)
losses = []

for _ in range(400):
    loss = loss_fn(model(X_train), y_train)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    losses.append(loss.item())

plot_loss(losses)
plt.show()


# %% evaluate
def mae(y_pred: torch.Tensor, y: torch.Tensor) -> float:
    return (y_pred - y).abs().mean().item()


baseline = y_train.mean()
with torch.no_grad():
    y_pred = model(X_test)

baseline_error = mae(baseline, y_test)
model_error = mae(y_pred, y_test)
gain = 1 - model_error / baseline_error
print(f"baseline: off by {baseline_error:.2f}")
print(f"model:    off by {model_error:.2f}")

# %% compare (drawing)
fig, ax = plt.subplots()
ax.scatter(y_test, y_pred, alpha=0.6, label="Model")
ax.plot([25, 325], [25, 325], "C1", label="Perfect")
ax.axhline(baseline.item(), color="C2", linestyle="--", label="Baseline")
ax.set(xlabel="True progression", ylabel="Prediction")
ax.legend()
plt.show()

# %% weights
weights = pd.Series(model.weight[0].tolist(), index=features)
weights = weights.sort_values()
bias = model.bias.item()
print(f"bias {bias:.2f}")

# %% weight_bars (drawing)
fig, ax = plt.subplots()
ax.barh(weights.index, weights)
ax.set(xlabel="Weight", ylabel="Feature")
plt.show()

# %% twins
overlap = train[["s1", "s2", "target"]].corr()
show(overlap.round(2))

# %% for_checks
lesson = snapshot(
    model=model,
    mae=mae,
    X_train=X_train,
    y_train=y_train,
    test_error=model_error,
    loss=losses[-1],
)

# %% familiar_starter
train_error = None  # the MAE on the training set

# %% familiar_solution
with torch.no_grad():
    train_error = mae(model(X_train), y_train)
print(f"off by {train_error:.2f}")

# %% familiar_check
check_answer(
    train_error,
    (
        lambda: abs(train_error - lesson.test_error) > 0.1,
        "That is the error on the test set.",
    ),
    (
        lambda: abs(train_error - lesson.loss) > 1,
        "That is the loss, which is made of squares.",
    ),
    (
        lambda: (
            abs(
                train_error
                - lesson.mae(lesson.model(lesson.X_train), lesson.y_train)
            )
            < 0.5
        ),
        "Compare the model's predictions for X_train with y_train.",
    ),
    expected="one number",
    shape=(),
)

# %% without_starter
kept = features.drop("s1")
X_nine = X_train[:, features != "s1"]
smaller = None  # an nn.Linear trained on X_nine

# %% without_solution
smaller = nn.Linear(len(kept), 1)
optimizer = torch.optim.Adam(smaller.parameters(), lr=5)

for _ in range(400):
    loss = loss_fn(smaller(X_nine), y_train)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()

after = pd.Series(smaller.weight[0].tolist(), index=kept)
print(f"loss {loss.item():.2f}")
print(f"s2: {weights['s2']:.2f} -> {after['s2']:.2f}")

# %% without_check
check_answer(
    smaller,
    (
        lambda: smaller(X_nine).shape == lesson.y_train.shape,
        "The layer must give one number for each patient.",
    ),
    (
        lambda: (
            nn.MSELoss()(smaller(X_nine), lesson.y_train) < 1.05 * lesson.loss
        ),
        "Its loss is still high. Give it an optimizer of its own, and "
        "train until the loss stops falling.",
    ),
    expected="a layer that takes nine features",
)

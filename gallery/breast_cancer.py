"""A classifier of biopsies, from the table to its mistakes."""

# thumbnail: look

# %% setup
import matplotlib.pyplot as plt
import pandas as pd
import torch
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from torch import nn

from edubook import (
    check_answer,
    plot_loss,
    plot_points,
    show,
    snapshot,
    use_book_style,
)

use_book_style()
torch.manual_seed(0)

# %% data
df = load_breast_cancer(as_frame=True).frame
print("rows and columns:", df.shape)

columns = ["mean radius", "mean area", "target"]
sample = df.sample(5, random_state=0)
show(sample[columns])

# %% classes
class_names = ["malignant", "benign"]
names = dict(enumerate(class_names))
diagnosis = df["target"].map(names)
counts = diagnosis.value_counts()
show(counts)

# %% means
means = df.groupby(diagnosis).mean()
show(means.iloc[:, :10].T.round(3))

# %% look (drawing)
pair = ["mean radius", "mean concavity"]
ax = plot_points(df[pair], df["target"], class_names=class_names)
ax.set(xlabel=pair[0], ylabel=pair[1])
ax.legend(loc="lower right")
plt.show()

# %% split
features = df.drop(columns="target")
train_rows, test_rows, train_labels, test_labels = train_test_split(
    features,
    df["target"],
    test_size=0.2,
    random_state=2,
)
n_train, n_test = len(train_rows), len(test_rows)
print(f"training: {n_train}, test: {n_test}")

# %% scale
scaler = MinMaxScaler()
scaler.fit(train_rows)
train_scaled = scaler.transform(train_rows)
test_scaled = scaler.transform(test_rows)

# %% two_scalers
z_scores = StandardScaler().fit_transform(train_rows)
areas = pd.DataFrame({"raw": train_rows["mean area"]})
areas["min-max"] = train_scaled[:, 3]  # column 3: mean area
areas["z-score"] = z_scores[:, 3]
summary = areas.describe().loc[["min", "mean", "max", "std"]]
show(summary.round(2))

# %% tensors
X_train = torch.tensor(train_scaled).float()
X_test = torch.tensor(test_scaled).float()
y_train = torch.tensor(train_labels.tolist()).float()
y_test = torch.tensor(test_labels.tolist()).float()
y_train = y_train.reshape(-1, 1)
y_test = y_test.reshape(-1, 1)
print("X_train:", X_train.shape)
print("y_train:", y_train.shape)

# %% train
model = nn.Sequential(nn.Linear(30, 1), nn.Sigmoid())
loss_fn = nn.BCELoss()
optimizer = torch.optim.Adam(model.parameters(), lr=0.1)
losses = []

for _ in range(1000):
    loss = loss_fn(model(X_train), y_train)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    losses.append(loss.item())

plot_loss(losses)
plt.show()

# %% five
with torch.no_grad():
    probabilities = model(X_test)

p = probabilities[:5, 0]
answers = (p > 0.5).float()
truths = y_test[:5, 0]
matches = answers == truths
share = matches.float().mean().item()

steps = {"p": p, "answer": answers, "truth": truths, "match": matches}
table = pd.DataFrame({name: v.tolist() for name, v in steps.items()})
show(table.round(2))

# %% evaluate
y_pred = (probabilities > 0.5).float()
right = (y_pred == y_test).sum().item()
accuracy = (y_pred == y_test).float().mean().item()
print(f"model:    {right} of {n_test}, {accuracy:.2%}")

benign = (y_test == 1).sum().item()
baseline = benign / n_test
print(f"baseline: {benign} of {n_test}, {baseline:.2%}")

# %% side_by_side
results = pd.DataFrame(index=test_rows.index)
results["p(benign)"] = probabilities[:, 0].tolist()
results["prediction"] = [names[int(k)] for k in y_pred]
results["truth"] = test_labels.map(names)
show(results.head(10).round(3))

# %% mistakes
wrong = results["prediction"] != results["truth"]
n_wrong = wrong.sum()
show(results.loc[wrong].round(3))

malignant = (y_test == 0).sum().item()
missed = ((y_test == 0) & (y_pred == 1)).sum().item()
print(f"malignant cases missed: {missed} of {malignant}")

# %% spread (drawing)
order = torch.arange(n_test).reshape(-1, 1)
points = torch.cat([order, probabilities], dim=1)
ax = plot_points(points, y_test, class_names=class_names)
ax.axhline(0.5, color="black", linewidth=1)
ax.set_xlabel("Test case")
ax.set_ylabel("Probability of benign")
ax.legend(loc=(0.02, 0.15))
plt.show()

# %% for_checks
lesson = snapshot(p=results["p(benign)"], missed=missed, n_wrong=n_wrong)

# %% alarms_starter
false_alarms = None  # benign, but called malignant

# %% alarms_solution
alarms = (y_test == 1) & (y_pred == 0)
false_alarms = alarms.sum().item()
print(f"false alarms: {false_alarms} of {benign}")

# %% alarms_check
check_answer(
    false_alarms,
    (
        lambda: false_alarms != lesson.n_wrong,
        "That is the number of all the mistakes, of both kinds.",
    ),
    (
        lambda: false_alarms == lesson.n_wrong - lesson.missed,
        "A false alarm is benign in truth, and was called malignant. "
        "Which label means benign?",
    ),
    expected="one number",
    shape=(),
)

# %% queue_starter
today = test_rows.loc[[7, 40, 205, 225, 340, 467]]
queue = None  # today's row numbers, most urgent first

# %% queue_solution
X_today = torch.tensor(scaler.transform(today)).float()
with torch.no_grad():
    risk = 1 - model(X_today)[:, 0]

ranked = pd.DataFrame({"risk": risk.tolist()}, index=today.index)
ranked = ranked.sort_values("risk", ascending=False)
queue = ranked.index.tolist()

ranked["truth"] = diagnosis
show(ranked.round(3))

# %% queue_check
check_answer(
    queue,
    (
        lambda: sorted(map(int, queue)) == sorted(today.index),
        "List each row number of today.index once.",
    ),
    (
        lambda: not lesson.p[list(map(int, queue))].is_monotonic_decreasing,
        "The queue is backwards. The model gives the probability of benign.",
    ),
    (
        lambda: lesson.p[list(map(int, queue))].is_monotonic_increasing,
        "That is not the model's order. Scale as in the lesson, and sort "
        "by the probabilities.",
    ),
    expected="a list of six row numbers",
)

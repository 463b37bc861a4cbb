"""Decision trees, forests and boosting: will the bus be late?"""

# thumbnail: tree_plot

# %% setup
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import (
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, plot_tree

from edubook import check_answer, plot_points, show, use_book_style

use_book_style()
rng = np.random.default_rng(0)

# %% data
n = 2000
trips = pd.DataFrame(
    {
        "hour": rng.uniform(5, 22, n).round(1),
        "km": rng.uniform(2, 30, n).round(1),
        "rain": rng.exponential(2, n).round(1),
        "day": rng.integers(1, 8, n),
        "ticket": rng.integers(1000, 10_000, n),
    }
)
rush = trips["hour"].between(7, 9) | trips["hour"].between(15, 18)
jam = rush & (trips["day"] <= 5)
delay = 0.25 * trips["km"] + 0.6 * trips["rain"] + 6 * jam
late = (delay + rng.normal(0, 1.5, n) > 7).to_numpy()

X_train, X_test, y_train, y_test = train_test_split(
    trips, late, test_size=500, random_state=0
)
share_late = y_train.mean()
show(X_train.assign(late=y_train).head(4))
print(f"late: {share_late:.1%}")

# %% data_plot (drawing)
plot_points(
    X_train[["hour", "km"]],
    y_train,
    class_names=["On time", "Late"],
    xlabel="Hour",
    ylabel="Length of the trip (km)",
)
plt.show()


# %% gini
def gini(y: np.ndarray) -> float:
    p = y.mean()
    return float(2 * p * (1 - p))


def impurity(y: np.ndarray, yes: np.ndarray) -> float:
    share = yes.mean()
    return float(share * gini(y[yes]) + (1 - share) * gini(y[~yes]))


before = gini(y_train)
print(f"before any question: {before:.3f}")

# %% split
questions = []
for name in X_train.columns:
    column = X_train[name].to_numpy()
    values = np.unique(column)
    for cut in (values[:-1] + values[1:]) / 2:
        questions.append((impurity(y_train, column <= cut), name, cut))

count = len(questions)
after, feature, threshold = min(questions)
print(f"best of {count}: {feature} <= {threshold:.2f}, leaves {after:.3f}")

# %% tree
tree = DecisionTreeClassifier(max_depth=2, random_state=0)
tree.fit(X_train, y_train)

asked = [X_train.columns[i] for i in tree.tree_.feature if i >= 0]
first_cut = tree.tree_.threshold[0]
print(f"first question: {asked[0]} <= {first_cut:.2f}")

# %% tree_plot (drawing)
fig, ax = plt.subplots(figsize=(6.2, 3.6))
plot_tree(
    tree,
    feature_names=list(X_train.columns),
    class_names=["On time", "Late"],
    label="none",
    impurity=False,
    precision=2,
    rounded=True,
    fontsize=13,
    ax=ax,
)
for box in ax.texts:  # counts are whole numbers
    box.set_text(box.get_text().replace(".0,", ",").replace(".0]", "]"))
plt.show()

# %% depth
depths = [1, 2, 4, 6, 8, 12, 20]
on_training, on_folds = [], []
for depth in depths:
    tree = DecisionTreeClassifier(max_depth=depth, random_state=0)
    on_folds.append(cross_val_score(tree, X_train, y_train, cv=5).mean())
    on_training.append(tree.fit(X_train, y_train).score(X_train, y_train))

best_depth = depths[np.argmax(on_folds)]
print(f"best depth: {best_depth}, with {max(on_folds):.1%}")

# %% depth_plot (drawing)
fig, ax = plt.subplots()
ax.plot(depths, on_training, "o--", label="Training set")
ax.plot(depths, on_folds, "s-", label="Cross-validation")
ax.set(xlabel="Greatest depth", ylabel="Accuracy", xticks=depths)
ax.legend()
plt.show()

# %% models
line = LogisticRegression(solver="newton-cg")
network = MLPClassifier(
    (16, 16), alpha=0.3, learning_rate_init=0.03, tol=0.001, random_state=0
)
models = {
    "line": make_pipeline(StandardScaler(), line),
    "tree": DecisionTreeClassifier(max_depth=best_depth, random_state=0),
    "forest": RandomForestClassifier(40, random_state=0),
    "boosting": HistGradientBoostingClassifier(max_iter=60, max_depth=4),
    "network": make_pipeline(StandardScaler(), network),
}

# %% contest
folds = {
    name: cross_val_score(model, X_train, y_train, cv=5)
    for name, model in models.items()
}
results = pd.DataFrame(folds).agg(["mean", "std"]).T
show(results.round(3))

# %% shuffle
X_part, X_val, y_part, y_val = train_test_split(
    X_train, y_train, test_size=400, random_state=0
)
model = models["boosting"].fit(X_part, y_part)
intact = model.score(X_val, y_val)

shuffled = X_val.assign(hour=rng.permutation(X_val["hour"]))
broken = model.score(shuffled, y_val)
print(f"as it is: {intact:.1%}, with the hours shuffled: {broken:.1%}")

# %% importance
found = permutation_importance(model, X_val, y_val, random_state=0)
drops = pd.Series(found.importances_mean, index=X_val.columns)

# %% importance_plot (drawing)
fig, ax = plt.subplots(figsize=(5.2, 2.8))
ax.barh(drops.index, 100 * drops, xerr=100 * found.importances_std)
ax.set(xlabel="Accuracy lost by shuffling (points)", ylabel="Feature")
ax.invert_yaxis()
plt.show()

# %% test
accuracy = models["boosting"].fit(X_train, y_train).score(X_test, y_test)
baseline = (y_test == (share_late > 0.5)).mean()
print(f"test: {accuracy:.1%}, baseline: {baseline:.1%}")

# %% question_starter
mixed = None  # the impurity that the question leaves

# %% question_solution
y_ten = np.array([1, 1, 1, 1, 1, 0, 0, 0, 0, 0])
raining = np.array([1, 1, 1, 1, 0, 0, 0, 0, 0, 0]) == 1
mixed = impurity(y_ten, raining)
print(f"{mixed:.3f}")

# %% question_check
check_answer(
    mixed,
    (
        lambda: abs(mixed - 5 / 36) > 0.005,
        "The two groups differ in size. Weight each by its share.",
    ),
    (
        lambda: abs(mixed - 1 / 6) < 0.005,
        "Find 2p(1 - p) in each group, then take the weighted mean.",
    ),
    expected="one number",
    shape=(),
)

# %% tumours_starter
X_real, y_real = load_breast_cancer(return_X_y=True)
pair = None  # [the line's mean accuracy, the forest's]

# %% tumours_solution
pair = []
for name in "line", "forest":
    scores = cross_val_score(models[name], X_real, y_real, cv=5)
    pair.append(scores.mean())
    print(f"{name:6}", scores.round(2), f"mean {scores.mean():.1%}")

# %% tumours_check
check_answer(
    pair,
    (lambda: max(pair) <= 1, "Give each accuracy as a share, 0 to 1."),
    (
        lambda: max(pair) < 0.986,
        "That is too good. Score on rows that the model has not seen.",
    ),
    (
        lambda: pair[0] > 0.972 and 0.94 < pair[1] < 0.972,
        "Put the line first, with its scaler, and then the forest. "
        "Use X_real and y_real.",
    ),
    expected="a list of two numbers",
    shape=(2,),
)

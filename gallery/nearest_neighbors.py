"""Nearest neighbours, cross-validation, and the line with the most room."""

# thumbnail: slider
# mypy: disable-error-code=misc

# %% setup
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.datasets import load_wine
from sklearn.linear_model import Perceptron
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from edubook import (
    check_answer,
    plot_boundary,
    plot_points,
    plot_slider,
    show,
    snapshot,
    use_book_style,
)

use_book_style()
rng = np.random.default_rng(0)

# %% data
wine = load_wine()
order = rng.permutation(len(wine.data))
X, y = wine.data[order], wine.target[order]
X_train, y_train = X[:130], y[:130]
X_test, y_test = X[130:], y[130:]
print("training:", X_train.shape, " test:", X_test.shape)

table = pd.DataFrame(X_train, columns=wine.feature_names)
show(table[["alcohol", "flavanoids", "hue", "proline"]].head(3))

# %% data_plot (drawing)
plot_points(
    table[["alcohol", "flavanoids"]],
    y_train,
    class_names=["Grape 0", "Grape 1", "Grape 2"],
    xlabel="Alcohol (%)",
    ylabel="Flavanoids",
)
plt.show()


# %% by_hand
def vote(X: np.ndarray, y: np.ndarray, new: np.ndarray, k: int) -> int:
    distances = np.sqrt(((X - new) ** 2).sum(axis=1))
    nearest = distances.argsort()[:k]
    return int(np.bincount(y[nearest]).argmax())


X_known, y_known = X_train[:100], y_train[:100]
X_val, y_val = X_train[100:], y_train[100:]
ours = np.array([vote(X_known, y_known, new, k=5) for new in X_val])
raw_right = (ours == y_val).sum()
print(f"{raw_right} of {len(y_val)} right")

# %% library
model = KNeighborsClassifier(n_neighbors=5)
model.fit(X_known, y_known)
theirs = model.predict(X_val)

print("the same answers:", (theirs == ours).all())
print(f"accuracy: {model.score(X_val, y_val):.1%}")

# %% shares
squares = ((X_known - X_val[0]) ** 2).sum(axis=0)
shares = pd.Series(squares / squares.sum(), index=wine.feature_names)
show(shares.nlargest(3).round(4).rename("share"))


# %% pipeline
def neighbors(k: int) -> Pipeline:
    return make_pipeline(StandardScaler(), KNeighborsClassifier(k))


model = neighbors(5).fit(X_known, y_known)
scaled_right = (model.predict(X_val) == y_val).sum()
print(f"{scaled_right} of {len(y_val)} right")

# %% slider (drawing)
pair = table[["alcohol", "flavanoids"]].to_numpy()


def draw(ax: plt.Axes, k: int) -> None:
    small = neighbors(k).fit(pair, y_train == 1)
    plot_boundary(
        lambda grid: small.predict_proba(grid)[:, 1],
        pair,
        y_train == 1,
        class_names=["Others", "Grape 1"],
        xlabel="Alcohol (%)",
        ylabel="Flavanoids",
        ax=ax,
    )
    ax.set_title(f"k = {k}")


plot_slider(draw, [1, 5, 15, 99], still=1)
plt.show()

# %% folds
scaled = cross_val_score(neighbors(5), X_train, y_train, cv=5)
raw = cross_val_score(KNeighborsClassifier(5), X_train, y_train, cv=5)

print("scaled:", scaled.round(2), f"mean {scaled.mean():.1%}")
print("raw:   ", raw.round(2), f"mean {raw.mean():.1%}")

# %% choose
ks = [1, 3, 5, 9, 15, 25, 45, 75, 99]
scores = np.array(
    [cross_val_score(neighbors(k), X_train, y_train, cv=5) for k in ks]
)
means = scores.mean(axis=1)
best_k = ks[means.argmax()]
print(f"best k: {best_k}, with {means.max():.1%}")

# %% choose_plot (drawing)
fig, ax = plt.subplots()
low, high = scores.min(axis=1), scores.max(axis=1)
ax.fill_between(range(9), low, high, alpha=0.2, label="Worst to best fold")
ax.plot(means, marker="o", label="Mean of the folds")
ax.set_xticks(range(9), map(str, ks))
ax.set(xlabel="k", ylabel="Accuracy")
ax.legend()
plt.show()

# %% perceptron
signs = np.tile([1, -1], 15)
points = rng.uniform(-1, 1, (30, 2)) + np.outer(signs, [1.2, 0.4]) + 2
w, b = np.zeros(2), 0.0

for _ in range(200):
    for point, sign in zip(points, signs):
        if sign * (w @ point + b) <= 0:  # on the wrong side
            w = w + sign * point
            b = b + sign

ready = Perceptron(max_iter=200, tol=None, shuffle=False).fit(points, signs)
ready_w, ready_b = ready.coef_[0], ready.intercept_[0]
print("ours:        ", w.round(2), b)
print("scikit-learn:", ready_w.round(2), ready_b)


# %% margin
def margin(w: np.ndarray, b: float) -> float:
    return float((signs * (points @ w + b)).min() / np.linalg.norm(w))


svm = SVC(kernel="linear", C=1000).fit(points, signs)
svm_w, svm_b = svm.coef_[0], svm.intercept_[0]
narrow, wide = margin(w, b), margin(svm_w, svm_b)
supports = len(svm.support_vectors_)
print(f"perceptron: {narrow:.2f}")
print(f"SVM:        {wide:.2f}, with {supports} support vectors")

# %% margin_plot (drawing)
ax = plot_points(points, signs > 0, class_names=["-1", "+1"], legend=False)
up = np.array([0, 4])
across = -(svm_w[1] * up + svm_b) / svm_w[0]
half = 1 / abs(svm_w[0])
ax.fill_betweenx(up, across - half, across + half, color="C2", alpha=0.15)
ax.plot(across, up, color="C2", label="SVM")
ax.plot(-(w[1] * up + b) / w[0], up, "k--", label="Perceptron")
ax.scatter(*svm.support_vectors_.T, s=130, fc="none", ec="black")
ax.set(xlim=(-0.8, 4.8), ylim=(0, 4), aspect="equal")
ax.legend(loc="lower right")
plt.show()

# %% contest
models = {
    "neighbors": neighbors(5),
    "svm": make_pipeline(StandardScaler(), SVC(kernel="linear")),
}
results = {}
for name, model in models.items():
    folds = cross_val_score(model, X_train, y_train, cv=5)
    results[name] = folds.mean()
    print(f"{name:9}", folds.round(2), f"{folds.mean():.1%}")

# %% test
model = neighbors(best_k).fit(X_train, y_train)
accuracy = model.score(X_test, y_test)
baseline = (y_test == np.bincount(y_train).argmax()).mean()
print(f"test: {accuracy:.1%}, baseline: {baseline:.1%}")

# %% for_checks
lesson = snapshot(X=X_train, y=y_train, neighbors=neighbors)

# %% rent_starter
areas = np.array([40, 55, 62, 70, 85, 110])
rents = np.array([3100, 3900, 4200, 5100, 5600, 7400])
rent = None  # for an area of 66, from its 3 nearest neighbours

# %% rent_solution
nearest = np.abs(areas - 66).argsort()[:3]
rent = rents[nearest].mean()
print("areas:", areas[nearest], " rent:", rent)

# %% rent_check
check_answer(
    rent,
    (
        lambda: abs(rent - rents.mean()) > 1,
        "That is the mean of all six flats. Only three take part.",
    ),
    (
        lambda: abs(rent - 4400) < 1,
        "Find the three areas nearest to 66, and average their rents.",
    ),
    expected="one number",
    shape=(),
)

# %% junk_starter
junk = np.random.default_rng(1).normal(size=(130, 200))
with_junk = None  # the mean accuracy of 5 folds, with k = 5

# %% junk_solution
X_wide = np.hstack([X_train, junk])
with_junk = cross_val_score(neighbors(5), X_wide, y_train, cv=5).mean()
print(f"{with_junk:.1%}")

# %% junk_check
check_answer(
    with_junk,
    (lambda: 0 <= with_junk <= 1, "Give the accuracy as a share, 0 to 1."),
    (
        lambda: np.isclose(
            with_junk,
            cross_val_score(
                lesson.neighbors(5), np.hstack([lesson.X, junk]), lesson.y
            ).mean(),
            atol=0.006,
        ),
        "Use the 13 features and the junk together, with scaling and k = 5.",
    ),
    expected="one number",
    shape=(),
)

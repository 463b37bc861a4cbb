"""From an untidy spreadsheet to a judged, saved model."""

# thumbnail: alone_plot

# %% setup
from pathlib import Path

import joblib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from numpy.random import default_rng
from sklearn import dummy, ensemble, linear_model, neural_network, tree
from sklearn import model_selection as selection
from sklearn.base import BaseEstimator, clone
from sklearn.compose import (
    ColumnTransformer,
    TransformedTargetRegressor,
    make_column_selector,
)
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from edubook import (
    check_answer,
    check_rows,
    choose_columns,
    describe_columns,
    figure_text,
    gym_file,
    judge,
    number_classes,
    output_folder,
    plot_confusion,
    predict_rows,
    prepare_rows,
    read_table,
    record_columns,
    related_folds,
    show,
    significant,
    snapshot,
    use_book_style,
    write_report,
)

use_book_style()
folder = output_folder("your_table")

# %% read
path, target = gym_file(default_rng(0)), "renewed"  # <-- YOUR FILE and column

table = read_table(path)
show(table.head())

# %% rows
status = check_rows(table, target)
row_counts = status.value_counts()
show(row_counts)

rows = table[~status.isin(["no label", "copy"])]

# %% columns
kinds = describe_columns(rows)
show(kinds.drop(columns="note"))

for name, note in kinds["note"].items():
    if note:
        show(f"{name}: {note}")

# %% task
is_number = kinds.loc[target, "kind"] == "number"
n_values = rows[target].nunique()
regression = bool(is_number and n_values > min(10, len(rows) / 2))

classes: list[str] = []
if regression:
    y = rows[target].astype(float)
    show(y.describe())
else:
    y, classes = number_classes(rows[target])
    show(rows[target].value_counts())
print("task:", "regression" if regression else "classification")

# %% split
columns = record_columns(rows.drop(columns=target))
X = prepare_rows(rows.loc[y.index], columns)

X_train, X_test, y_train, y_test = selection.train_test_split(
    X, y, test_size=0.2, stratify=None if regression else y, random_state=0
)
print(f"training {len(X_train)}, test {len(X_test)}")

# %% encode
numbers = make_pipeline(
    SimpleImputer(
        strategy="median", add_indicator=True, keep_empty_features=True
    ),
    StandardScaler(),
)
words = OneHotEncoder(
    handle_unknown="ignore", max_categories=50, sparse_output=False
)
encoder = ColumnTransformer(
    [
        ("numbers", numbers, make_column_selector(dtype_include="number")),
        ("words", words, make_column_selector(dtype_exclude="number")),
    ]
)


def with_encoder(model: BaseEstimator) -> Pipeline:
    return make_pipeline(clone(encoder), clone(model))


# %% models
small = {"min_samples_leaf": 3, "random_state": 0}
layers = {"hidden_layer_sizes": [32], "alpha": 1, "random_state": 0}
steps = {"learning_rate_init": 0.01, "tol": 0.001, "max_iter": 2000}

if regression:
    one_tree = tree.DecisionTreeRegressor(max_leaf_nodes=12, **small)
    network = neural_network.MLPRegressor(**layers, **steps)
    models = {
        "baseline": dummy.DummyRegressor(strategy="median"),
        "linear": linear_model.Ridge(),
        "forest": ensemble.RandomForestRegressor(50, **small),
        "network": TransformedTargetRegressor(
            network, transformer=StandardScaler(), check_inverse=False
        ),
    }
    if y_train.min() >= 0 and y_train.skew() > 1:  # a few values are huge
        models["linear, on logs"] = TransformedTargetRegressor(
            models["linear"], func=np.log1p, inverse_func=np.expm1
        )
else:
    one_tree = tree.DecisionTreeClassifier(max_leaf_nodes=12, **small)
    models = {
        "baseline": dummy.DummyClassifier(),
        "linear": linear_model.LogisticRegression(solver="newton-cg"),
        "forest": ensemble.RandomForestClassifier(50, **small),
        "network": neural_network.MLPClassifier(**layers, **steps),
    }

# %% validate
n_folds = 5 if len(X_train) < 10_000 else 3
if regression:
    measure, scoring, perfect = "error", "neg_mean_absolute_error", 0
    folds = selection.KFold(n_folds, shuffle=True, random_state=0)
else:
    measure, scoring, perfect = "AUC", "roc_auc_ovr", 1
    n_folds = min(n_folds, y_train.value_counts().min())
    folds = selection.StratifiedKFold(n_folds, shuffle=True, random_state=0)


def validate(
    model: BaseEstimator, names: list[str], cv: object = folds
) -> np.ndarray:
    scores = selection.cross_val_score(
        with_encoder(model), X_train[names], y_train, cv=cv, scoring=scoring
    )
    return abs(scores)


baseline_score = validate(models["baseline"], list(columns)).mean()
print(f"baseline {measure}: {significant(baseline_score)}")

# %% alone
alone = pd.Series(
    {name: validate(one_tree, [name]).mean() for name in columns}, dtype=float
)
left_to_gain = abs(perfect - alone).sort_values()

is_strong = left_to_gain < 0.4 * abs(perfect - baseline_score)
suspects = list(left_to_gain.index[is_strong])
show(f"suspects: {suspects}")

# %% alone_plot (drawing)
top = alone[left_to_gain.index[:12]]
fig, ax = plt.subplots(figsize=(5.2, 1.2 + 0.28 * len(top)))
colors = ["C1" if name in suspects else "C0" for name in top.index]
bars = ax.barh(range(len(top)), top, color=colors)
backing = {"color": "white", "pad": 0}
ax.bar_label(bars, fmt=significant, padding=4, bbox=backing)
ax.margins(x=0.2)
ax.axvline(baseline_score, color="black", linestyle="--", label="Baseline")
ax.set_yticks(range(len(top)), [figure_text(n, limit=20) for n in top.index])
ax.set(xlabel=f"Validation {measure}, from one column alone")
ax.locator_params(axis="x", nbins=4)
ax.invert_yaxis()
ax.grid(False)
fig.legend(loc="outside upper right")
fig.savefig(folder / "columns.png")
plt.show()

# %% decide
keep = []  # columns to use, although they are not numbers or categories
drop = []  # columns not to use: leaks, ids, private details

if Path(path).name == "made_up_gym.csv":
    drop += ["next_fee"]  # our decision, for the gym

features, left_out = choose_columns(kinds, target, keep, drop)
show(f"features: {features}")

# %% compare
by_fold = pd.DataFrame(
    {name: validate(model, features) for name, model in models.items()}
)
scores, spread = by_fold.mean(), by_fold.std()
show(pd.DataFrame({measure: scores, "spread": spread}).map(significant))

best = str(abs(perfect - scores.drop("baseline")).idxmin())
print("chosen:", best)


# %% without
def without(names: list[str]) -> str:
    rest = [name for name in features if name not in names]
    score = validate(models[best], rest).mean() if rest else baseline_score
    return significant(score)


still_in = [name for name in suspects if name in features]
results = {name: f"{without([name])} without it" for name in still_in}
if len(still_in) > 1:
    with_none = f", {without(still_in)} without any suspect"
    results = {name: text + with_none for name, text in results.items()}

checks = [
    f"Check for a leak: {name} (validation {measure} "
    f"{significant(scores[best])} with it, {text})"
    for name, text in results.items()
]
show("\n".join(checks) or "No suspect is among the features.")

# %% related
related, seen = [], False
for name, together in related_folds(rows, y_train, regression).items():
    score = validate(models[best], features, together).mean()
    related += [
        f"Related: {name} (validation {measure} {significant(scores[best])} "
        f"split at random, {significant(score)} kept together)"
    ]
    halfway = (scores[best] + baseline_score) / 2
    if abs(perfect - score) > abs(perfect - halfway):
        seen = True  # most of the gain came from recognizing rows
show("\n".join(related) or "No related rows were found.")

# %% threshold
thresholds = [(y_train == number).mean() for number in range(len(classes))]
if len(classes) == 2:
    p = selection.cross_val_predict(
        with_encoder(models[best]),
        X_train[features],
        y_train,
        cv=folds,
        method="predict_proba",
    )[:, 1]
    cuts = np.arange(1, 200) / 200
    recall_0 = np.array([(p[y_train == 0] <= cut).mean() for cut in cuts])
    recall_1 = np.array([(p[y_train == 1] > cut).mean() for cut in cuts])
    balanced = (recall_0 + recall_1) / 2

    best_cuts = cuts[balanced == balanced.max()]
    threshold = best_cuts[len(best_cuts) // 2]
    thresholds = [1 - threshold, threshold]
    print("threshold:", threshold)

# %% threshold_plot (drawing)
(folder / "threshold.png").unlink(missing_ok=True)
if len(classes) == 2:
    fig, ax = plt.subplots()
    first, second = [figure_text(name, limit=20) for name in classes]
    ax.plot(cuts, recall_0, linestyle="--", label=f"Recall of {first}")
    ax.plot(cuts, recall_1, linestyle=":", label=f"Recall of {second}")
    ax.plot(cuts, balanced, label="Balanced accuracy")
    ax.axvline(threshold, color="black", linewidth=1, label="Chosen")
    ax.set(xlabel=f"Threshold for answering {second}", ylabel="Validation")
    ax.legend()
    fig.savefig(folder / "threshold.png")
    plt.show()

# %% test
model = with_encoder(models[best]).fit(X_train[features], y_train)

if regression:
    p_test = None
    y_pred, usual = model.predict(X_test[features]), y_train.median()
else:
    p_test = model.predict_proba(X_test[features])
    y_pred, usual = (p_test - thresholds).argmax(axis=1), y_train.mode()[0]

result = judge(y_test, y_pred, usual, classes, scores=p_test, seen=seen)

# %% test_plot (drawing)
if regression:
    fig, ax = plt.subplots()
    ax.scatter(y_test, y_pred, label="Test rows")
    ax.axline((y_test.mean(),) * 2, slope=1, color="C1", label="Perfect")
    ax.set(xlabel="True value", ylabel="Prediction")
    ax.locator_params(nbins=5)
    ax.legend()
else:
    plot_confusion(y_test, y_pred, classes)
plt.savefig(folder / "test.png")
plt.show()

# %% report
lines = [f"Target: {target}", f"Rows: {len(y)} of {len(table)}"]
lines += [f"  {what}: {n}" for what, n in row_counts.drop("new").items()]
if len(y) < len(rows):
    lines += [f"  in a class too small to test: {len(rows) - len(y)}"]
lines += [f"Feature: {name}" for name in features]
lines += [f"Left out: {name} ({why})" for name, why in left_out.items()]
lines += [f"Model: {best}"]
if len(classes) == 2:
    lines += [f"Threshold: {threshold}, chosen on validation data"]
write_report(folder, lines + result["lines"] + checks + related)

# %% save
saved = {
    "model": model,
    "target": target,
    "columns": {name: columns[name] for name in features},
    "classes": classes,
    "thresholds": thresholds,
}
joblib.dump(saved, folder / "model.joblib")

# %% load
loaded = joblib.load("edubook_output/your_table/model.joblib")
new_rows = rows.loc[X_test.index[:3], features]  # or read_table("new.csv")
answers = predict_rows(loaded, new_rows)
show(new_rows)
show(answers.round(3) if classes else answers)

# %% for_checks
lesson = snapshot(
    honest=scores["linear"],
    leaky=validate(models["linear"], sorted({*features, *suspects})).mean(),
)

# %% fill_starter
known = pd.Series([20, 22, None, 26, 90])  # training ages
later = pd.Series([None, 60, 64])  # test ages
filled = None  # later, without its gap

# %% fill_solution
filled = later.fillna(known.median())
print(filled.tolist())

# %% fill_check
check_answer(
    filled,
    (
        lambda: np.ravel(filled)[0] != 62,
        "That is the median of the test ages. Learn nothing from them.",
    ),
    (
        lambda: np.ravel(filled)[0] != 39.5,
        "That is the mean, which one member drags up.",
    ),
    (
        lambda: np.allclose(np.ravel(filled), [24, 60, 64]),
        "Fill the gap with the training median, and leave the other ages.",
    ),
    expected="three ages",
)

# %% leak_starter
leaky_score = None  # the mean over the folds

# %% leak_solution
with_suspects = sorted(set(features + suspects))
leaky_score = validate(models["linear"], with_suspects).mean()
print(f"validation {measure}: {significant(leaky_score)}")

# %% leak_check
check_answer(
    leaky_score,
    (
        lambda: (
            np.isclose(leaky_score, lesson.leaky, rtol=0.005)
            or not np.isclose(leaky_score, lesson.honest, rtol=0.005)
        ),
        "That is the score of the features alone. Add the suspects.",
    ),
    (
        lambda: np.isclose(leaky_score, lesson.leaky, rtol=0.005),
        "Validate the linear model on the features and the suspects together.",
    ),
    expected="one number",
    shape=(),
)

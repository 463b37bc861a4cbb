"""From an untidy spreadsheet to a judged, saved model."""

# thumbnail: links

# %% setup
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import torch
from sklearn.model_selection import train_test_split
from torch import nn

from edubook import (
    check_answer,
    choose_device,
    output_folder,
    plot_confusion,
    read_table,
    show,
    use_book_style,
)

use_book_style()
torch.manual_seed(0)
device = choose_device()
folder = output_folder("your_table")

# %% invent
rng = np.random.default_rng(0)
n = 800
visits = rng.poisson(rng.uniform(2, 14, n))
km = rng.gamma(2, 2, n).round(1)
sport = rng.choice(["Yoga", "Boxing", "None"], n)
liking = 0.4 * visits - 0.3 * km - 1.2 * (sport == "None") - 1.2
renewed = liking + rng.logistic(size=n) > 0

gym = pd.DataFrame(
    {
        "member": [f"{i:04}" for i in range(1, n + 1)],
        "age": rng.integers(16, 70, n),
        "visits": visits,
        "km": km,
        "sport": sport,
        "city": "Haifa",
        "next_fee": renewed * rng.choice([180, 200, 220], n),
        "renewed": np.where(renewed, "yes", "no"),
    }
).convert_dtypes()

# %% spoil
for name, share in [("age", 0.1), ("sport", 0.05), ("renewed", 0.02)]:
    gym.loc[rng.random(n) < share, name] = pd.NA
gym = pd.concat([gym, gym.tail(12)])

sample = folder / "gym.csv"
text = gym.to_csv(sep=";", decimal=",", index=False, lineterminator="\n")
sample.write_text("Gym members\n\n" + text, encoding="utf-8")
print(*sample.read_text(encoding="utf-8").split("\n")[:6], sep="\n")

# %% read
path, target = sample, "renewed"  # <-- YOUR FILE and column

table = read_table(path)
show(
    pd.DataFrame(
        {
            "type": table.dtypes.astype(str),
            "missing": table.isna().sum(),
            "distinct": table.nunique(),
        }
    )
)
if target not in table:
    raise ValueError(f"Choose the target from {list(table)}.")

# %% clean
rows = table.replace([np.inf, -np.inf], np.nan).dropna(subset=[target])
n_unlabeled = len(table) - len(rows)

n_repeated = int(rows.duplicated().sum())
if n_repeated < 0.1 * len(rows):
    rows = rows.drop_duplicates()

print("without a label:", n_unlabeled)
print("repeated:", n_repeated)
print("rows kept:", len(rows))

# %% task
rows = rows.copy()
rows[target] = rows[target].convert_dtypes()
counts = rows[target].value_counts().sort_index()
is_number = rows[target].dtype.kind in "if"
regression = is_number and len(counts) > 10
classes = [] if regression else counts.index.tolist()

if len(rows) < 10 or len(counts) < 2 or len(classes) > 50:
    raise ValueError(
        "We need at least 10 rows, and numbers or 2 to 50 classes. "
        f"{target!r} has {len(counts)} values in {len(rows)} rows."
    )
print("task:", "regression" if regression else "classification")
show(rows[target].describe() if regression else counts.reset_index())


# %% split
def split(rows: pd.DataFrame, share: float) -> list[pd.DataFrame]:
    enough = not regression and counts.min() >= 6
    strata = rows[target].astype(str) if enough else None
    return train_test_split(
        rows, test_size=share, stratify=strata, random_state=0
    )


rest, test = split(rows, 0.2)
train, val = split(rest, 0.25)
print(f"training {len(train)}, validation {len(val)}, test {len(test)}")


# %% useless
def objection(column: pd.Series) -> str:
    if column.nunique() < 2:
        return "has no variety"
    if column.dtype.kind == "M":
        return "is a date"
    if column.dtype.kind in "if":
        in_order = column.sort_index()
        steps = in_order.diff() == in_order.index.to_series().diff()
        return "counts the rows" if steps.mean() > 0.9 else ""
    if column.nunique() > min(50, column.count() / 2):
        return "has too many categories"
    return ""


others = [name for name in train.columns if name != target]
reasons = {name: objection(train[name]) for name in others}
left_out = {name: why for name, why in reasons.items() if why}
candidates = [name for name in others if name not in left_out]
show(pd.Series(left_out, name="left out because it", dtype=object))


# %% links
def strongest_link(name: str) -> float:
    answer = train[target].astype(float if regression else str)
    x = pd.get_dummies(train[[name]], dummy_na=True)
    y = pd.get_dummies(answer.to_frame())
    both = pd.concat([x, y], axis=1).astype(float)
    links = both.corr(min_periods=5).abs().fillna(0).to_numpy()
    return links[: x.shape[1], x.shape[1] :].max()


links = pd.DataFrame({"column": candidates}, dtype=object)
links["link"] = [strongest_link(name) for name in candidates]
top = links.sort_values("link", ascending=False, ignore_index=True).head(10)
show(top.round(2))

fig, ax = plt.subplots(figsize=(5.2, 2.8))
ax.bar(top.index, top["link"])
ax.axhline(0.95, color="C1", linestyle="--", label="Suspicious")
ax.set(xlabel="Row in the table", ylabel="Link", xticks=top.index)
ax.legend(loc="center right")
plt.show()

# %% features
keep: list[str] = []  # columns that you trust
drop: list[str] = []  # columns that you do not

suspects = links.loc[links["link"] > 0.95, "column"].tolist()
if len(suspects) < len(candidates):
    left_out |= dict.fromkeys(suspects, "may be a leak")
left_out |= dict.fromkeys(drop, "was dropped by hand")
left_out = {name: why for name, why in left_out.items() if name not in keep}

features = [name for name in others if name not in left_out]
if not features:
    raise ValueError(f"No column is left: {left_out}. Add some to keep.")
show(pd.DataFrame({"feature": features}))


# %% encode
def encode(rows: pd.DataFrame, recipe: dict) -> pd.DataFrame:
    medians, words = recipe["medians"], recipe["words"]
    numbers = rows[list(medians)].astype(float).fillna(medians)
    text = rows[words].astype("string").fillna("missing")
    return pd.get_dummies(numbers.join(text), columns=words, dtype=float)


def make_recipe(rows: pd.DataFrame) -> dict:
    numbers = rows.select_dtypes("number")
    recipe: dict = {
        "medians": numbers.median().to_dict(),
        "words": [name for name in rows if name not in numbers],
    }
    encoded = encode(rows, recipe)
    recipe["mean"] = encoded.mean().to_dict()
    recipe["std"] = encoded.std().replace(0, 1).to_dict()
    return recipe


recipe = make_recipe(train[features])
has_gap = train[features].isna().any(axis=1)
examples = pd.concat([train[~has_gap].head(2), train[has_gap].head(2)])
show(examples[features])
show(encode(examples, recipe))


# %% tensors
def to_X(rows: pd.DataFrame, recipe: dict) -> torch.Tensor:
    mean, std = pd.Series(recipe["mean"]), pd.Series(recipe["std"])
    encoded = encode(rows, recipe).reindex(columns=mean.index, fill_value=0)
    scaled = ((encoded - mean) / std).to_numpy("float32")
    return torch.tensor(scaled.copy(), device=device)


loss_fn: nn.Module
if regression:
    values = train[target].to_numpy(float)
    y_mean, y_std = float(values.mean()), float(values.std()) or 1.0
    y_train = torch.tensor((values - y_mean) / y_std).float().reshape(-1, 1)
    loss_fn = nn.MSELoss()
    labeling = {"classes": [], "mean": y_mean, "std": y_std}
else:
    y_train = torch.tensor([classes.index(c) for c in train[target]])
    loss_fn = nn.CrossEntropyLoss()
    labeling = {"classes": classes}

X_train, y_train = to_X(train, recipe), y_train.to(device)
print("X:", X_train.shape)
print("y:", y_train.shape)


# %% models
def make_model(n_features: int, n_hidden: int, n_outputs: int) -> nn.Module:
    if n_hidden == 0:
        return nn.Linear(n_features, n_outputs)
    return nn.Sequential(
        nn.Linear(n_features, n_hidden),
        nn.ReLU(),
        nn.Linear(n_hidden, n_outputs),
    )


def fit(X: torch.Tensor, n_hidden: int) -> nn.Module:
    model = make_model(X.shape[1], n_hidden, len(classes) or 1).to(device)
    optimizer = torch.optim.Adam(model.parameters(), 0.03, weight_decay=0.01)
    for _ in range(150):
        loss = loss_fn(model(X), y_train)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    print(f"{n_hidden:2} hidden units: loss {loss.item():.3f}")
    return model.eval()


sizes = {"linear": 0, "network": 16}
models = {name: fit(X_train, size) for name, size in sizes.items()}


# %% compare
def predict(model: nn.Module, X: torch.Tensor, labeling: dict) -> np.ndarray:
    with torch.no_grad():
        output = model(X).cpu().double().numpy()
    if labeling["classes"]:
        return np.array(labeling["classes"])[output.argmax(axis=1)]
    return output[:, 0] * labeling["std"] + labeling["mean"]


def error(y_pred: object, rows: pd.DataFrame) -> float:
    y = np.array(rows[target].tolist())
    return float(np.mean(abs(y - y_pred) if regression else y != y_pred))


usual = train[target].median() if regression else train[target].mode()[0]
errors = {"baseline": error(usual, val)}
for name, model in models.items():
    errors[name] = error(predict(model, to_X(val, recipe), labeling), val)
show(pd.Series(errors, name="validation error").round(3))

best = min(models, key=lambda name: errors[name])
print("chosen:", best)

# %% test
model = models[best]
y_pred = predict(model, to_X(test, recipe), labeling)
test_error, baseline_error = error(y_pred, test), error(usual, test)

if regression:
    fig, ax = plt.subplots()
    ax.scatter(test[target].tolist(), y_pred, label="Test rows")
    ax.axline((usual, usual), slope=1, color="C1", label="Perfect")
    ax.set(xlabel="True value", ylabel="Prediction")
    ax.legend()
else:
    plot_confusion(
        [classes.index(c) for c in test[target]],
        [classes.index(c) for c in y_pred],
        range(len(classes)),
    )
plt.show()


# %% report
def in_words(error: float) -> str:
    if regression:
        return f"mean absolute error {error:,.2f}"
    right = round((1 - error) * len(test))
    return f"{right} of {len(test)} right, {1 - error:.2%}"


lines = [f"Target: {target}", f"Rows: {len(rows)} of {len(table)}"]
lines += [f"Feature: {name}" for name in features]
lines += [f"Left out: {name} ({why})" for name, why in left_out.items()]
lines += [f"Check for a leak: {s}" for s in suspects if s in features]
lines += [
    f"Model: {best}",
    f"Test: {in_words(test_error)}",
    f"Baseline: {in_words(baseline_error)}",
    f"Beats the baseline: {'yes' if test_error < baseline_error else 'NO'}",
]
report = "\n".join(lines)
(folder / "report.txt").write_text(report, encoding="utf-8")
show(report)

# %% save
checkpoint = {
    "state": model.state_dict(),
    "sizes": [X_train.shape[1], sizes[best], len(classes) or 1],
    "recipe": recipe,
    "labeling": labeling,
}
torch.save(checkpoint, folder / "model.pt")

saved = torch.load(folder / "model.pt", map_location=device)
loaded = make_model(*saved["sizes"]).to(device).eval()
loaded.load_state_dict(saved["state"])

new_rows = test[features].head(3)  # or read_table("new.csv")
answers = predict(loaded, to_X(new_rows, saved["recipe"]), saved["labeling"])
show(new_rows.assign(prediction=answers))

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
    (lambda: len(filled) == 3, "Fill the gap in later, and keep every row."),
    (
        lambda: list(filled) == [24, 60, 64],
        "Use the median, and take it from the training ages.",
    ),
)

# %% leak_starter
leaky_error = None  # on the validation set

# %% leak_solution
leaky_recipe = make_recipe(train[sorted(set(features + suspects))])
leaky = fit(to_X(train, leaky_recipe), n_hidden=0)
leaky_error = error(predict(leaky, to_X(val, leaky_recipe), labeling), val)
print(f"validation error {leaky_error:.3f}")

# %% leak_check
check_answer(
    leaky_error,
    (
        lambda: 0 <= leaky_error <= errors["linear"] / 4 or not suspects,
        "Make a new recipe with the suspects in it, and use it for both sets.",
    ),
)

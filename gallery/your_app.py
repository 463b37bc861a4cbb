"""From a saved model to a page that a classmate can use."""

# thumbnail: slips_plot

# %% setup
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import gradio as gr
import joblib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from PIL import Image
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from edubook import (
    check_answer,
    output_folder,
    photo_probabilities,
    predict_rows,
    prepare_rows,
    read_model,
    record_columns,
    show,
    snapshot,
    use_book_style,
)

use_book_style()
folder = output_folder("your_app")

# %% mornings
rng = np.random.default_rng(0)
X = pd.DataFrame(
    {
        "km": rng.uniform(0.5, 5, 1000).round(1),
        "minutes": rng.integers(5, 51, 1000),  # left until the bell
        "transport": rng.choice(["bike", "bus", "walk"], 1000),
    }
)
minutes_per_km = X["transport"].map({"bike": 5, "bus": 7, "walk": 13})
journey = 4 + X["km"] * minutes_per_km + rng.normal(0, 3, 1000)
y = (journey > X["minutes"]).astype(int)
show(X.assign(late=y).head())

# %% train
X_train, X_test, y_train, y_test = X[:700], X[700:], y[:700], y[700:]
numbers = ["km", "minutes"]
encoder = make_column_transformer(
    (make_pipeline(SimpleImputer(), StandardScaler()), numbers),
    (OneHotEncoder(handle_unknown="ignore"), ["transport"]),
)
classifier = LogisticRegression(solver="newton-cg")
model = make_pipeline(encoder, classifier).fit(X_train, y_train)

accuracy = model.score(X_test, y_test)
baseline = (y_test == y_train.mode()[0]).mean()
print(f"test accuracy: {accuracy:.0%}, baseline: {baseline:.0%}")

sample = {
    "model": model,
    "target": "arrival",
    "columns": record_columns(X_train),
    "classes": ["on time", "late"],
}
sample_file = output_folder("your_app/sample") / "mornings.joblib"
joblib.dump(sample, sample_file)

# %% slips
prepared = model[0].transform(X_test)  # km, minutes, then the transport
raw = X_test[numbers].to_numpy()
versions = {
    "as in training": prepared[:, :2],
    "not scaled": raw,
    "scaled alone": [StandardScaler().fit_transform([r])[0] for r in raw],
    "swapped": prepared[:, [1, 0]],
}
scores = {}
for name, two_columns in versions.items():
    inputs = np.hstack([two_columns, prepared[:, 2:]])
    scores[name] = model[1].score(inputs, y_test)

# %% slips_plot (drawing)
fig, ax = plt.subplots(figsize=(5.2, 2.8))
names = [name.capitalize() for name in scores]
bars = ax.barh(names, list(scores.values()), color=["C0", "C1", "C1", "C1"])
ax.bar_label(bars, fmt="{:.0%}", padding=4, bbox={"color": "white", "pad": 0})
ax.axvline(baseline, color="black", linestyle="--", label="Baseline")
ax.set(xlabel="Test accuracy", xlim=(0, 1.1))
ax.xaxis.set_major_formatter("{x:.0%}")
ax.invert_yaxis()
ax.grid(False)
fig.legend(loc="outside upper right")
plt.show()


# %% doubts
def doubts(row: pd.DataFrame, columns: dict) -> list[str]:
    notes = []
    for name, value in prepare_rows(row, columns).iloc[0].items():
        low, high = columns[name].get("low"), columns[name].get("high")
        is_text = columns[name]["kind"] == "text"
        if not is_text and (pd.isna(value) or value == "(missing)"):
            notes.append(f"Careful: the model answered without {name}.")
        elif low is not None and not low <= value <= high:
            seen = f"{low:.7g} to {high:.7g}"
            notes.append(f"Careful: in training, {name} was {seen}.")
    return notes


# %% answer
def answer_row(saved: dict, *values: str | None) -> str:
    if not any(value and value.strip() for value in values):
        return "Cannot answer. Fill in the form first."
    row = pd.DataFrame([values], columns=list(saved["columns"]))
    try:
        prediction, *chances = predict_rows(saved, row).iloc[0]
    except ValueError as error:
        return f"Cannot answer. {error}"
    if not saved["classes"]:  # the model predicts a number
        prediction = f"{prediction:,.7g}"
    lines = [f"Answer: {prediction}", *doubts(row, saved["columns"])]
    likeliest = sorted(zip(chances, saved["classes"]), reverse=True)[:3]
    return "\n".join(lines + [f"{name}: {p:.0%}" for p, name in likeliest])


good = answer_row(sample, "2", "25", "walk")
print(good)

# %% bad_input
forms = {
    "nothing": ["", "", None],
    "a word": ["three", "20", "walk"],
    "a new category": ["3", "20", "scooter"],
    "a gap": ["", "20", "walk"],
    "meters": ["800", "30", "bike"],
}
replies = {name: answer_row(sample, *form) for name, form in forms.items()}
for name, reply in replies.items():
    print(f"--- {name}\n{reply}")


# %% photo
def answer_photo(model_file: str | Path, photo: str | None) -> str:
    if photo is None:
        return "Cannot answer. Choose a photo first."
    try:
        chances = photo_probabilities(model_file, photo)
    except ValueError as error:  # name the file, but not our own folders
        return f"Cannot answer. {error}".replace(photo, Path(photo).name)
    likeliest = list(chances.items())[:3]
    lines = [f"{name}: {p:.0%}" for name, p in likeliest]
    return "\n".join([f"Answer: {likeliest[0][0]}", *lines])


# %% fields
def make_field(name: str, column: dict) -> gr.Dropdown | gr.Textbox:
    if column["kind"] == "category":
        return gr.Dropdown(column["categories"], value=None, label=name)
    if column["kind"] == "number":
        hint = f"{column['low']:.7g} to {column['high']:.7g}"
        return gr.Textbox(label=name, placeholder=hint, max_lines=1)
    return gr.Textbox(label=name, lines=3)


# %% choose
model_file = sample_file  # <-- YOUR MODEL, such as "model.joblib"

is_for_photos = Path(model_file).suffix == ".pt"
if is_for_photos:
    photo_probabilities(model_file, Image.new("RGB", (8, 8)))  # does it load?
    answer, target = partial(answer_photo, model_file), "class"
else:
    saved = read_model(model_file)
    answer, target = partial(answer_row, saved), saved["target"]

# %% page
os.environ["GRADIO_TEMP_DIR"] = str(folder.resolve() / "uploads")
with gr.Blocks(
    analytics_enabled=False,  # send Gradio's makers no statistics
    delete_cache=(600, 600),  # every ten minutes, delete old uploads
) as app:
    gr.Markdown("# Ask my model")
    if is_for_photos:
        fields: list = [gr.File(label="photo")]
    else:
        fields = [make_field(*pair) for pair in saved["columns"].items()]
    button = gr.Button("Ask", variant="primary")
    reply_box = gr.Textbox(label=target, lines=5, interactive=False)
    button.click(answer, inputs=fields, outputs=reply_box)
    gr.ClearButton([*fields, reply_box])

show(f"fields: {[field.label for field in fields]}")

# %% launch
serve = False  # <-- True starts the application
share = False  # True gives it a public address: read the warning first

gr.close_all()  # stop what an earlier run of this cell started,
for tunnel in gr.tunneling.CURRENT_TUNNELS:  # and any public link to it
    tunnel.kill()
app.share_url = None

if serve:
    app.launch(
        server_name="127.0.0.1",
        share=share,
        max_file_size="30mb",
        run_history=False,  # the browser keeps no list of past questions
        css="textarea, input { unicode-bidi: plaintext }",  # for Hebrew
    )
else:
    print("The application is ready. Set serve = True to start it.")


# %% for_checks
def refuses(function: Callable, text: str) -> bool:
    try:
        function(text)
    except ValueError:
        return True
    return False


lesson = snapshot(refuses=refuses)

# %% scale_starter
known = np.array([1, 1, 5, 5])  # the distances in training
typed = np.array([4, 8])  # what two users typed
scaled = None  # the two numbers that the model should get

# %% scale_solution
scaled = (typed - known.mean()) / known.std()
print(scaled)

# %% scale_check
check_answer(
    scaled,
    (
        lambda: not np.allclose(np.ravel(scaled), [-1, 1]),
        "That uses the users' own mean. The model knows only training's.",
    ),
    (
        lambda: np.allclose(np.ravel(scaled), [0.5, 2.5]),
        "Use both the mean and the standard deviation of the training data.",
    ),
    expected="two numbers",
)

# %% guard_starter
read_km = None  # a function from a text to a number


# %% guard_solution
def checked_km(text: str) -> float:
    km = float(text)  # a word raises a ValueError here
    if not 0 <= km <= 100:
        raise ValueError("Give a distance from 0 to 100 km.")
    return km


read_km = checked_km
print(read_km("2.5"))

# %% guard_check
check_answer(
    read_km,
    (
        lambda: not any(lesson.refuses(read_km, t) for t in ("0", "100")),
        "Both 0 and 100 are allowed.",
    ),
    (
        lambda: not lesson.refuses(read_km, "2.5") and read_km("2.5") == 2.5,
        "For the text 2.5, return the number 2.5.",
    ),
    (
        lambda: all(lesson.refuses(read_km, t) for t in ("-1", "101", "far")),
        "Raise a ValueError for a word, and for a number outside the range.",
    ),
    (
        lambda: lesson.refuses(read_km, "nan"),
        "The text nan gets through: it is neither below 0 nor above 100.",
    ),
    expected="a function of one text",
)

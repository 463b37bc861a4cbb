"""From labelled texts to a model that sorts new ones."""

# thumbnail: telling_plot

# %% setup
import joblib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline

from edubook import (
    check_answer,
    check_texts,
    figure_text,
    judge,
    names_sample,
    number_classes,
    output_folder,
    plot_confusion,
    predict_rows,
    read_table,
    show,
    use_book_style,
    write_report,
)

use_book_style()
folder = output_folder("your_text")

# %% read
path, text_column, target = names_sample()  # <-- YOUR FILE and columns

table = read_table(path).sample(frac=1, random_state=np.random.default_rng(0))
show(table.head(6))

# %% rows
status = check_texts(table, text_column, target)
row_counts = status.value_counts()
show(row_counts)

rows = table[status == "new"]
y, classes = number_classes(rows[target])
X = rows.loc[y.index, text_column]
show(rows[target].value_counts())

# %% split
X_rest, X_test, y_rest, y_test = train_test_split(
    X, y, test_size=0.2, stratify=y, random_state=0
)
X_train, X_val, y_train, y_val = train_test_split(
    X_rest, y_rest, test_size=0.25, stratify=y_rest, random_state=0
)
print(f"training {len(X_train)}, validation {len(X_val)}, test {len(X_test)}")

# %% words
words = TfidfVectorizer(token_pattern=r"\w+|\S", sublinear_tf=True)
by_word = words.fit_transform(X_train)
n_texts, n_words = by_word.shape
print(f"{n_texts} texts, {n_words} different tokens")
print(f"cells that are not 0: {by_word.nnz / (n_texts * n_words):.2%}")

nothing_known = (words.transform(X_val).getnnz(axis=1) == 0).mean()
print(f"validation texts with no known token: {nothing_known:.0%}")

# %% pieces
pieces = TfidfVectorizer(
    analyzer="char_wb", ngram_range=(1, 4), min_df=2, sublinear_tf=True
)
by_piece = pieces.fit_transform(X_train)
n_pieces = by_piece.shape[1]
print(f"{n_pieces} different pieces")


# %% choose
def make_classifier(C: float) -> LogisticRegression:
    return LogisticRegression(C=C, class_weight="balanced", solver="newton-cg")


vectorizers = {"words": words, "pieces": pieces}
trials = []
for tokens, vectors in ("words", by_word), ("pieces", by_piece):
    val_vectors = vectorizers[tokens].transform(X_val)
    for C in 1, 10, 100, 1000:
        classifier = make_classifier(C).fit(vectors, y_train)
        p = classifier.predict_proba(val_vectors)
        loss = log_loss(y_val, p, labels=range(len(classes)))
        trials.append([tokens, C, loss, (p.argmax(axis=1) == y_val).mean()])

results = pd.DataFrame(trials, columns=["tokens", "C", "loss", "accuracy"])
show(results.round(3))

best = results.sort_values("loss").iloc[0]
print(f"chosen: {best['tokens']}, C = {best['C']}")

# %% choose_plot (drawing)
fig, ax = plt.subplots()
for name, style in ("words", "s--"), ("pieces", "o-"):
    own = results[results["tokens"] == name]
    ax.semilogx(own["C"], own["loss"], style, label=name.capitalize())
ax.set(xlabel="C (larger is less regularization)", ylabel="Validation loss")
ax.legend()
fig.savefig(folder / "validation.png")
plt.show()

# %% test
vectorizer = clone(vectorizers[best["tokens"]])
classifier = make_classifier(best["C"])
model = make_pipeline(vectorizer, classifier).fit(X_rest, y_rest)

p_test = model.predict_proba(X_test)
y_pred = p_test.argmax(axis=1)
result = judge(y_test, y_pred, y_rest.mode()[0], classes, scores=p_test)

plot_confusion(y_test, y_pred, classes)
plt.savefig(folder / "test.png")
plt.show()

# %% mistakes
guesses = pd.DataFrame(
    {
        "text": X_test.str[:80],
        "label": [classes[number] for number in y_test],
        "guess": [classes[number] for number in y_pred],
        "sure": p_test.max(axis=1).round(2),
    }
)
mistakes = guesses[y_pred != y_test].nlargest(6, "sure")
show(mistakes.reset_index(drop=True))

# %% telling
weights = classifier.coef_
if len(classes) == 2:  # one row of weights: for class 1, and against class 0
    weights = np.vstack([-weights, weights])

vocabulary = [t.replace(" ", "_") for t in vectorizer.get_feature_names_out()]
telling = {
    name: pd.Series(row, index=vocabulary).nlargest(5)
    for name, row in zip(classes, weights)
}

# %% telling_plot (drawing)
shown = classes[:8]
n_rows = (len(shown) + 1) // 2
fig = plt.figure(figsize=(5.2, 0.3 + 1.55 * n_rows))
for place, name in enumerate(shown, 1):
    ax, top = fig.add_subplot(n_rows, 2, place), telling[name][::-1]
    ax.barh(range(len(top)), top)
    labels = [figure_text(token, limit=12) for token in top.index]
    ax.set_yticks(range(len(top)), labels, size=12)
    ax.set_title(figure_text(name, limit=20), weight="bold")
    ax.locator_params(axis="x", nbins=3)
    ax.grid(False)
fig.supxlabel("Weight", size=11)
fig.savefig(folder / "telling.png")
plt.show()

# %% report
lines = [f"Target: {target}", f"Texts: {len(y)} of {len(table)}"]
lines += [f"  {what}: {n}" for what, n in row_counts.drop("new").items()]
if len(y) < len(rows):
    lines += [f"  in a class too small to test: {len(rows) - len(y)}"]
lines += [f"Model: logistic regression on {best['tokens']}, C = {best['C']}"]
write_report(folder, lines + result["lines"])

# %% save
saved = {
    "model": model,
    "target": target,
    "columns": {text_column: {"kind": "text"}},
    "classes": classes,
}
joblib.dump(saved, folder / "model.joblib")

# %% load
loaded = joblib.load("edubook_output/your_text/model.joblib")
new_texts = X_test.head(3).tolist()  # or ["a text of yours", "another"]
answers = predict_rows(loaded, pd.DataFrame({text_column: new_texts}))
show(answers.round(2).set_axis([text[:40] for text in new_texts]))

# %% cut_starter
word = "_shalom_"
triples = None  # a list of every three neighboring characters

# %% cut_solution
triples = [word[start : start + 3] for start in range(len(word) - 2)]
print(triples)

# %% cut_check
check_answer(
    triples,
    (
        lambda: all(len(piece) == 3 for piece in triples),
        "Every piece must be exactly three characters long.",
    ),
    (
        lambda: len(triples) == 6,
        "Count the pieces: one starts at each place that has room for it.",
    ),
    (
        lambda: set(triples) == {"_sh", "sha", "hal", "alo", "lom", "om_"},
        "Take characters that are neighbors in the word, in their order.",
    ),
    expected="a list of strings",
)

# %% order_starter
headlines = ["dog bites man", "man bites dog"]
counter = None  # a CountVectorizer that gives them different rows

# %% order_solution
counter = CountVectorizer(ngram_range=(1, 2))
counts = counter.fit_transform(headlines).toarray()
show(pd.DataFrame(counts.T, counter.get_feature_names_out(), headlines))

# %% order_check
check_answer(
    counter,
    (
        lambda: np.ptp(
            clone(counter)
            .fit_transform(["dog bites man", "man bites dog"])
            .toarray(),
            axis=0,
        ).any(),
        "The rows are still equal. A token must reach across two words.",
    ),
    expected="a CountVectorizer",
)

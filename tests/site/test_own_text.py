"""your_text runs on a reader's file, with only the marked line changed."""

import re

import numpy as np
import pandas as pd
import pytest

from edubook import predict_rows
from tests.site.own_data import (
    REAL,
    needs_real,
    predict_in_a_new_process,
    run_project,
)


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(table, text_column="text", target="y", **options):
        if isinstance(table, pd.DataFrame):
            table.to_csv("הודעות.csv", index=False)
            table = "הודעות.csv"
        return run_project("your_text", table, text_column, target, **options)

    return run


def gibberish(n):
    letters = np.random.default_rng(0).choice(list("אבגדהוזחטיכל"), (n, 3, 4))
    return [" ".join(map("".join, words)) for words in letters]


@needs_real
@pytest.mark.parametrize(
    ("name", "text_column", "target", "floor"),
    [
        ("hebrew_comments.csv", "text", "tone", 0.84),
        ("restaurant_reviews.tsv", "Review", "Liked", 0.78),
    ],
)
def test_real_texts(lesson, name, text_column, target, floor):
    run = lesson(REAL / "texts" / name, text_column, target)
    assert not set(run["X_test"].str.lower()) & set(run["X_rest"].str.lower())
    assert run["result"]["score"] >= floor
    accuracy = run["results"].groupby("tokens")["accuracy"].max()
    assert abs(accuracy["pieces"] - accuracy["words"]) < 0.1
    assert "Beats the baseline: yes" in run["report"]


def test_repeated_noise_is_still_noise(lesson):
    texts = gibberish(100)
    shouted = [f"{text}!!" for text in texts]
    run = lesson(pd.DataFrame({"text": texts + shouted, "y": [0, 1] * 100}))
    assert "Texts: 100 of 200\n  repeat: 100" in run["report"]
    assert run["result"]["verdict"] != "yes"


def test_awkward_texts_with_every_cell_run_twice(lesson, capsys):
    endings = {"$_$": ' $^$ <b>"יופי"\n🥰', "לא טוב": " \x1b[2J נורא, 猫"}
    labels = [*endings] * 30
    texts = [t + endings[label] for t, label in zip(gibberish(60), labels)]
    table = pd.DataFrame(
        {"text": [*texts, None, "a", "b"], "y": [*labels, "$_$", None, "lone"]}
    )
    run = lesson(table, draw=True, times=2)
    for line in "no text: 1", "no label: 1", "to test: 1", "12 of 12 right":
        assert line in run["report"]
    assert len(list(run["folder"].glob("*.png"))) == 3
    assert not re.search("\x1b|Yiddish", capsys.readouterr().out)

    table.loc[run["X_test"].index].to_csv("new.csv", index=False)
    expected = [run["classes"][number] for number in run["y_pred"]]
    assert predict_in_a_new_process(run, "new.csv") == expected
    with pytest.raises(ValueError, match="is empty"):
        predict_rows(run["loaded"], pd.DataFrame({"text": [" "]}))


def test_the_fewest_texts_give_no_confident_verdict(lesson):
    run = lesson(pd.DataFrame({"text": gibberish(10), "y": ["a", "b"] * 5}))
    assert run["result"]["verdict"] != "yes"


@pytest.mark.parametrize(
    ("text_column", "target", "message"),
    [
        ("Text", "y", r"No column is named 'Text'.*\['text', 'n', 'y'\]"),
        ("n", "y", "does not hold texts"),
        ("text", "text", "two columns"),
        ("text", "n", "20 different values"),
    ],
)
def test_a_wrong_column_is_explained(lesson, text_column, target, message):
    table = pd.DataFrame({"text": gibberish(20), "n": range(20)})
    with pytest.raises(ValueError, match=message):
        lesson(table.assign(y=["a", "b"] * 10), text_column, target)

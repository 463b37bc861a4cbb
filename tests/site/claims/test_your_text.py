import pandas as pd

from edubook import read_table


def test_many_names_are_shared_between_languages(run):
    names = read_table(run.files / "sample" / "names.csv")
    languages = names.groupby("name")["language"].nunique()
    assert languages["Angola"] > 1
    assert (languages > 1).sum() > 200
    assert len(run["rows.classes"]) == 6


def test_most_new_names_have_no_known_word(run):
    assert run["words.nothing_known"] > 0.5


def test_there_are_more_pieces_than_texts(run):
    assert run["pieces.n_pieces"] > 2 * run["words.n_texts"]


def test_pieces_win_and_their_loss_falls_and_then_rises(run):
    results = pd.DataFrame(run["choose.results"]).set_index("tokens")
    words, pieces = results.loc["words"], results.loc["pieces"]
    assert pieces["loss"].max() < words["loss"].min()
    assert pieces["accuracy"].min() > words["accuracy"].max() + 0.2
    assert run["choose.best"]["tokens"] == "pieces"
    assert run["choose.best"]["C"] in (10, 100)


def test_the_mistakes_stay_within_an_alphabet(run):
    classes, result = run["rows.classes"], run["test.result"]
    in_hebrew = [name in ("Hebrew", "Yiddish") for name in classes]
    pairs = zip(run["test.y_test"].values(), run["test.y_pred"], strict=True)
    assert sum(in_hebrew[a] != in_hebrew[b] for a, b in pairs) <= 3
    assert min(result["recalls"][n] for n in ("Hebrew", "Yiddish")) > 0.88
    assert result["score"] > 0.75
    assert result["verdict"] == "yes"


def test_the_telling_pieces(run):
    telling = run["telling.telling"]
    assert any(p in "isch_" and len(p) > 1 for p in telling["German"])
    assert any("ki" in piece for piece in telling["Polish"])
    assert "ע" in telling["Yiddish"]


def test_the_loaded_model_predicts_the_same(run):
    expected = [run["rows.classes"][c] for c in run["test.y_pred"][:3]]
    assert list(run["load.answers"]["prediction"].values()) == expected

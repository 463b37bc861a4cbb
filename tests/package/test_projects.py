"""The checks of a reader's rows and columns, and the preparing of new rows."""

import numpy as np
import pandas as pd
import pytest

from edubook import (
    check_rows,
    check_texts,
    choose_columns,
    describe_columns,
    number_classes,
    prepare_rows,
    record_columns,
    related_folds,
)


def survey(rng, n, questions, options, agreement=0.0):
    mood = rng.normal(size=(n, 1)) * agreement
    opinions = mood + rng.normal(size=(n, questions + 1))
    edges = np.quantile(opinions, np.linspace(0, 1, options + 1)[1:-1])
    table = pd.DataFrame(np.digitize(opinions[:, 1:], edges)).add_prefix("q")
    return table.assign(y=opinions[:, 0] > 0)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("with_id", [False, True])
@pytest.mark.parametrize(
    "shape", [(60, 1, 2), (300, 3, 3), (300, 4, 5), (300, 4, 5, 1), (99, 8, 2)]
)
def test_a_survey_keeps_its_chance_repeats(seed, with_id, shape):
    table = survey(np.random.default_rng(seed), *shape)
    assert table.duplicated().any()
    if with_id:
        table["id"] = range(len(table))
    assert "copy" not in set(check_rows(table, "y"))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("ids", [None, "numbers", "words", "times"])
@pytest.mark.parametrize("n_copies", [1, 30, 100])
def test_copies_are_found_whatever_hides_them(seed, ids, n_copies):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(size=(100, 4)).round(2)).add_prefix("x")
    table["y"] = rng.choice(["a", "b"], 100)
    table.loc[::9, "x0"] = np.nan
    table = pd.concat([table, table.head(n_copies)], ignore_index=True)
    table = table.sample(frac=1, random_state=seed)
    numbers = rng.permutation(len(table))
    if ids:
        table["id"] = {
            "numbers": numbers,
            "words": [f"r{number}" for number in numbers],
            "times": pd.to_datetime(numbers, unit="s"),
        }[ids]
    kept = table[check_rows(table, "y") != "copy"]
    assert len(kept) == 100
    assert not kept.duplicated(["x0", "x1", "x2", "x3"]).any()


def test_columns_that_go_together_do_not_make_rows_into_copies():
    rng = np.random.default_rng(0)
    town = rng.integers(25, size=400)
    table = pd.DataFrame(
        {"id": range(400), "town": town, "code": 31 * town, "area": town / 7}
    ).assign(sex=rng.integers(2, size=400), y=rng.integers(2, size=400))
    assert set(check_rows(table, "y")) == {"new"}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("width", [1, 3, 8])
def test_rounded_or_sorted_rows_are_not_related(seed, width):
    rng = np.random.default_rng(seed)
    size = rng.normal(size=(300, 1))
    table = pd.DataFrame(size + rng.normal(size=(300, width))).round(2)
    table = table.add_prefix("x").assign(y=size[:, 0] > 0)
    table = table.sort_values("y", ignore_index=True)
    assert related_folds(table, table["y"].astype(int), False) == {}


def test_a_file_sorted_by_a_category_is_no_series_of_days():
    kind = np.repeat([2, 0, 1], 50)
    mass = kind + np.random.default_rng(0).normal(0, 0.2, 150)
    table = pd.DataFrame({"kind": kind, "mass": mass})
    assert related_folds(table, table["mass"], True) == {}
    assert related_folds(table, table["kind"], False) == {}


def test_a_survey_pasted_twice_loses_its_second_half():
    once = survey(np.random.default_rng(0), 100, 6, 2)
    status = check_rows(pd.concat([once, once], ignore_index=True), "y")
    assert (status == "copy").tolist() == [False] * 100 + [True] * 100


@pytest.mark.parametrize(
    ("cell", "kind", "advice"),
    [
        ("{}.5 bhp", "with unit", ".str.extract"),
        ("{}Nm@ {}rpm", "mixed", ".str.extract"),
        ("01/02/19{}", "date", "pd.to_datetime"),
        ("2-Feb-{}", "date", "pd.to_datetime"),
        ("I waited {} minutes", "free text", "your_text"),
        ("A{}", "names", "40 different"),
        ("Haifa", "constant", "one value"),
    ],
)
def test_a_column_is_left_out_for_its_true_reason(cell, kind, advice):
    cells = [cell.format(n, n) for n in range(50, 90)]
    kinds = describe_columns(pd.DataFrame({"c": cells, "x": range(40)}))
    assert kinds.loc["c", "kind"] == kind
    assert advice in choose_columns(kinds, "y", [], [])[1]["c"]
    assert choose_columns(kinds, "y", ["c"], []) == (["c", "x"], {})


def test_two_spellings_are_pointed_out():
    kinds = describe_columns(pd.DataFrame({"c": ["Yoga", "yoga", "Run"] * 3}))
    assert kinds.loc["c", "note"] == "spelled in two ways? Yoga, yoga"


@pytest.mark.parametrize(
    ("keep", "drop", "message"),
    [
        ([], ["Grade"], r"'Grade'.*\['grade', 'y'\]"),
        (["Grade"], [], r"'Grade'.*\['grade', 'y'\]"),
        ([], "grade", "are lists"),
        (["y"], [], "out of keep"),
        (["grade"], ["grade"], "out of keep"),
        ([], ["grade"], "No column is left"),
    ],
)
def test_a_slip_in_keep_or_drop_is_refused(keep, drop, message):
    kinds = describe_columns(pd.DataFrame({"grade": [1, 2], "y": [0, 1]}))
    with pytest.raises(ValueError, match=message):
        choose_columns(kinds, "y", keep, drop)


@pytest.mark.parametrize(
    ("values", "names"),
    [
        ([10.0, 2.0], ["2", "10"]),
        ([True, False], ["False", "True"]),
        (pd.to_datetime(["2024-02", "2024-01"]), ["2024-01-01", "2024-02-01"]),
    ],
)
def test_classes_are_named_as_typed(values, names):
    y, classes = number_classes(pd.Series(list(values) * 5))
    assert (classes, y.tolist()) == (names, [1, 0] * 5)


KNOWN = pd.DataFrame(
    {
        "sex": ["male", "female", "male"],
        "floor": ["3", "ground", "4"],
        "gene": ["AA", "Aa", "aa"],
        "age": [30, 40, 50],
    }
)


def test_new_rows_are_prepared_as_the_old_ones():
    columns = record_columns(KNOWN)
    new = pd.DataFrame(
        {
            "age": ["30", None],
            "gene": ["Aa", " "],
            "floor": [3.0, np.nan],
            "sex": ["Male ", None],
            "extra": 1,
        }
    )
    first, empty = prepare_rows(new, columns).to_numpy().tolist()
    assert first == ["male", "3", "Aa", 30.0]
    assert empty[:3] == ["(missing)"] * 3 and np.isnan(empty[3])


@pytest.mark.parametrize(
    ("name", "value"),
    [("sex", "mael"), ("gene", "aA"), ("age", "thirty"), ("age", "1,200")],
)
def test_a_value_with_no_one_meaning_is_named(name, value):
    with pytest.raises(ValueError, match=value):
        prepare_rows(KNOWN.assign(**{name: value}), record_columns(KNOWN))


def test_an_absent_column_is_named():
    with pytest.raises(ValueError, match=r"needs the columns \['age'\]"):
        prepare_rows(KNOWN.drop(columns="age"), record_columns(KNOWN))


@pytest.mark.parametrize(
    "texts", [["ok 👍", "ok 👎"], ["1+2", "1=2"], ["काम", "कम"]]
)
def test_a_symbol_or_a_vowel_makes_another_text(texts):
    table = pd.DataFrame({"t": texts, "y": 1})
    assert set(check_texts(table, "t", "y")) == {"new"}


def test_a_class_in_two_spellings_is_refused():
    labels = pd.Series(["Spam", "spam", "ham"] * 5, name="y")
    with pytest.raises(ValueError, match=r"'spam' and 'Spam'.*str\.lower"):
        number_classes(labels)
    assert number_classes(labels.str.lower())[1] == ["ham", "spam"]
    assert len(number_classes(pd.Series(["AA", "Aa", "aa"] * 5))[1]) == 3


def test_a_forwarded_text_is_a_repeat_but_its_opposite_is_not():
    text = "the soup was {} hot when it came"
    texts = [text.format(""), "Fwd: " + text.format(""), text.format("not")]
    table = pd.DataFrame({"t": [*texts, "hot soup"], "y": [1, 1, 0, 1]})
    assert check_texts(table, "t", "y").tolist() == [
        *("new", "repeat", "new", "new")
    ]


def test_a_repeat_of_a_text_is_found_whatever_its_label():
    texts = ["כל הכבוד", "כל  הכבוד!!", "כל הכבוד", ":)", ":(", ":)", None]
    table = pd.DataFrame({"t": texts, "y": [None, 1, 0, 1, 0, 1, 1]})
    assert check_texts(table, "t", "y").tolist() == [
        *("no label", "new", "repeat", "new", "new", "repeat", "no text")
    ]

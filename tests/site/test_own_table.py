"""your_table runs on a reader's file, with only the marked line changed."""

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
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(table, target="y", **options):
        if isinstance(table, pd.DataFrame):
            table.to_csv("הטבלה שלי.csv", index=False)
            table = "הטבלה שלי.csv"
        run = run_project("your_table", table, target, **options)
        rows = run["table"].loc[run["X_test"].index]
        again = predict_rows(run["loaded"], rows)["prediction"].tolist()
        if run["regression"]:
            assert again == pytest.approx(run["y_pred"])
        else:
            assert again == [run["classes"][c] for c in run["y_pred"]]
        return run

    return run


def noise(rng, n, width=3):
    return pd.DataFrame(rng.normal(size=(n, width)).round(2)).add_prefix("x")


def scores_in_leak_line(run, name):
    line = re.search(f"(?m)^Check for a leak: {name} (.*)", run["report"])
    return [float(number) for number in re.findall(r"\d[\d.]*", line[1])]


def test_noise_pasted_twice_under_new_ids_is_still_noise(lesson, rng):
    once = noise(rng, 60, 8).assign(y=rng.choice(["a", "b"], 60))
    run = lesson(pd.concat([once, once]).assign(id=rng.permutation(120)))
    assert "Rows: 60 of 120\n  copy: 60" in run["report"]
    assert not run["X"].duplicated(list(once)[:-1]).any()
    assert run["result"]["verdict"] != "yes"


@pytest.mark.parametrize(
    ("drop", "relation"),
    [([], "rows that share patient"), (["patient"], "near copies")],
)
def test_recognizing_a_patient_is_no_win(lesson, rng, drop, relation):
    people = noise(rng, 60, 5).assign(patient=range(60), y=["a", "b"] * 30)
    visits = pd.concat([people] * 4, ignore_index=True)
    visits.iloc[:, :5] += rng.normal(0, 0.05, (240, 5)).round(2)
    run = lesson(visits.drop(columns=drop).sample(frac=1, random_state=0))
    assert run["result"]["score"] > 0.8
    assert f"Related: {relation} (" in run["report"]
    assert "Beats the baseline: unclear" in run["report"]


def test_a_true_rule_wins_although_the_rows_are_related(lesson, rng):
    visits = pd.concat([noise(rng, 60).assign(patient=range(60))] * 4)
    visits["dose"] = rng.normal(size=240).round(2)
    run = lesson(visits.assign(y=visits["dose"] > 0))
    assert "Related: " in run["report"]
    assert "Beats the baseline: yes" in run["report"]


def test_random_walks_do_not_predict_each_other(lesson, rng):
    run = lesson(noise(rng, 300, 4).cumsum().round(2), "x0")
    assert run["result"]["score"] < run["result"]["baseline"] * 0.7
    assert "Related: neighboring rows (" in run["report"]
    assert "Beats the baseline: unclear" in run["report"]


def test_a_few_huge_targets_do_not_hide_a_true_feature(lesson, rng):
    table = noise(rng, 1000)
    views = np.exp(3 + table["x0"] + 1.5 * rng.normal(size=1000))
    run = lesson(table.assign(y=views.round()))
    assert "Model: linear, on logs" in run["report"]
    assert run["result"]["score"] < run["result"]["baseline"]


def test_nine_measurements_are_not_nine_classes(lesson):
    run = lesson(pd.DataFrame({"x": range(9), "y": np.arange(9) * 1.5}))
    assert "Test: mean absolute error" in run["report"]


def test_a_box_that_is_ticked_or_empty_is_a_feature(lesson, rng):
    run = lesson(noise(rng, 60, 1).assign(box=["v", None] * 30, y=[0, 1] * 30))
    assert "Feature: box" in run["report"]
    assert "Test: 12 of 12 right" in run["report"]


def test_a_short_survey_keeps_its_repeats(lesson, rng):
    table = pd.DataFrame(rng.choice(["yes", "no"], (200, 3))).add_prefix("q")
    table["y"] = (table["q0"] == "yes") ^ (rng.random(200) < 0.1)
    run = lesson(table)
    assert "Rows: 200 of 200" in run["report"]
    assert run["result"]["verdict"] == "yes"


def test_noise_does_not_beat_the_baseline(lesson, rng):
    run = lesson(noise(rng, 200, 1).assign(y=rng.normal(4, 0.4, 200).round(1)))
    assert re.search("Beats the baseline: (no|unclear)", run["report"])


@pytest.mark.parametrize("n_rare", [1, 2])
def test_rare_classes_are_found(lesson, rng, n_rare):
    y = rng.choice(n_rare + 1, 2000, p=[1 - 0.06 * n_rare] + [0.06] * n_rare)
    table = noise(rng, 2000)
    for rare in range(n_rare):
        table[f"x{rare}"] += 1.6 * (y == rare + 1)
    run = lesson(table.round(2).assign(y=y))
    assert run["result"]["score"] < run["result"]["baseline"]
    assert min(run["result"]["recalls"].values()) > 0.4
    assert "Beats the baseline: yes" in run["report"]


def test_the_one_true_feature_stays_even_if_it_counts_the_rows(lesson, rng):
    table = noise(rng, 50, 1).assign(year=range(1970, 2020))
    table["y"] = (table["year"] + rng.normal(size=50)).round(1) / 50
    run = lesson(table)
    assert "Feature: year" in run["report"]
    with_it, without_it = scores_in_leak_line(run, "year")
    assert with_it < without_it / 5
    assert run["result"]["verdict"] == "yes"


def test_leaks_that_cover_for_each_other_are_all_named(lesson, rng):
    left = np.arange(200) < 90
    table = noise(rng, 200).assign(
        id=range(200),
        days=np.where(left, rng.integers(1, 300, 200), np.nan),
        fee=np.where(left, np.nan, rng.integers(100, 200, 200)),
        y=np.where(left, "left", "stay"),
    )
    run = lesson(table)
    for name in "id", "days", "fee":
        with_it, without_it, with_none = scores_in_leak_line(run, name)
        assert min(with_it, without_it) > 0.95 and with_none < 0.65
    run = lesson(table, drop=["id", "days", "fee"])
    assert run["features"] == ["x0", "x1", "x2"]
    assert "Check for a leak" not in run["report"]
    assert run["result"]["verdict"] != "yes"


@pytest.mark.parametrize("option", ["keep", "drop"])
def test_a_typo_in_a_list_is_an_error(lesson, rng, option):
    table = noise(rng, 30, 1).assign(grade=range(30), y=["a", "b"] * 15)
    with pytest.raises(ValueError, match=r"'Grade'.*'x0', 'grade', 'y'"):
        lesson(table, **{option: ["Grade"]})


def test_new_rows_in_a_new_process_get_the_same_answers(lesson, rng):
    table = pd.DataFrame(
        {
            "sex": rng.choice(["male", "female"], 150),
            "floor": rng.choice(["3", "4", "ground", "roof", "cellar"], 150),
        }
    )
    table["y"] = (table["sex"] == "male") + 2.0 * (table["floor"] == "3")
    table["y"] += rng.normal(0, 0.1, 150).round(3)
    run = lesson(table)
    typed = pd.DataFrame({"sex": ["Male", "female"], "floor": [3, None]})
    typed.to_csv("new.csv", index=False)
    exact = pd.DataFrame({"sex": ["male", "female"], "floor": ["3", None]})
    expected = predict_rows(run["saved"], exact)["prediction"].tolist()
    assert expected[0] == pytest.approx(3, abs=0.2)
    assert predict_in_a_new_process(run, "new.csv") == pytest.approx(expected)
    with pytest.raises(ValueError, match="'mail' in 'sex'"):
        predict_rows(run["loaded"], exact.assign(sex="mail"))


def test_columns_that_need_converting_and_a_tiny_target(lesson, rng):
    table = noise(rng, 120).assign(
        power=[f"{n} bhp" for n in range(120)],
        sold=pd.date_range("2020-01-01", periods=120),
        remark=[f"seen by buyer {n}" for n in range(120)],
        model=[f"M{n}" for n in range(120)],
    )
    table["y"] = (0.003 + table["x0"] / 1e3 + table["x1"] / 1e4).round(7)
    run = lesson(table, keep=["model"])
    for name, why in ("power", "unit"), ("sold", "dates"), ("remark", "text"):
        assert re.search(rf"Left out: {name} \(.*{why}", run["report"])
    assert run["model"][0].transform(run["X_test"]).shape[1] <= 53
    written = re.search(r"Test: mean absolute error (\S+)", run["report"])[1]
    assert float(written) == pytest.approx(run["result"]["score"], rel=1e-3)


def test_two_dates_as_classes_and_names_that_clash(lesson, rng):
    table = noise(rng, 60, 1).assign(ans=["a", "b"] * 30, ans_a=rng.random(60))
    table["y"] = np.where(table["x0"] > 0, "2024-01-01", "2024-02-01")
    run = lesson(table)
    assert "Classes: 2024-01-01, 2024-02-01" in run["report"]
    assert run["features"] == ["x0", "ans", "ans_a"]


@pytest.mark.parametrize(
    ("y", "target", "message"),
    [
        (range(40), "Y", r"No column is named 'Y'.*\['x0', 'x1', 'x2', 'y'\]"),
        (2026, "y", "has 1 different"),
        (np.nan, "y", "empty in every row"),
        (pd.date_range("2020-01-01", periods=40), "y", "40 different"),
        ([*range(38), "absent", "sick"], "y", "missing="),
    ],
)
def test_a_wrong_target_is_explained(lesson, rng, y, target, message):
    with pytest.raises(ValueError, match=message):
        lesson(noise(rng, 40).assign(y=y), target)


@pytest.mark.parametrize(
    ("columns", "line"),
    [
        ({"x": [0.5, 1.5, 9.5, 8.5] * 3, "y": list("aabb") * 3}, "12 of 12"),
        ({"x": list("pq") * 10, "y": [*"ab" * 9, *"cb"]}, "to test: 1"),
        (
            {
                "x": [np.inf, *np.sin(range(19))],
                "y": [*np.cos(range(19)), np.inf],
            },
            "no label: 1",
        ),
    ],
    ids=["tiny", "only text, and a lone class", "infinity"],
)
def test_awkward_tables(lesson, columns, line):
    run = lesson(pd.DataFrame(columns))
    assert run["features"] == ["x"]
    assert line in run["report"]


@pytest.mark.parametrize("regression", [False, True])
def test_every_cell_runs_twice_on_hebrew(lesson, rng, capsys, regression):
    hours = rng.normal(5, 2, 80).round(1)
    table = pd.DataFrame(
        {
            "שעות": np.where(rng.random(80) < 0.1, np.nan, hours),
            "עיר $_$": rng.choice(["חיפה", "אילת"], 80),
            "שנה": 2026,
            "ריק": np.nan,
            "עבר": hours if regression else np.where(hours > 5, "כן", "$^$"),
        }
    )
    table.to_excel("own.xlsx", index=False)
    run = lesson("own.xlsx", "עבר", draw=True, times=2)
    assert run["features"] == ["שעות", "עיר $_$"]
    assert "Left out: שנה (has one value only)" in run["report"]
    assert "Beats the baseline: yes" in run["report"]
    assert len(list(run["folder"].glob("*.png"))) == (2 if regression else 3)
    assert not re.search("gym|Yoga|renewed", capsys.readouterr().out)


@needs_real
def test_strokes_are_found_although_accuracy_falls(lesson):
    run = lesson(REAL / "tables" / "stroke.csv", "stroke")
    assert run["result"]["auc"] > 0.78
    assert run["result"]["recalls"]["1"] > 0.6
    assert run["threshold"] < 0.2
    assert "Beats the baseline: yes" in run["report"]


@needs_real
def test_used_cars_lose_their_copies(lesson):
    run = lesson(REAL / "tables" / "used_cars.csv", "selling_price")
    assert "copy: 1202" in run["report"]
    assert not run["rows"].duplicated().any()
    for name in "mileage", "engine", "max_power":
        assert "with a unit" in run["left_out"][name]


@needs_real
@pytest.mark.parametrize(
    ("name", "target", "suspect"),
    [
        ("penguins.csv", "species", "bill_length_mm"),
        ("pl_flats_semicolon_decimal_comma.csv", "price_PLN", "price_EUR"),
    ],
)
def test_real_tables(lesson, name, target, suspect):
    run = lesson(REAL / "tables" / name, target)
    assert len(run["y"]) == len(run["table"])
    assert f"Check for a leak: {suspect} " in run["report"]
    assert "Beats the baseline: yes" in run["report"]

import pytest

from edubook import read_table


@pytest.fixture(scope="module")
def gym(run):
    return read_table(run.files / "gym.csv")


def test_the_file_is_untidy(run, gym):
    assert run.printed("spoil").startswith("Gym members")
    assert gym["km"].dtype == float
    assert set(gym["sport"].dropna()) == {"Yoga", "Boxing", "None"}
    assert gym["age"].isna().any()
    assert run["clean.n_unlabeled"] > 1
    assert run["clean.n_repeated"] > 1


def test_the_classes_are_no_and_yes(run):
    assert run["task.classes"] == ["no", "yes"]


def test_the_useless_columns_and_the_leak_are_left_out(run):
    assert list(run["useless.left_out"]) == ["member", "city"]
    assert run["features.suspects"] == "next_fee"
    assert run["features.features"] == ["age", "visits", "km", "sport"]


def test_the_fee_gives_the_answer_away(run, gym):
    known = gym.dropna(subset="renewed")
    assert ((known["next_fee"] > 0) == (known["renewed"] == "yes")).all()
    assert run["leak_solution.leaky_error"] < 0.01


def test_sport_becomes_four_columns(run):
    columns = run["encode.recipe"]["mean"]
    assert sum(name.startswith("sport_") for name in columns) == 4


def test_both_models_beat_the_baseline_and_are_close(run):
    errors = run["compare.errors"]
    assert max(errors["linear"], errors["network"]) < errors["baseline"] - 0.08
    assert abs(errors["linear"] - errors["network"]) < 0.06


def test_the_chosen_model_beats_the_baseline_on_the_test_set(run):
    assert run["test.test_error"] < run["test.baseline_error"] - 0.08
    report = (run.files / "report.txt").read_text("utf-8")
    assert "Left out: next_fee (may be a leak)" in report
    assert "Beats the baseline: yes" in report


def test_the_loaded_model_predicts_the_same(run):
    assert run["save.answers"] == run["test.y_pred"][:3]

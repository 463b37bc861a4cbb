import pytest

from edubook import read_table


@pytest.fixture(scope="module")
def gym(run):
    return read_table(run.files / "sample" / "made_up_gym.csv")


def test_the_file_is_untidy(run, gym):
    assert gym["member"].nunique() == 800
    assert set(gym["sport"].dropna()) == {"Yoga", "Boxing", "None"}
    assert gym["age"].isna().any()
    assert run["rows.row_counts"]["no label"] > 1


def test_the_copies_and_nothing_else_are_removed(run, gym):
    labelled = gym.dropna(subset="renewed")
    assert run["rows.row_counts"]["copy"] == labelled.duplicated().sum() > 1


def test_most_members_renew(run):
    assert run["task.classes"] == ["no", "yes"]
    assert run["test.result"]["baseline"] > 0.7


def test_the_two_suspects_are_the_fee_and_the_visits(run):
    assert run["alone.suspects"] == ["next_fee", "visits"]
    alone = dict(run["alone.alone"])
    assert min(alone.pop("next_fee"), alone.pop("visits")) > 0.8
    assert max(alone.values()) < 0.7
    assert run["decide.features"] == ["age", "visits", "km", "sport"]


def test_the_fee_gives_the_answer_away(run, gym):
    known = gym.dropna(subset="renewed")
    assert ((known["next_fee"] > 0) == (known["renewed"] == "yes")).all()
    assert run["leak_solution.leaky_score"] > 0.995


def test_all_beat_the_baseline_and_the_network_ties_with_the_line(run):
    scores, spread = run["compare.scores"], run["compare.spread"]
    assert min(scores["linear"], scores["forest"], scores["network"]) > 0.85
    gap = abs(scores["linear"] - scores["network"])
    assert gap < min(spread["linear"], spread["network"])


def test_the_model_leans_on_the_visits(run):
    without = float(run["without.results"]["visits"].split()[0])
    assert without < run["compare.scores"]["linear"] - 0.15


def test_the_members_are_unrelated(run):
    assert run["related.related"] == []


def test_the_threshold_favors_the_rare_class(run):
    assert run["threshold.threshold"] > 0.55


def test_most_of_each_class_is_found(run):
    assert min(run["test.result"]["recalls"].values()) > 0.65
    report = (run.files / "report.txt").read_text("utf-8")
    assert "Left out: next_fee (is listed in drop)" in report
    assert "Check for a leak: visits" in report
    assert "Beats the baseline: yes" in report


def test_the_loaded_model_predicts_the_same(run):
    expected = [run["task.classes"][c] for c in run["test.y_pred"][:3]]
    assert list(run["load.answers"]["prediction"].values()) == expected

import numpy as np
from pytest import approx
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import accuracy_score, confusion_matrix
from sklearn.model_selection import train_test_split


def test_the_table_and_the_meaning_of_its_labels(run):
    assert "(569, 31)" in run.printed("data")
    assert run["classes.counts"] == {"malignant": 212, "benign": 357}
    assert run["classes.class_names"] == [*load_breast_cancer().target_names]


def test_malignant_nuclei_are_larger_and_more_dented(run):
    ratios = {
        feature: means["malignant"] / means["benign"]
        for feature, means in run["means.means"].items()
    }
    assert ratios["mean area"] > 2 and ratios["mean concavity"] > 2
    assert ratios["mean fractal dimension"] == approx(1, abs=0.01)


def test_the_published_split(run):
    assert (run["split.n_train"], run["split.n_test"]) == (455, 114)


def test_both_scalers_learn_from_the_training_rows_alone(run):
    areas = load_breast_cancer(as_frame=True).data["mean area"]
    train, _ = train_test_split(areas, test_size=0.2, random_state=2)
    summary = run["two_scalers.summary"]
    assert summary["min-max"]["mean"] == approx(
        (train.mean() - train.min()) / (train.max() - train.min())
    )
    assert [summary["min-max"][n] for n in ("min", "max")] == approx([0, 1])
    z_score = [summary["z-score"][n] for n in ("mean", "std")]
    assert z_score == approx([0, 1], abs=0.005)


def test_the_loss_starts_near_ln_2_and_falls_fast_at_first(run):
    losses = run["train.losses"]
    assert len(losses) == 1000
    assert losses[0] == approx(np.log(2), abs=0.08)
    assert losses[-1] < 0.06 and losses[100] < 0.15


def test_our_accuracy_is_scikit_learns(run):
    y_test = np.ravel(run["evaluate.y_test"])
    y_pred = np.ravel(run["evaluate.y_pred"])
    assert run["evaluate.accuracy"] == approx(accuracy_score(y_test, y_pred))
    assert run["five.share"] == approx(accuracy_score(y_test[:5], y_pred[:5]))


def test_the_published_accuracy_is_far_above_the_baseline(run):
    assert run["evaluate.right"] >= 108
    assert run["evaluate.baseline"] == approx(69 / 114)
    if run.has_published_seed:
        assert "110 of 114, 96.49%" in run.printed("evaluate")


def test_one_malignant_case_of_45_is_missed(run):
    (_, missed), (false_alarms, _) = confusion_matrix(
        np.ravel(run["evaluate.y_test"]), np.ravel(run["evaluate.y_pred"])
    )
    assert run["mistakes.missed"] == missed == 1
    assert run["mistakes.malignant"] == 45
    assert run["alarms_solution.false_alarms"] == false_alarms >= 2
    assert run["mistakes.n_wrong"] == missed + false_alarms


def test_the_model_is_mostly_sure_even_of_the_missed_case(run):
    p = np.ravel(run["five.probabilities"])
    sure = (p < 0.05) | (p > 0.95)
    assert sure.mean() > 0.75 and sure[:10].mean() > 0.5
    assert p[np.ravel(run["evaluate.y_test"]) == 0].max() > 0.8


def test_the_missed_cancer_waits_behind_two_benign_lumps(run):
    queue = run["queue_solution.queue"]
    labels = load_breast_cancer().target[queue].tolist()
    place = queue.index(40)
    assert labels[0] == labels[place] == 0
    assert labels[:place].count(1) == 2
    assert run["queue_solution.ranked"]["risk"]["40"] < 0.2

from pytest import approx


def test_the_split_by_hand_is_scikit_learns_first_question(run):
    assert run["split.feature"] == run["tree.asked"][0] == "km"
    assert run["split.threshold"] == approx(run["tree.first_cut"])
    assert run["split.after"] < run["gini.before"] - 0.03


def test_the_small_tree_has_not_found_a_rush_hour(run):
    assert run["tree.asked"].count("hour") < 2


def test_a_deep_tree_overfits(run):
    on_training, on_folds = run["depth.on_training"], run["depth.on_folds"]
    assert on_training == sorted(on_training)
    assert on_training[-1] > 0.995
    assert on_folds[-1] < on_training[-1] - 0.15
    assert on_folds[0] < max(on_folds) - 0.04
    assert 2 < run["depth.best_depth"] < 20


def test_both_ensembles_improve_on_the_tree_and_the_line(run):
    mean = run["contest.results"]["mean"]
    assert mean["line"] < mean["tree"]
    assert min(mean["forest"], mean["boosting"]) > mean["tree"] + 0.02


def test_the_network_does_not_overtake_boosting(run):
    mean = run["contest.results"]["mean"]
    assert mean["boosting"] > mean["network"] > mean["line"]


def test_importance_recovers_the_rule(run):
    assert run["shuffle.broken"] < run["shuffle.intact"] - 0.08
    drops = run["importance.drops"]
    middle = drops["rain"], drops["day"]
    assert min(drops["hour"], drops["km"]) > max(middle)
    assert min(middle) > 0.025
    assert abs(drops["ticket"]) < 0.02


def test_boosting_beats_always_on_time(run):
    assert run["data.share_late"] < 0.5
    assert run["test.baseline"] + 0.15 < run["test.accuracy"] < 0.95


def test_the_line_is_at_least_as_good_on_the_real_table(run):
    line, forest = run["tumours_solution.pair"]
    assert line >= forest

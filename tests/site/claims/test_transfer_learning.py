import numpy as np
from timm.data import ImageNetInfo


def test_two_answers_are_right_and_two_are_wrong(run):
    assert run["predict.answers"] == [
        "Egyptian cat",
        "espresso",
        "drilling platform",
        "bobsled",
    ]


def test_the_rocket_is_a_confident_mistake_and_the_astronaut_is_not(run):
    *_, rocket, astronaut = run["predict.confidence"]
    assert rocket > 0.6
    assert astronaut < 0.2


def test_imagenet_has_goldfish_and_no_astronaut():
    names = " ".join(ImageNetInfo().label_descriptions())
    assert "goldfish" in names and "toilet paper" in names
    assert "astronaut" not in names


def test_the_votes_come_from_the_face_and_from_the_towers(run):
    cat, _, rocket, _ = np.array(run["where.heat"])
    assert cat[1:-1, 1:-1].max() == cat.max()
    assert rocket.max(axis=0).argmax() in (0, 1, 5, 6)


def test_training_from_scratch_is_a_real_rival(run):
    assert run["new_head.scratch_mean"] > 0.65


def test_the_frozen_backbone_makes_far_fewer_mistakes(run):
    scratch, frozen = run["new_head.scratch_mean"], run["new_head.frozen_mean"]
    assert 1 - frozen < 0.65 * (1 - scratch)


def test_the_score_moves_between_training_sets(run):
    assert np.ptp(run["scratch.scratch_scores"]) > 0.01


def test_fine_tuning_is_a_tie(run):
    assert abs(run["fine_tune.after"] - run["fine_tune.before"]) < 0.05


def test_three_examples_are_enough(run):
    assert sorted(run["new_head.y_train"]) == sorted(list(range(6)) * 3)
    assert run["test.test_accuracy"] > 0.8


def test_an_upside_down_cat_is_less_certain(run):
    upright = run["predict.confidence"][0]
    assert run["upside_down_solution.upside_down"] < upright - 0.1


def test_the_centres_get_most_of_the_heads_score(run):
    centres = run["centers_solution.center_accuracy"]
    assert centres > 0.8 * run["fine_tune.before"]

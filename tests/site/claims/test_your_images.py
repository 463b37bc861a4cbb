def test_ten_examples_of_each_letter(run):
    assert sorted(run["data.y_train"]) == sorted(list(range(22)) * 10)


def test_training_from_scratch_memorizes_and_struggles(run):
    assert run["scratch.memorized"] > 0.95
    assert 0.25 < run["scratch.scratch_accuracy"] < 0.6


def test_pretraining_sees_no_hebrew(run):
    assert run["pretrain.others"].isascii()


def test_both_kinds_of_transfer_do_much_better(run):
    floor = run["scratch.scratch_accuracy"] + 0.15
    assert run["freeze.frozen_accuracy"] > floor
    assert run["fine_tune.tuned_accuracy"] > floor
    assert run["test.test_accuracy"] > floor


def test_fine_tuning_gains_nothing(run):
    change = run["fine_tune.tuned_accuracy"] - run["freeze.frozen_accuracy"]
    assert change < 0.015


def test_there_are_eight_mistakes_to_show(run):
    assert sum(run["test.wrong"]) >= 8


def test_a_backbone_without_weights_only_guesses(run):
    assert "576" in run.printed("mobilenet")
    assert run["photo_head.photo_accuracy"] <= 0.5
    assert "Not pretrained" in run.printed("photo_head")


def test_an_untrained_backbone_is_worse_than_training_from_scratch(run):
    control = run["control_solution.control_accuracy"]
    assert control < run["scratch.scratch_accuracy"] - 0.05

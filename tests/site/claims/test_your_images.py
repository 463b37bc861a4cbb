def test_the_planted_copy_is_found(run):
    assert "Copies left out: 1\n" in run.printed("read")
    assert "cat/small.jpg (copy of cat/11.jpg)" in run.printed("read")


def test_the_three_sets_share_no_photo(run):
    rows = [run[f"split.{name}_rows"] for name in ("train", "val", "test")]
    assert sorted(sum(rows, [])) == list(range(len(run["split.y"])))


def test_colour_alone_does_well_and_the_backbone_no_worse(run):
    colour = run["trials.color_accuracy"]
    assert colour > run["trials.guess_accuracy"] + 0.25
    assert run["best.best_accuracy"] >= colour


def test_the_model_beats_the_baseline_with_a_wide_interval(run):
    assert "Beats the baseline: yes" in run.printed("test")
    assert run["test.test_accuracy"] > 0.85
    assert run["test.lowest"] < run["test.test_accuracy"] - 0.15


def test_the_saved_model_answers_as_the_lesson_did(run):
    last = run["test.y_pred"][-1]
    assert run["predict.answer"] == run["read.classes"][last]


def test_the_results_are_saved(run):
    assert {file.name for file in run.files.glob("*.*")} == {
        *("model.pt", "report.txt", "photos.png"),
        *("loss.png", "confusion.png", "mistakes.png"),
    }

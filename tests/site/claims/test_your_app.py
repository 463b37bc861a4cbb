def test_the_model_is_far_above_the_baseline(run):
    assert run["train.accuracy"] > max(0.87, run["train.baseline"] + 0.25)


def test_each_slip_loses_most_of_the_lead(run):
    scores, baseline = dict(run["slips.scores"]), run["train.baseline"]
    right = scores.pop("as in training")
    assert right == run["train.accuracy"]
    assert len(scores) == 3
    assert max(scores.values()) < (right + baseline) / 2


def test_two_kilometres_on_foot_in_25_minutes_is_late(run):
    assert run["answer.good"].startswith("Answer: late\nlate: ")


def test_unreadable_input_is_told_what_to_do(run):
    replies = run["bad_input.replies"]
    for name, advice in (
        ("nothing", "Fill in the form"),
        ("a word", "'km' takes plain numbers, not 'three'"),
        ("a new category", "Use one of ['bike', 'bus', 'walk']"),
    ):
        assert replies[name].startswith("Cannot answer.")
        assert advice in replies[name]


def test_doubtful_input_gets_an_answer_and_a_warning(run):
    replies = run["bad_input.replies"]
    assert "\nCareful: the model answered without km." in replies["a gap"]
    assert replies["meters"].splitlines()[:3] == [
        "Answer: late",
        "Careful: in training, km was 0.5 to 5.",
        "late: 100%",
    ]


def test_it_serves_and_shares_only_when_asked(run):
    assert not run["launch.serve"] and not run["launch.share"]
    assert "Set serve = True" in run.printed("launch")


def test_the_page_has_a_field_for_each_column(run):
    assert run.printed("page").strip() == (
        "fields: ['km', 'minutes', 'transport']"
    )

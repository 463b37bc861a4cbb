from pytest import approx


def gap(audit):
    return audit["recall"]["city"] - audit["recall"]["village"]


def test_a_good_score_hides_the_villages(run):
    assert run["train.overall"] > 0.8
    assert gap(run["audit.first"]) > 0.45
    assert 500 < run["audit.first"]["rows"]["village"] < 1000


def test_neither_skill_nor_numbers_explain_the_gap(run):
    city, village = run["suspects.pass_rates"]
    assert [city, village] == approx([0.5, 0.5], abs=0.05)
    assert gap(run["suspects.balanced"]) > 0.45


def test_the_committee_treated_equal_grades_unequally(run):
    assert run["labels.city_75"] > run["labels.village_75"] + 0.4


def test_most_of_the_gap_survives_deleting_the_column(run):
    assert gap(run["blind.blind"]) > 0.6 * gap(run["audit.first"])
    assert run["proxy.guessed"] > 0.97 > 0.85 > run["proxy.always_city"]


def test_better_labels_are_fairer_and_more_accurate(run):
    first, repaired = run["audit.first"], run["repair.repaired"]
    assert abs(gap(repaired)) < 0.09
    gains = {
        group: repaired["accuracy"][group] - first["accuracy"][group]
        for group in ("city", "village")
    }
    assert gains["village"] > 0.15
    assert gains["city"] == approx(0, abs=0.015)


def test_a_few_facts_single_most_people_out(run):
    one, two, three = run["unique.alone"]
    assert one < 0.01 and two > 0.5 and three > 0.95


def test_the_card_holds_the_test_results(run):
    final = run["card.final"]
    assert abs(gap(final)) < 0.06
    card = (run.files / "model_card.txt").read_text("utf-8")
    for recall in final["recall"].values():
        assert 0.8 < recall < 0.95
        assert str(round(recall, 3)) in card


def test_false_alarms_alone_would_flatter_the_model(run):
    city, village = run["false_alarms_solution.alarm_rates"]
    assert village < city - 0.08


def test_with_no_proxy_the_refusals_fall_on_everyone(run):
    plain = run["no_proxy_solution.plain"]
    assert abs(gap(plain)) < 0.07
    for better in run["audit.first"], run["repair.repaired"]:
        assert plain["recall"]["city"] < better["recall"]["city"] - 0.03


def test_blurring_protects_most_but_not_all(run):
    assert 0 < run["blur_solution.still_alone"] < 0.04

from functools import cache

import numpy as np
from pytest import approx

CARDS = [*range(1, 11), 10, 10, 10]


def add(total, ace, card):
    hard = total - 10 * ace + card
    usable = (ace or card == 1) and hard <= 11
    return hard + 10 * usable, bool(usable)


@cache
def stick(ours, total, ace):
    if total >= 17:
        return 1 if total > 21 else np.sign(ours - total)
    return np.mean([stick(ours, *add(total, ace, card)) for card in CARDS])


@cache
def exact_values(total, ace, shown):
    """What sticking and hitting are worth, with the best play afterwards."""
    after = [add(total, ace, card) for card in CARDS]
    hit = [-1 if t > 21 else max(exact_values(t, a, shown)) for t, a in after]
    return stick(total, *add(0, False, shown)), np.mean(hit)


def test_even_the_best_policy_loses_about_four_hundredths():
    def value(first, second, shown):
        hand = add(*add(0, False, first), second)
        if hand[0] == 21:  # wins, unless the dealer was dealt 21 too
            return np.mean([{shown, card} != {1, 10} for card in CARDS])
        return max(exact_values(*hand, shown))

    best = [value(a, b, c) for a in CARDS for b in CARDS for c in CARDS]
    assert np.mean(best) == approx(-0.04, abs=0.005)


def test_the_table_is_near_the_exact_values_in_common_states(run):
    assert run["train.twenty"] == approx(exact_values(20, False, 10), abs=0.2)
    assert run["train.sixteen"] == approx(exact_values(16, False, 10), abs=0.3)
    assert run["train.eleven"][1] > run["train.eleven"][0]
    assert run["train.rare_visits"] < 60


def test_most_of_the_gain_comes_early(run):
    untrained, late = run["test.scores"]["random"][0], run["train.late"]
    assert late == approx(-0.15, abs=0.04)
    assert run["train.early"] - untrained > 0.7 * (late - untrained)


def test_the_map_has_the_shape_of_the_known_strategy(run):
    hard, soft = np.array(run["vote.maps"]) >= 2  # rows are sums from 12
    against_low, against_high = hard[1:5, 1:6].mean(), hard[1:5, 6:].mean()
    assert against_low < 0.3
    assert against_high > against_low + 0.2
    assert not hard[7:].any()
    assert soft[:6].mean() > hard[:6].mean() + 0.15


def test_learning_beats_chance_ties_with_the_rule_and_still_loses(run):
    scores = run["test.scores"]
    (learned, margin), (dealer, _) = scores["learned"], scores["dealer"]
    assert scores["random"][0] + 0.25 < learned < 0
    assert abs(learned - dealer) < 2.5 * margin
    if run.has_published_seed:
        assert abs(learned - dealer) < 2**0.5 * margin


def test_never_passing_21_loses_too(run):
    assert run["timid_solution.timid_mean"] < 0
    assert np.mean([stick(13, *add(0, False, c)) for c in CARDS]) < 0

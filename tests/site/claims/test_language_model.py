import re

import numpy as np


def is_hebrew(text):
    return bool(re.search("[א-ת]", text))


def is_english(text):
    return bool(re.search("[A-Za-z]", text))


def share_mixed(lines):
    return np.mean([is_hebrew(line) and is_english(line) for line in lines])


def test_no_line_is_in_two_sets(run):
    parts = [run[f"read.{part}_lines"] for part in ("train", "val", "test")]
    assert len(set().union(*parts)) == sum(map(len, parts))


def test_many_long_contexts_were_never_met(run):
    assert run["longer.unmet"] > 0.35


def test_the_network_and_the_longer_counts_beat_pairs(run):
    losses = run["compare.losses"]
    assert losses["pairs"] < losses["blind guess"] - 1.5
    assert losses["network"] < losses["pairs"] - 0.15
    assert losses["longer counts"] < losses["pairs"] - 0.1


def test_the_network_ties_with_the_longer_counts(run):
    losses = run["compare.losses"]
    margin = 0.03 if run.has_published_seed else 0.1
    assert abs(losses["network"] - losses["longer counts"]) < margin


def test_the_commonest_follower_of_he_is_the_end(run):
    lines = [line + "\n" for line in run["read.train_lines"]]
    after = re.findall("(?s)ה(?=(.))", "".join(lines))
    assert max(set(after), key=after.count) == "\n"


def test_the_alphabets_drift_apart(run):
    letters = run["encode.letters"][2:42]
    points = np.array(run["letter_map.points"])
    sides = [
        points[[test(letter) for letter in letters]]
        for test in (is_hebrew, is_english)
    ]
    centres = np.array([side.mean(axis=0) for side in sides])
    for own, side in enumerate(sides):
        distances = np.linalg.norm(side[:, None] - centres, axis=2)
        assert (distances.argmin(axis=1) == own).mean() > 0.75


def test_it_invents_new_names_in_each_language(run):
    invented = run["invent.invented"]
    assert run["invent.new"] > 0.9
    assert min(sum(map(f, invented)) for f in (is_hebrew, is_english)) > 60
    assert share_mixed(invented) < 0.1


def test_the_cold_writer_repeats_and_the_hot_one_mixes_alphabets(run):
    cold, hot = run["temperatures.different"]
    assert cold < 175 and hot > 190
    assert share_mixed(run["temperatures.hot"]) > 0.25


def test_any_one_name_is_very_unlikely(run):
    assert 0 < run["whole_solution.whole"] < 1e-4

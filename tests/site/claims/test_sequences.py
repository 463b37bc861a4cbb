import numpy as np


def test_no_window_crosses_the_split_in_time(run):
    train, val, test = run["windows.days"]
    assert 0 == train[0] < train[1] < val[0] < val[1] < test[0] < test[1]
    assert test[1] == 4 * 365 - 1


def test_a_week_ago_is_a_far_better_rule_than_today(run):
    assert run["baselines.like_last_week"] < 0.6 * run["baselines.like_today"]


def test_both_models_beat_both_rules_on_sales(run):
    errors = run["contest.errors"]
    assert errors["7 days ago"] < 0.6 * errors["today"]
    assert errors["LSTM"] < 0.98 * errors["7 days ago"]
    assert errors["linear"] < 0.98 * errors["7 days ago"]


def test_the_linear_model_is_not_far_from_the_lstm(run):
    errors = run["contest.errors"]
    assert abs(errors["linear"] - errors["LSTM"]) < 0.15 * errors["linear"]


def test_no_model_gains_anything_on_share_prices(run):
    errors = run["shares_errors.errors"]
    for model in "linear", "LSTM":
        assert 0.98 < errors[model] / errors["today"] < 1.08


def test_the_forecast_of_the_share_is_a_day_late(run):
    guesses = np.array(run["shares.price_guesses"]["LSTM"])
    prices = np.array(run["shares.paid"])
    late = np.abs(guesses[1:] - prices[:-1]).mean()
    assert late < 0.35 * np.abs(guesses - prices).mean()


def test_two_weeks_beat_one(run):
    assert (
        run["two_weeks_solution.two_weeks"] < run["baselines.like_last_week"]
    )

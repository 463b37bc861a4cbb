import math

import pandas as pd
from pytest import approx


def test_power_and_dates_arrive_as_text(run):
    assert run["look.numeric"] == ["km", "price"]


def test_label_and_position_differ_after_sorting(run):
    prices = run["read.cars"]["price"]
    assert run["select.labelled"] == prices["0"]
    assert run["select.first"] == min(prices.values()) != prices["0"]


def test_filling_leaves_the_table_as_it_was(run):
    assert run["missing.filled"]["3"] == run["missing.median_km"]
    assert math.isnan(run["missing.cars"]["km"]["3"])


def test_corollas_are_dearest_and_there_is_one_clio(run):
    summary = pd.DataFrame(run["group.summary"])
    assert summary["mean"].idxmax() == "Corolla"
    assert summary.loc["Clio", "count"] == 1


def test_within_a_model_the_price_falls_with_the_distance(run):
    cars = pd.DataFrame(run["read.cars"]).dropna(subset="km")
    for _, prices in cars.sort_values("km").groupby("model")["price"]:
        assert prices.is_monotonic_decreasing


def test_an_inner_join_loses_the_clio(run):
    joined = pd.DataFrame(run["join.joined"])
    assert (run["join.n_left"], run["join.n_inner"]) == (8, 7)
    assert joined.loc[joined["maker"].isna(), "model"].tolist() == ["Clio"]


def test_the_car_in_kilowatts_is_the_strongest(run):
    cars = pd.DataFrame(run["convert_units.cars"]).set_index("power")
    assert cars.loc["74 bhp", "bhp"] == 74
    assert cars["bhp"].idxmax() == "110 kW"
    assert cars["bhp"].max() == approx(110_000 / 745.7, abs=0.01)
    assert not any(run["convert_units.lost"].values())


def test_dates_are_read_day_first_and_the_false_one_is_listed(run):
    assert run["dates.bad_dates"] == "31/02/2025"
    assert run["date_parts.waits"]["0"] == (31 - 3) + 28 + 31 + 1
    assert math.isnan(run["date_parts.waits"]["4"])


def test_the_saved_table_is_numbers_with_its_gaps(run):
    saved = pd.read_csv(run.files / "clean_cars.csv")
    assert list(saved.select_dtypes(exclude="number")) == ["model"]
    assert saved["km"].isna().sum() == 1

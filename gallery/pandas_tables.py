"""Asking questions of a table with pandas, and cleaning it."""

# %% setup
from io import StringIO

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from edubook import check_answer, output_folder, show, snapshot, use_book_style

use_book_style()

# %% read
text = """model,km,price,power,listed
Picanto,90,38,74 bhp,03/01/2025
Corolla,120,62,132 bhp,15/01/2025
Picanto,30,56,84 bhp,02/02/2025
Octavia,,71,110 kW,20/02/2025
Corolla,45,94,121.5 bhp,31/02/2025
Octavia,150,49,,07/03/2025
Picanto,140,26,69 bhp,11/03/2025
Clio,60,47,90 bhp,28/03/2025
"""
cars = pd.read_csv(StringIO(text))
show(cars)

# %% look
numeric = list(cars.select_dtypes("number").columns)
print(cars.shape, numeric)
show(cars.describe().round(1))

# %% select
mean_price = cars["price"].mean()
print("mean price:", mean_price)

by_price = cars.sort_values("price")
show(by_price[["model", "price"]].head(3))
labelled, first = by_price.loc[0, "price"], by_price["price"].iloc[0]
print("label 0:", labelled, " position 0:", first)

# %% filter
affordable = cars["price"] <= 60
little_used = cars["km"] < 100
choices = cars[affordable & little_used]
show(choices[["model", "km", "price"]])

# %% change
cars["offer"] = cars["price"] - 2
cars.loc[cars["km"] > 130, "offer"] -= 3
show(cars[["km", "price", "offer"]].tail(3))

# %% missing
gaps = cars.isna().sum()
print(gaps[gaps > 0].to_dict())

complete = cars.dropna(subset=["km"])
median_km = cars["km"].median()
filled = cars["km"].fillna(median_km)
print("rows without the gap:", len(complete))
print("row 3, filled:", filled[3])
print("row 3, in the table:", cars.loc[3, "km"])

# %% group
summary = cars.groupby("model")["price"].agg(["mean", "count"])
show(summary)

# %% scatter (drawing)
fig, ax = plt.subplots()
for (name, rows), marker in zip(cars.groupby("model"), "os^D"):
    ax.scatter(rows["km"], rows["price"], s=60, marker=marker, label=name)
ax.set(xlabel="Thousands of km", ylabel="Price, in thousands")
ax.legend()
plt.show()

# %% join
makers = pd.DataFrame(
    {
        "model": ["Picanto", "Corolla", "Octavia", "Yaris"],
        "maker": ["Kia", "Toyota", "Skoda", "Toyota"],
    }
)
joined = cars.merge(makers, on="model", how="left", validate="many_to_one")
show(joined[["model", "price", "maker"]].tail(3))

n_left, n_inner = len(joined), len(cars.merge(makers, on="model"))
print(f"left: {n_left} rows, inner: {n_inner} rows")

# %% split_units
parts = cars["power"].str.extract(r"^([\d.]+) *(\D+)$")
parts.columns = ["number", "unit"]
show(parts.head(6))

units = parts["unit"].value_counts().to_dict()
print(units)

# %% convert_units
in_bhp = {"bhp": 1, "kW": 1.341}
cars["bhp"] = pd.to_numeric(parts["number"]) * parts["unit"].map(in_bhp)
show(cars[["power", "bhp"]].head(6).round(1))

lost = cars["power"].notna() & cars["bhp"].isna()
print("not converted:", cars.loc[lost, "power"].tolist())

# %% dates
cars["date"] = pd.to_datetime(
    cars["listed"], format="%d/%m/%Y", errors="coerce"
)
lost = cars["listed"].notna() & cars["date"].isna()
bad_dates = cars.loc[lost, "listed"].tolist()
print("not converted:", bad_dates)

# %% date_parts
today = pd.Timestamp("2025-04-01")
cars["month"] = cars["date"].dt.month
cars["days"] = (today - cars["date"]).dt.days
waits = cars["days"]
show(cars[["date", "month", "days"]].head(5))

# %% save
clean = cars[["model", "km", "bhp", "month", "days", "price"]]
path = output_folder("pandas_tables") / "clean_cars.csv"
clean.to_csv(path, index=False)
print(pd.read_csv(path).shape)

# %% for_checks
lesson = snapshot(cars=cars)

# %% cheapest_starter
cheapest = None  # a price for each model

# %% cheapest_solution
strong = cars[cars["bhp"] > 80]
cheapest = strong.groupby("model")["price"].min()
show(cheapest)

# %% cheapest_check
check_answer(
    cheapest,
    (
        lambda: set(dict(cheapest)) == set(lesson.cars["model"]),
        "Give a Series with one price for each model, labelled by model.",
    ),
    (
        lambda: cheapest["Corolla"] == 62,
        "Look at the two Corollas. Is yours the lower price?",
    ),
    (
        lambda: (
            dict(cheapest)
            == {"Clio": 47, "Corolla": 62, "Octavia": 71, "Picanto": 56}
        ),
        "Count only the cars that are known to have more than 80 bhp.",
    ),
    expected="a Series with a price for each model",
)

# %% kilograms_starter
weights = pd.Series(["950 kg", "1,310 kg", "1.4 t", "1,085 kg"])
kilograms = None  # four numbers

# %% kilograms_solution
pieces = weights.str.replace(",", "").str.extract(r"^([\d.]+) *(\D+)$")
kilograms = pd.to_numeric(pieces[0]) * pieces[1].map({"kg": 1, "t": 1000})
print(kilograms.tolist())

# %% kilograms_check
check_answer(
    kilograms,
    (
        lambda: not any(isinstance(value, str) for value in kilograms),
        "There is still text here. Turn it into numbers.",
    ),
    (
        lambda: np.allclose(np.array(kilograms)[[0, 1, 3]], [950, 1310, 1085]),
        "A weight that was in kg came out wrong. Look at the commas.",
    ),
    (
        lambda: np.isclose(np.array(kilograms)[2], 1400),
        "The third weight is in tonnes, and a tonne is 1,000 kg.",
    ),
    expected="four numbers",
    shape=(4,),
)

# %% longest_starter
sold = pd.Series(["28.01.25", "03.02.25", "10.02.25", "04.03.25"])
longest = None  # a number of days

# %% longest_solution
sale_dates = pd.to_datetime(sold, format="%d.%m.%y")
longest = sale_dates.diff().dt.days.max()
print(longest)

# %% longest_check
check_answer(
    longest,
    (
        lambda: float(longest) != 35,
        "That is from the first sale to the last. Compare neighbours.",
    ),
    (
        lambda: float(longest) == 22,
        "Print your dates and their gaps. The day is written first.",
    ),
    expected="one number of days",
    shape=(),
)

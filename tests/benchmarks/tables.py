"""Time read_table against read_csv, on long, dirty and wide files."""

import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

from edubook import read_table

ROWS = 1_000_000
CLEAN, DIRTY = 3, 10  # the targets, in times read_csv


def seconds(function, path, **options):
    """The processor time of the quicker of two calls."""
    times = []
    for _ in range(2):
        started = time.process_time()
        function(path, **options)
        times.append(time.process_time() - started)
    return min(times)


def tables():
    """Yield a name, a target, a table and the options it is saved with."""
    random = np.random.default_rng(0)
    plain = pd.DataFrame(
        {
            "age": random.integers(16, 90, ROWS),
            "height": random.normal(1.7, 0.1, ROWS).round(2),
            "score": random.normal(size=ROWS).round(4),
            "city": random.choice(["Haifa", "Eilat", "Tel Aviv"], ROWS),
        }
    )
    numbers = pd.Series(random.permutation(ROWS))
    amounts = numbers * 1.25
    days = pd.Timestamp(2020, 1, 1) + pd.to_timedelta(numbers, unit="min")

    def beside(cells):
        return plain.assign(extra=cells)

    yield "numbers and words", CLEAN, plain, {}
    yield "numbers alone", CLEAN, plain.drop(columns="city"), {}
    yield "decimal commas", CLEAN, plain, {"sep": ";", "decimal": ","}
    yield "quoted names", CLEAN, beside(numbers.map("כהן, {}".format)), {}
    yield "dates and times", CLEAN, beside(days), {}
    yield "padded identifiers", DIRTY, beside(numbers.map("{:07}".format)), {}
    yield "prices", DIRTY, beside(amounts.map("₪{:,.2f}".format)), {}
    yield "percentages", DIRTY, beside(amounts.map("{}%".format)), {}
    late_dash = amounts.astype(object).mask(numbers.index == ROWS - 1, "-")
    yield "a dash in the last row", DIRTY, beside(late_dash), {}
    answers = np.where(numbers % 1000, "fine", "two\nlines")
    yield "cells of two lines", DIRTY, beside(answers), {}
    for width in 10_000, 40_000:
        wide = pd.DataFrame(random.normal(size=(20, width)).round(2))
        yield f"20 rows of {width:,}", None, wide.add_prefix("gene"), {}


def main():
    warnings.simplefilter("ignore", pd.errors.DtypeWarning)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for name, target, table, options in tables():
            table.to_csv(path, index=False, **options)
            ours = seconds(read_table, path)
            theirs = seconds(pd.read_csv, path, **options)
            print(
                f"{name:24}{ours:6.2f} s{ours / theirs:6.1f} x read_csv"
                + (f"  (target {target})" if target else "")
            )


if __name__ == "__main__":
    main()

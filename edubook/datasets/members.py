"""The members of a made-up gym, in a file as untidy as a real one."""

from pathlib import Path

import numpy as np
import pandas as pd

from edubook.output import output_folder


def gym_file(rng: np.random.Generator) -> Path:
    """Invent 800 members of a gym, save them as CSV, and return the path.

    Those who visit often, live near and take a class tend to renew. The file
    has a title, decimal commas, empty cells, copied rows and a leak.

    Examples
    --------
    >>> gym_file(np.random.default_rng(0)).as_posix()
    'edubook_output/your_table/sample/made_up_gym.csv'
    """
    n = 800
    visits = rng.poisson(rng.uniform(1, 16, n))
    km = rng.gamma(2, 2, n).round(1)
    sport = rng.choice(["Yoga", "Boxing", "None"], n)
    liking = 0.6 * visits - 0.35 * km - 1.3 * (sport == "None") - 0.3
    renewed = liking + rng.logistic(size=n) > 0
    gym = pd.DataFrame(
        {
            "member": [f"{number:04}" for number in range(1, n + 1)],
            "age": rng.integers(16, 70, n),
            "visits": visits,
            "km": km,
            "sport": sport,
            "city": "Haifa",
            "next_fee": renewed * rng.choice([180, 200, 220], n),
            "renewed": np.where(renewed, "yes", "no"),
        }
    ).convert_dtypes()
    for name, share in ("age", 0.1), ("sport", 0.05), ("renewed", 0.02):
        gym.loc[rng.random(n) < share, name] = pd.NA
    gym = pd.concat([gym, gym.tail(12)])

    path = output_folder("your_table/sample") / "made_up_gym.csv"
    text = gym.to_csv(sep=";", decimal=",", index=False, lineterminator="\n")
    path.write_text("Gym members\n\n" + text, encoding="utf-8")
    return path

"""The projects' downloads, with their marked line set to generated data."""

import re

import numpy as np
import pandas as pd
from PIL import Image

from tests.sources import REPOSITORY

random = np.random.default_rng(0)


def table(folder, rows):
    numbers = pd.DataFrame(random.normal(size=(rows, 6)).round(3)).add_prefix(
        "x"
    )
    numbers["town"] = random.choice(list("abcdefgh"), rows)
    numbers["bought"] = numbers["x0"] + random.normal(size=rows) > 1
    numbers.to_csv(folder / "mine.csv", index=False)
    return 'path, target = "mine.csv", "bought"'


def texts(folder, rows):
    letters = random.choice(list("abcdefghij"), (5000, 5))
    words = np.array(["".join(word) for word in letters])
    labels = random.integers(2, size=rows)
    lines = [
        " ".join(random.choice(words[: 4000 + 1000 * n], 12)) for n in labels
    ]
    pd.DataFrame({"text": lines, "kind": labels}).to_csv(
        folder / "mine.csv", index=False
    )
    return 'path, text_column, target = "mine.csv", "text", "kind"'


def photos(folder, count):
    for number in range(count):
        path = folder / "mine" / "ab"[number % 2] / f"{number}.jpg"
        path.parent.mkdir(parents=True, exist_ok=True)
        patches = random.integers(128 + 127 * (number % 2), size=(6, 8, 3))
        Image.fromarray(patches.astype("u1")).resize((800, 600)).save(path)
    return 'photo_folder = "mine"'


def project_scripts(scratch):
    """Needs the site in build/html."""
    for slug, make, usual, unit in (
        ("your_table", table, 5000, "rows"),
        ("your_text", texts, 5000, "texts"),
        ("your_images", photos, 200, "photos"),
    ):
        source = (REPOSITORY / f"build/html/en/{slug}.py").read_text("utf-8")
        for size in usual, 10 * usual:
            script = scratch / f"{slug}{size}" / "project.py"
            script.parent.mkdir()
            line = make(script.parent, size)
            script.write_text(
                re.sub(".*# <-- YOUR.*", line, source, count=1), "utf-8"
            )
            yield slug, f"{size:,} {unit}", script

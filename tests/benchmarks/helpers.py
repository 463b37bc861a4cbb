"""Time the helpers of edubook, on a small and a large input."""

import contextlib
import io
import tempfile
import time
from functools import partial
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import torch
from PIL import Image, ImageDraw

import edubook
from tests.benchmarks import projects

random = np.random.default_rng(0)


def seconds(function, *arguments):
    """The quickest of three calls, with any figure drawn."""
    times = []
    for _ in range(3):
        started = time.perf_counter()
        with contextlib.redirect_stdout(io.StringIO()):
            function(*arguments)
        for number in plt.get_fignums():
            plt.figure(number).canvas.draw()
        times.append(time.perf_counter() - started)
        plt.close("all")
    return min(times)


def photo(folder, width, height):
    paper = random.integers(190, 210, (height, width, 3), dtype=np.uint8)
    picture = Image.fromarray(paper)
    seven = [(0.4, 0.3), (0.6, 0.3), (0.47, 0.7)]
    points = [(x * width, y * height) for x, y in seven]
    ImageDraw.Draw(picture).line(points, "navy", width // 100)
    picture.save(folder / "digit.jpg")
    return folder / "digit.jpg"


def table(folder, rows):
    columns = {
        "age": random.integers(16, 90, rows),
        "height": random.normal(1.7, 0.1, rows).round(2),
        "score": random.normal(size=rows).round(4),
        "city": random.choice(["Haifa", "Eilat", "Tel Aviv"], rows),
    }
    pd.DataFrame(columns).to_csv(folder / "table.csv", index=False)
    return folder / "table.csv"


def calls(folder):
    for name in "choose_device", "use_book_style", "load_mnist":
        yield name, "", ()
    yield "output_folder", "", ("bench",)
    yield "check_answer", "", (1,)
    for size in (400, 300), (4000, 3000), (8192, 6144):
        for name in "read_digit", "digit_steps":
            yield name, "{} x {}".format(*size), (photo(folder, *size),)
    for count in 4, 1000:
        for number in range(count):
            path = (
                folder / f"photos{count}" / str(number % 2) / f"{number}.png"
            )
            path.parent.mkdir(parents=True, exist_ok=True)
            Image.new("L", (8, 8)).save(path)
        yield "open_image_folder", f"{count} files", (path.parents[1],)
    for rows in 100, 100_000, 1_000_000:
        yield "read_table", f"{rows:,} rows", (table(folder, rows),)
    for count in 100, 100_000:
        X, label = torch.randn(count, 4), f"{count:,} points"
        y = (X[:, 0] > 0).long()
        yield "show", label, (pd.DataFrame(X.numpy()),)
        yield "plot_loss", label, (X[:, 0].sort().values.tolist(),)
        yield "plot_fit", label, (torch.sin, X[:, 0], X[:, 1])
        yield "plot_points", label, (X[:, :2], y)
        yield (
            "plot_boundary",
            label,
            (lambda X: X.sum(1).sigmoid(), X[:, :2], y),
        )
        yield "plot_pairs", label, (X, y, "abcd", "xy")
        yield "plot_confusion", label, tuple(torch.randint(10, (2, count)))
    for count in 6, 100:
        yield "plot_images", f"{count} images", (torch.rand(count, 28, 28),)
    yield (
        "plot_slider",
        "",
        (lambda ax, value: ax.plot([0, value]), [1, 2]),
        {"still": 1},
    )
    yield from project_calls(folder)
    yield from game_calls()


def project_calls(folder):
    for rows in 1000, 100_000:
        label, data = f"{rows:,} rows", pd.read_csv(table(folder, rows))
        y = (data["age"] > 50).astype(int)
        columns = edubook.record_columns(data)
        for name in "describe_columns", "record_columns":
            yield name, label, (data,)
        yield "check_rows", label, (data, "city")
        yield "number_classes", label, (data["city"],)
        yield "prepare_rows", label, (data, columns)
        yield "related_folds", label, (data, y, False)
        yield (
            "judge",
            label,
            (y, y[::-1].to_numpy(), 0, "ab"),
            {"scores": np.c_[1 - data["height"], data["height"]]},
        )
        yield "snapshot", label, (), {"data": data}
        projects.texts(folder, rows)
        yield "check_texts", label, (pd.read_csv("mine.csv"), "text", "kind")
        yield "read_lines", label, ("mine.csv",)
    for count in 20, 200:
        projects.photos(folder / str(count), count)
        yield "list_photos", f"{count} photos", (folder / f"{count}/mine",)
        features, half = random.normal(size=(10 * count, 512)), 5 * count
        halves = list(range(half)), list(range(half, 2 * half))
        yield (
            "find_twins",
            f"{10 * count:,} photos",
            (features, [0] * 2 * half, *halves),
        )
    yield "read_photo", "4000 x 3000", (photo(folder, 4000, 3000),)
    yield "load_pretrained", "", ("resnet18.a1_in1k",)
    yield "draw_shape", "1,000 copies", ("20-80-49", 1000)


def game_calls():
    for side in 4, 20:
        label, layout = f"{side} x {side}", ["." * side] * side
        values = dict.fromkeys(np.ndindex(side, side), 0.5)
        yield "plot_grid", label, (layout, values)
        yield "board_picture", label, (["X" * side] * side, {"X": "C0"})
    pole = edubook.pole_picture([0, 0, 0.1, 0])
    yield "pole_picture", "", ([0, 0, 0.1, 0],)
    for count in 10, 500:
        yield "plot_frames", f"{count} frames", ([pole] * count,)
        yield (
            "side_by_side",
            f"{count} frames",
            (dict.fromkeys("ab", [pole] * count),),
        )


with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
    for name, size, arguments, *options in calls(Path(scratch)):
        taken = seconds(
            partial(getattr(edubook, name), **dict(*options)), *arguments
        )
        note = ""
        if name == "read_table":
            note = f"{taken / seconds(pd.read_csv, *arguments):.2f} x read_csv"
        print(f"{name:18}{size:>18}{taken * 1000:9.1f} ms  {note}")

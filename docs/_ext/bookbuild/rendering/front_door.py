"""The page above the editions, which leads to each."""

from pathlib import Path

from bookcore.editions import REFERENCE, Edition
from bookcore.record import RUN_FOLDER
from bookcore.templates import render_template

SHOWCASE = (
    "gradient_descent",
    "logistic_regression",
    "moons",
    "your_handwriting",
    "transformer",
    "your_game",
)


def write_front_door(site: Path, editions: dict[str, Edition]) -> None:
    thumbnails = {s: f"{RUN_FOLDER}/{s}/thumbnail.webp" for s in SHOWCASE}
    page = render_template(
        "front_door.html",
        # Right-to-left first: this book exists for its Hebrew readers.
        editions=sorted(editions.values(), key=lambda e: e.direction != "rtl"),
        reference=editions[REFERENCE],
        thumbnails={
            s: t for s, t in thumbnails.items() if (site / t).exists()
        },
    )
    (site / "index.html").write_text(page, encoding="utf-8")

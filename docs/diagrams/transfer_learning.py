import numpy as np

from bookcore.drawing import Drawing, diagram


@diagram(height=392, mirror=True)
def resnet(d: Drawing) -> None:
    d.box(122, 171, 232, 226, colour="muted", fill=0, dashed=True)
    d.text(16, 171, d["backbone"], bold=True, upwards=True)
    d.text(16, 318, d["head"], bold=True, upwards=True)
    stages = [
        (22, "photo", "blue", "3×224×224"),
        (86, "edges", "orange", "64×112×112"),
        (142, "patterns", "orange", "128×28×28"),
        (198, "parts", "orange", "512×7×7"),
        (254, "average", "muted", "512"),
        (318, "linear", "orange", ""),
        (372, "scores", "green", "1000"),
    ]
    boxes = []
    for y, key, colour, shape in stages:
        boxes.append(d.box(130, y, 196, 32, d[key], colour))
        if shape:
            d.text(290, y, shape, "muted", small=True, code=True)
    for above, below in zip(boxes, boxes[1:]):
        d.arrow(above, below)


@diagram(height=290)
def votes(d: Drawing) -> None:
    maps = {
        "fur": np.array([[4, 2], [0, 0]]),
        "wheel": np.array([[0, 0], [0, 2]]),
    }
    weights = {"fur": 2, "wheel": -2}
    total = np.sum([weights[key] * maps[key] for key in maps], axis=0)

    result = d.grid(
        170,
        186,
        [[f"{vote}".replace("-", "−") for vote in row] for row in total],
        lambda r, c: "pink" if total[r, c] < 0 else "green",
        cell=36,
        fill=lambda r, c: abs(total[r, c]) / 20,
    )
    for x, key, side in (85, "fur", -1), (255, "wheel", 1):
        d.text(x, 14, d[key])
        grid = d.grid(x, 66, maps[key].tolist(), cell=36)
        d.arrow(grid.bottom, (170 + 42 * side, 166))
        weight = f"× {weights[key]}".replace("× -2", "× (−2)")
        d.text(170 + 100 * side, 138, weight, "orange", bold=True)
    d.text(170, 132, "+", bold=True)
    d.text(274, 196, d["votes"])
    score = d.box(170, 268, 230, 32, colour="green")
    d.text(150, 268, d["score"])
    d.text(256, 268, f"{total.mean():g}", bold=True)
    d.arrow(result, score)


@diagram(height=150)
def strips(d: Drawing) -> None:
    rng = np.random.default_rng(1)
    sets = (
        ("training", "blue", 3),
        ("validation", "amber", 7),
        ("test", "green", 7),
    )
    for row, (key, colour, patches) in enumerate(sets):
        y = 27 + 48 * row
        d.box(115, y, 220, 48, colour=colour, radius=0, fill=0.08)
        for x in np.linspace(25, 205, patches) + rng.uniform(-6, 6, patches):
            top = y + rng.uniform(-8, 8)
            d.box(float(x), top, 22, 22, colour=colour, radius=0, fill=0.4)
        d.text(282, y, d[key], colour, bold=True)


@diagram(height=318, mirror=True)
def frozen_backbone(d: Drawing) -> None:
    columns = [
        (70, "then", "many", "learns", "old_head", "1000"),
        (270, "now", "few", "frozen", "new_head", "6"),
    ]
    backbones = []
    for x, title, data, backbone, head, classes in columns:
        is_frozen = backbone == "frozen"
        d.text(x, 12, d[title], bold=True)
        boxes = [
            d.box(x, 52, 130, 42, d[data]),
            d.box(
                x,
                142,
                130,
                88,
                d[backbone],
                "muted" if is_frozen else "orange",
            ),
            d.box(x, 232, 130, 42, d[head], "orange", dashed=not is_frozen),
            d.box(x, 298, 60, 30, classes, "green"),
        ]
        for above, below in zip(boxes, boxes[1:]):
            d.arrow(above, below)
        backbones.append(boxes[1])
    d.arrow(*backbones, colour="amber", stroke=3)
    d.text(170, 120, d["copy"], "amber", small=True, bold=True)
    d.text(170, 298, d["classes"], "green")

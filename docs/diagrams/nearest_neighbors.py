import math

from bookcore.drawing import Drawing, Point, diagram


def mark(d: Drawing, at: Point, is_square: bool, fill: float = 0.8) -> None:
    if is_square:
        d.box(*at, 15, 15, colour="orange", radius=1, fill=fill)
    else:
        d.circle(*at, 8, colour="blue", fill=fill)


@diagram(height=290, steps=3, still=1)
def vote(d: Drawing) -> None:
    new = 170, 122
    squares = [(1, 0), (3, -2), (5, 1), (4, 3), (5, -3)]
    circles = [(-1, 1), (0, -2), (-3, 0), (-4, 3), (-5, -2)]
    ranked = sorted(squares + circles, key=lambda p: math.hypot(*p))
    k = 2 * d.step + 1
    reach = 27 * math.hypot(*ranked[k - 1]) + 13
    d.circle(*new, reach, colour="amber", fill=0.08, dashed=True)
    for rank, offset in enumerate(ranked):
        at = new[0] + 27 * offset[0], new[1] - 27 * offset[1]
        if rank < k:
            d.line(new, at, colour="amber")
        mark(d, at, offset in squares, 0.8 if rank < k else 0.2)
    d.circle(*new, 11, "?", "ink", fill=0.05, bold=True)

    votes = sum(offset in squares for offset in ranked[:k])
    d.text(36, 264, f"k = {k}", "amber", bold=True)
    for x, is_square, count in (100, False, k - votes), (155, True, votes):
        mark(d, (x, 264), is_square)
        d.text(x + 20, 264, count, bold=True)
    d.arrow((195, 264), (225, 264))
    d.text(265, 264, d["answer"], "green", bold=True)
    mark(d, (315, 264), votes > k / 2)


@diagram(height=215, mirror=True)
def pipeline(d: Drawing) -> None:
    d.box(170, 108, 200, 200, colour="muted", fill=0, dashed=True)
    d.text(170, 24, "Pipeline", "muted", code=True)
    for y, method in (78, "fit"), (168, "predict"):
        colour = "orange" if method == "fit" else "green"
        rows = d.box(31, y, 58, 50, d[f"{method}_rows"], "blue", small=True)
        scaler = d.box(
            120, y, 84, 58, d[f"{method}_scale"], colour, small=True
        )
        model = d.box(222, y, 80, 58, d[f"{method}_model"], colour, small=True)
        d.text(31, y - 37, method, colour, code=True, small=True)
        d.arrow(rows, scaler)
        d.arrow(scaler, model)
    d.arrow(model, d.box(311, 168, 54, 40, d["answer"], "green", small=True))
    for x in 120, 222:
        d.arrow((x, 109), (x, 137), dashed=True)


@diagram(height=262, mirror=True)
def folds(d: Drawing) -> None:
    scores = [96, 92, 100, 88, 94]
    d.text(115, 14, d["training"], "blue", bold=True)
    for row, score in enumerate(scores):
        y = 44 + 32 * row
        for column in range(5):
            is_held = column == row
            d.box(
                27 + 44 * column,
                y,
                42,
                24,
                colour="amber" if is_held else "blue",
                fill=0.7 if is_held else 0.14,
                radius=3,
            )
        d.arrow((230, y), (262, y))
        d.text(295, y, f"{score}%", "green")
    mean = f"{sum(scores) / len(scores):.0f}%"
    d.box(295, 212, 62, 28, mean, "green", bold=True)
    d.text(295, 242, d["mean"], "green")
    for y, key, colour, fill in (
        (212, "learn", "blue", 0.14),
        (242, "score", "amber", 0.7),
    ):
        d.box(20, y, 26, 18, colour=colour, fill=fill, radius=3)
        d.text(42, y, d[key], anchor="start")


@diagram(height=290, steps=2, still=0)
def nudge(d: Drawing) -> None:
    def place(x: float, y: float) -> Point:
        return 170 + 34 * x, 122 - 34 * y

    missed = 2, -1
    w = (1, 3) if d.step == 0 else (1 + missed[0], 3 + missed[1])
    along = [3.3 * part / math.hypot(*w) for part in (w[1], -w[0])]
    d.line(place(-4.5, 0), place(4.5, 0), stroke=0.5)
    d.line(place(0, -3.3), place(0, 3.3), stroke=0.5)
    ends = place(*along), place(-along[0], -along[1])
    d.line(*ends, colour="ink", stroke=2.5)
    d.arrow(place(0, 0), place(*w), colour="amber", stroke=2)
    d.text(*place(w[0] + 0.4, w[1]), "w", "amber", bold=True)
    for point in missed, (2, 2.6), (3.4, 0.7):
        mark(d, place(*point), True)
    for point in (-2, -1), (-3, 0.4), (-0.7, -2.3):
        mark(d, place(*point), False)
    d.text(*place(4.2, 1.5), "+1", "orange", bold=True)
    d.text(*place(-3.4, -1.5), "−1", "blue", bold=True)

    score = w[0] * missed[0] + w[1] * missed[1]
    colour, verdict = ("green", "right") if score > 0 else ("pink", "wrong")
    d.circle(*place(*missed), 15, colour=colour, fill=0, stroke=2)
    total = f"{w[0]} × {missed[0]} + {w[1]} × ({missed[1]}) = {score}"
    d.text(170, 252, total.replace("-", "−"))
    d.text(170, 275, d[verdict], colour, bold=True)

import math

from bookcore.drawing import Drawing, diagram


def sigmoid(z: float) -> float:
    return 1 / (1 + math.exp(-z))


def number(value: float) -> str:
    return f"{value:g}".replace("-", "−")


@diagram(height=372)
def unit(d: Drawing) -> None:
    x1, x2, w1, w2, b = 1, -0.5, 1, -2, 0
    z = w1 * x1 + w2 * x2 + b
    p = sigmoid(z)

    total = d.circle(170, 142, 27, d["total"], "ink", fill=0.06)
    for x, name, index, value, weight, side in (
        (90, "mass", "₁", x1, w1, -1),
        (250, "pitch", "₂", x2, w2, 1),
    ):
        d.text(x, 14, d[name], "blue")
        d.arrow(d.box(x, 42, 88, 30, f"x{index} = {number(value)}"), total)
        label = f"w{index} = {number(weight)}"
        d.box(170 + 44 * side, 87, 70, 22, label, "orange", small=True)
    d.arrow(d.box(282, 142, 56, 22, f"b = {b}", "orange", small=True), total)
    d.text(282, 166, d["bias"], "orange", small=True)

    squeeze = d.box(170, 254, 130, 72, colour="ink", fill=0.06)
    d.arrow(total, squeeze)
    d.text(160, 192, d["logit"], anchor="end")
    terms = " + ".join(map(number, (w1 * x1, w2 * x2, b)))
    d.text(180, 192, f"z = {terms} = {number(z)}", anchor="start")
    d.text(97, 254, d["sigmoid"], anchor="end")

    def place(logit: float) -> tuple[float, float]:
        return 170 + 11 * logit, 280 - 52 * sigmoid(logit)

    d.line(*(place(k / 4) for k in range(-20, 21)), colour="ink")
    d.line(place(z), (place(z)[0], 280), colour="amber", dashed=True)
    d.circle(*place(z), 4, colour="amber", fill=1)
    for level in 0, 1:
        d.text(245, 280 - 52 * level, level, "muted", small=True)

    answer = d.box(170, 340, 90, 32, f"p = {p:.2f}", "green")
    d.arrow(squeeze, answer)
    d.text(117, 340, d["probability"], "green", anchor="end")

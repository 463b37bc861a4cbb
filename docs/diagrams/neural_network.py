"""One neuron, and a network of sixteen."""

from bookcore.drawing import Drawing, Point, diagram

INPUTS = range(1, 7)  # as the slider counts
WEIGHT, BIAS = 2, -6


def signed(number: int) -> str:
    return str(number).replace("-", "−")


@diagram(height=290, steps=len(INPUTS), still=4)
def neuron(d: Drawing) -> None:
    x = INPUTS[d.step]
    product, total = WEIGHT * x, WEIGHT * x + BIAS
    h = max(0, total)
    stages = [
        d.circle(24, 56, 19, x, "blue", bold=True),
        d.box(92, 56, 44, 38, f"× {WEIGHT}", "orange"),
        d.box(166, 56, 44, 38, f"− {-BIAS}", "orange"),
        d.box(244, 56, 52, 38, "ReLU", "muted"),
        d.circle(316, 56, 19, h, "green", bold=True, fill=1 if h else 0.08),
    ]
    for before, after in zip(stages, stages[1:]):
        d.arrow(before, after)
    d.text(24, 18, d["input"], "blue", bold=True)
    d.text(92, 18, d["weight"], "orange", bold=True)
    d.text(166, 18, d["bias"], "orange", bold=True)
    d.text(312, 18, d["output"], "green", bold=True)
    d.text(129, 86, product, bold=True)
    d.text(203, 86, signed(total), bold=True)

    def place(x: float) -> Point:
        return 50 + 40 * x, 255 - 21 * max(0, WEIGHT * x + BIAS)

    d.arrow((50, 255), (316, 255))
    d.arrow((50, 255), (50, 118))
    d.text(326, 255, "x", "blue", bold=True)
    d.text(36, 124, "h", "green", bold=True)
    for tick in 0, *INPUTS:
        d.text(place(tick)[0], 274, tick, "muted", small=True)
    d.line(place(0), *map(place, INPUTS), colour="green", stroke=3)
    d.text(110, 234, d["off"], "muted", bold=not h)
    d.text(208, 176, d["on"], "green", bold=bool(h))
    d.circle(*place(x), 6, colour="amber", fill=1)


@diagram(height=256)
def layers(d: Drawing) -> None:
    source = d.circle(170, 22, 16, "x", "blue")
    hidden = [
        d.circle(170 + (unit - 7.5) * 20.8, 128, 8.5, colour="orange")
        for unit in range(16)
    ]
    result = d.circle(170, 234, 16, "ŷ", "green")
    d.layers([source], hidden, [result])
    d.text(196, 16, d["input"], "blue", anchor="start", bold=True)
    d.text(196, 240, d["output"], "green", anchor="start", bold=True)
    d.box(170, 102, 146, 20, colour="paper", fill=1)
    d.text(170, 102, d["hidden"], "orange", bold=True)
    for y, code in (46, "Linear(1, 16)"), (210, "Linear(16, 1)"):
        d.text(2, y, code, "muted", anchor="start", small=True, code=True)
    d.box(170, 153, 46, 18, colour="paper", fill=1)
    d.text(170, 153, "ReLU", "muted", small=True, code=True)

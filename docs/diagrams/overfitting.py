"""The U of the error on new data, and a network under dropout."""

import math

from bookcore.drawing import Drawing, Point, diagram

DROPPED = [{0, 2, 3}, {1, 5}, {0, 3, 4, 5}, set()]


def training_error(flexibility: float) -> float:
    return 0.03 + 0.8 * math.exp(-4.5 * flexibility)


def new_error(flexibility: float) -> float:
    return training_error(flexibility) + 0.08 + 0.62 * flexibility**2


@diagram(height=256)
def u_curve(d: Drawing) -> None:
    def place(flexibility: float, error: float) -> Point:
        return 36 + 286 * flexibility, 222 - 195 * error

    d.arrow((28, 224), (334, 224))
    d.arrow((28, 224), (28, 10))
    d.text(12, 118, d["error"], "muted", upwards=True)
    d.text(180, 244, d["flexibility"], "muted")
    along = [k / 50 for k in range(51)]
    best = min(along, key=new_error)
    x, y = place(best, new_error(best))
    d.line((x, 30), (x, 224), dashed=True, stroke=1)
    d.text(98, 16, d["under"], bold=True)
    d.text(256, 16, d["over"], bold=True)
    training = [place(f, training_error(f)) for f in along]
    new = [place(f, new_error(f)) for f in along]
    d.line(*training, colour="blue", stroke=2.5)
    d.line(*new, colour="pink", stroke=2.5, dashed=True)
    d.text(274, 196, d["training"], "blue", bold=True)
    d.text(246, 82, d["new"], "pink", bold=True)
    d.circle(x, y, 6, colour="green", fill=1)
    d.box(x, y - 21, 58, 18, colour="paper", fill=1)
    d.text(x, y - 21, d["best"], "green", bold=True)


@diagram(height=222, steps=len(DROPPED), still=0)
def dropped_units(d: Drawing) -> None:
    dropped = DROPPED[d.step]
    training, evaluation = d["training"], d["evaluation"]
    d.text(170, 14, training if dropped else evaluation, bold=True)
    inputs = [d.circle(x, 52, 13, colour="blue") for x in (100, 170, 240)]
    outputs = [d.circle(x, 204, 13, colour="green") for x in (135, 205)]
    working = []
    for unit in range(6):
        x = 170 + (unit - 2.5) * 54
        if unit in dropped:
            d.circle(x, 128, 15, "0", "muted", fill=0, dashed=True)
        else:
            working.append(d.circle(x, 128, 15, colour="orange", fill=0.5))
    d.layers(inputs, working, outputs)

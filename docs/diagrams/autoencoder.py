"""A narrow middle, what a denoiser learns from, and small steps from noise."""

import math

from bookcore.drawing import Drawing, Shape, diagram

SEVEN = ["#####", "...#.", "..#..", ".#...", ".#..."]


def picture(
    d: Drawing, x: float, y: float, colour: str, speckle: float = 0
) -> Shape:
    def ink(row: int, column: int) -> float:
        noise = speckle * ((3 * row + 2 * column * column + row * column) % 5)
        return 0.9 - noise if SEVEN[row][column] == "#" else 0.03 + noise

    return d.grid(x, y, [[""] * 5] * 5, colour, cell=11, fill=ink, stroke=0.3)


@diagram(height=345)
def hourglass(d: Drawing) -> None:
    given, copy = picture(d, 150, 34, "blue"), picture(d, 150, 310, "green")
    for wide, narrow, key in (76, 146, "encoder"), (268, 198, "decoder"):
        corners = (80, wide), (220, wide), (175, narrow), (125, narrow)
        d.polygon(corners, "orange")
        d.text(150, (2 * wide + narrow) / 3 + 4, d[key], bold=True)
    d.grid(150, 172, [["0.6", "−0.3"]], "amber", cell=(44, 28), bold=True)
    d.arrow(given.bottom, (150, 76))
    d.arrow((150, 146), (150, 158))
    d.arrow((150, 186), (150, 198))
    d.arrow((150, 268), copy.top)
    for y, key, colour in (
        (34, "given", "blue"),
        (172, "code", "amber"),
        (310, "copy", "green"),
    ):
        d.text(54, y, d[key], colour, bold=True)
    loss = d.box(284, 172, 96, 48, d["loss"], "pink")
    d.arrow(given, (284, 34), loss, colour="pink", dashed=True)
    d.arrow(copy, (284, 310), loss, colour="pink", dashed=True)


@diagram(height=225, mirror=True)
def denoising(d: Drawing) -> None:
    clean, noisy = picture(d, 45, 58, "blue"), picture(d, 170, 58, "blue", 0.1)
    model = d.box(288, 58, 90, 46, d["model"], "orange", bold=True)
    copy = picture(d, 288, 168, "green", 0.015)
    loss = d.box(150, 168, 90, 40, d["loss"], "pink")
    d.arrow(clean, noisy)
    d.arrow(noisy, model)
    d.arrow(model, copy)
    d.arrow(copy, loss, colour="pink", dashed=True)
    d.arrow(clean, (45, 168), loss, colour="pink", dashed=True)
    d.text(45, 16, d["clean"], "blue", bold=True)
    d.text(170, 16, d["noisy"], "blue", bold=True)
    d.text(288, 211, d["copy"], "green", bold=True)


@diagram(height=215, steps=4, still=0)
def small_steps(d: Drawing) -> None:
    """The data are -1 and 1, for which the best guess has a formula."""

    def at(number: float) -> float:
        return 170 + 130 * number

    levels, x = [2, 1, 0.5, 0.25, 0], 0.8
    for level, next_level in zip(levels[: d.step], levels[1:]):
        x += (1 - next_level / level) * (math.tanh(x / level**2) - x)
    level = levels[d.step]
    guess = math.tanh(x / level**2)
    moved = x + (1 - levels[d.step + 1] / level) * (guess - x)
    d.text(170, 14, f"{d['level']} {level}", bold=True)
    for y in 72, 122, 172:
        d.line((15, y), (325, y), stroke=0.7)
    for end in -1, 1:
        d.line((at(end), 56), (at(end), 186), colour="blue", dashed=True)
        d.text(at(end), 200, str(end).replace("-", "−"), "blue", bold=True)
    d.text(170, 200, d["data"], "blue", small=True)
    for y, number, key, colour in (
        (72, x, "point", "ink"),
        (122, guess, "guess", "orange"),
        (172, moved, "moved", "green"),
    ):
        d.circle(at(number), y, 7, "", colour, fill=1)
        d.text(112, y - 13, d[key], colour, small=True)
        d.text(min(at(number), 278), y - 19, f"{number:.2f}", colour)

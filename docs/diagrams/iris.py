import math

from bookcore.drawing import Drawing, Point, diagram


def leaf(
    base: Point, degrees: float, length: float, width: float, droop: float = 0
) -> list[Point]:
    """An outline that leaves `base` at an angle from upright."""
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    steps = [(1 - math.cos(math.pi * k / 24)) / 2 for k in range(25)]
    points = []
    for side, order in (1, steps), (-1, steps[::-1]):
        for t in order:
            along = t * length
            across = side * width / 2 * math.sin(math.pi * t**1.7) ** 0.7
            x = base[0] + along * sin + across * cos
            y = base[1] - along * cos + across * sin + droop * t**2
            points.append((x, y))
    return points


def measure(d: Drawing, start: Point, end: Point) -> None:
    middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    for tip in start, end:
        d.arrow(middle, tip, colour="amber")


@diagram(height=320)
def flower(d: Drawing) -> None:
    heart = 96, 150
    d.line(heart, (96, 306), colour="green", stroke=4)
    for degrees in -24, 24, 0:
        d.polygon(leaf(heart, degrees, 92, 28))
    for degrees in -76, 76:
        d.polygon(leaf(heart, degrees, 82, 46, droop=62), fill=0.42)
    d.polygon(leaf(heart, 180, 88, 50), fill=0.42)

    d.arrow((142, 80), (212, 80), dashed=True)
    d.arrow((176, 204), (208, 222), dashed=True)
    for name, top, length, width, fill in (
        ("petal", 56, 84, 30, 0.14),
        ("sepal", 214, 98, 54, 0.42),
    ):
        x, bottom = 244, top + length
        d.polygon(leaf((x, bottom), 0, length, width), fill=fill)
        d.text(x, top - 44, d[name], "blue", bold=True)
        measure(d, (x - width / 2, top - 9), (x + width / 2, top - 9))
        d.text(x, top - 24, d["width"], "amber", small=True)
        right = x + width / 2 + 9
        measure(d, (right, top), (right, bottom))
        y = top + length / 2
        d.text(right + 6, y, d["length"], "amber", anchor="start", small=True)

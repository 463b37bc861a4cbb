import math
from statistics import mean, pvariance

from bookcore.drawing import Drawing, Point, diagram

COLOURS = "blue", "green"


def centre(d: Drawing, x: float, y: float, colour: str = "orange") -> None:
    diamond = [(x - 9, y), (x, y - 9), (x + 9, y), (x, y + 9)]
    d.polygon(diamond, colour, fill=0.9)


@diagram(height=205, steps=6, still=3)
def two_steps(d: Drawing) -> None:
    houses = [1, 2, 3, 7, 9, 11]
    centres = [1.0, 4.0]
    groups: list[list[int]] = []
    for step in range(1, d.step + 1):
        if step % 2:
            first = [h for h in houses if h < mean(centres)]
            groups = [first, houses[len(first) :]]
        else:
            centres = [mean(group) for group in groups]

    def place(km: float) -> float:
        return 30 + 28 * (km - 1)

    keys = "start", "assign", "move", "assign", "move", "stop"
    d.text(170, 16, d[keys[d.step]], bold=True)
    d.line((10, 140), (330, 140))
    for house in houses:
        d.circle(place(house), 140, 12, house, "muted", small=True)
    for index, (at, colour) in enumerate(zip(centres, COLOURS)):
        for house in groups[index] if groups else []:
            radius = 2 if index else 12
            d.line((place(at), 72), (place(house), 128), colour=colour)
            d.box(
                place(house),
                140,
                24,
                24,
                colour=colour,
                radius=radius,
                clear=True,
            )
        centre(d, place(at), 72, colour)
        d.text(place(at), 50, f"{at:g}", colour, bold=True)
        if d.step in (2, 4):
            terms = " + ".join(map(str, groups[index]))
            total = f"({terms}) / {len(groups[index])} = {at:g}"
            d.text(170, 172 + 20 * index, total, colour)


@diagram(height=235)
def bad_start(d: Drawing) -> None:
    corners = [(-3, -1), (-3, 1), (3, -1), (3, 1)]
    endings = {"good": [(-3, 0), (3, 0)], "stuck": [(0, -1), (0, 1)]}
    for y, (key, centres) in zip((72, 192), endings.items()):
        inertia = 0.0
        for corner in corners:
            near = min(centres, key=lambda c: math.dist(c, corner))
            inertia += math.dist(near, corner) ** 2
            colour = COLOURS[centres.index(near)]
            ends = [(170 + 30 * a, y + 30 * b) for a, b in (corner, near)]
            d.line(*ends, colour=colour)
            d.circle(*ends[0], 8, colour=colour)
            centre(d, *ends[1], colour)
        colour = "ink" if key == "good" else "pink"
        d.text(170, y - 56, f"{d[key]} {inertia:.0f}", colour, bold=True)


@diagram(height=290, steps=6, still=1)
def shadows(d: Drawing) -> None:
    half = [(3.0, 2.2), (2.8, 0.9), (1.1, 1.5), (1.0, -0.2)]
    points = half + [(-x, -y) for x, y in half]
    angle = math.radians(30 * d.step)
    across, up = math.cos(angle), math.sin(angle)

    def place(x: float, y: float) -> Point:
        return 170 + 28 * x, 124 - 28 * y

    ends = [place(reach * across, reach * up) for reach in (-4.2, 4.2)]
    d.line(*ends, colour="orange", stroke=2)
    lengths = [x * across + y * up for x, y in points]
    for point, length in zip(points, lengths):
        shadow = place(length * across, length * up)
        d.line(place(*point), shadow, stroke=1)
        d.circle(*place(*point), 6, fill=0.3)
        d.circle(*shadow, 3.5, colour="green", fill=1)
    variance = pvariance(lengths)
    d.text(170, 256, f"{d['variance']}: {variance:.1f}", "green", bold=True)
    d.box(170, 277, 45 * variance, 10, colour="green", radius=0, fill=0.5)

"""How a bowl becomes a contour map."""

from bookcore.drawing import Drawing, diagram


@diagram(height=356)
def bowl(d: Drawing) -> None:
    middle, bottom, floor = 170, 184, 278
    rim, depth, tilt, rings = 126, 120, 0.28, 3
    steepness = depth / rim**2
    # Seen from a little above, the outline is the same parabola, moved down.
    shift = tilt**2 / (4 * steepness)
    outline = [
        (middle + x, bottom + shift - steepness * x**2)
        for x in range(-rim + 1, rim, 5)
    ]
    d.text(middle, 12, d["bowl"], "pink", bold=True)
    d.polygon(outline, "pink", fill=0.2)
    d.polygon(
        [(30, 230), (338, 230), (310, 326), (2, 326)],
        "muted",
        fill=0.05,
        stroke=1,
    )
    d.text(middle, 343, d["map"], "pink", bold=True)

    for height in range(1, rings + 1):
        radius = rim * (height / rings) ** 0.5
        y = bottom - depth * height / rings
        size = 2 * radius, 2 * radius * tilt
        d.ellipse(
            middle, y, *size, colour="pink", fill=0.07 * (height == rings)
        )
        d.ellipse(middle, floor, *size, colour="pink", fill=0)
        for x in middle - radius, middle + radius:
            d.line((x, y), (x, floor), stroke=1, dashed=True)
    for height in range(1, rings + 1):
        x = middle + rim * (height / rings) ** 0.5
        for y in bottom - depth * height / rings, floor:
            d.circle(x, y, 10, height, "pink", fill=1, small=True)
    d.line((middle, bottom), (middle, floor), stroke=1, dashed=True)
    for y in bottom, floor:
        d.circle(middle, y, 3, colour="ink", fill=1)

"""A derivative as a thin ring, and the chain rule as a graph."""

import math

from bookcore.drawing import Drawing, diagram


@diagram(height=212)
def ring(d: Drawing) -> None:
    radius, scale = 15, 3.45
    length = 2 * math.pi * radius
    d.circle(170, 60, (radius + 1) * scale, colour="orange", fill=1, stroke=0)
    d.circle(170, 60, radius * scale, colour="amber", stroke=0)
    d.arrow((170, 60), (170 + radius * scale, 60), colour="ink")
    d.text(188, 48, radius)
    d.arrow((170, 122), (170, 146))
    d.text(170, 160, d["extra"], "orange")
    d.box(
        170,
        178,
        length * scale,
        scale,
        "",
        "orange",
        radius=0,
        fill=1,
        stroke=0,
    )
    d.text(170, 198, f"2π × {radius} ≈ {length:.0f}")


@diagram(height=330, steps=8)
def graph(d: Drawing) -> None:
    w, miles, km = 3, 5, 8
    u = miles * w - km
    values = {"w": w, "ŷ": miles * w, "u": u, "L": u**2}
    operations = f"× {miles}", f"− {km}", "u²"
    rates = miles, 1, 2 * u
    d.text(75, 20, d["forward"], "blue", bold=True)
    d.text(245, 20, d["backward"], "pink", bold=True)

    for row, (name, value) in enumerate(values.items()):
        y = 66 + 80 * row
        derivative = f"dL/d{name} = {math.prod(rates[row:])}"
        for x, width, text, colour, due in (
            (75, 96, f"{name} = {value}", "blue", row),
            (245, 120, derivative, "pink", 7 - row),
        ):
            if d.step < due:
                d.box(
                    x,
                    y,
                    width,
                    36,
                    "",
                    "muted",
                    fill=0,
                    dashed=True,
                    radius=18,
                )
            else:
                fill = 1 if d.step == due else 0.14
                d.box(x, y, width, 36, text, colour, fill=fill, radius=18)

    for row, (operation, rate) in enumerate(zip(operations, rates)):
        top, bottom, middle = 86 + 80 * row, 126 + 80 * row, 106 + 80 * row
        colour = "blue" if d.step > row else "muted"
        d.arrow((75, top), (75, bottom), colour=colour, stroke=2)
        d.text(87, middle, operation, colour, anchor="start")
        if d.step >= 7 - row:
            d.arrow((245, bottom), (245, top), colour="pink", stroke=2)
            why = " (2u)" if operation == "u²" else ""
            d.text(257, middle, f"× {rate}{why}", "pink", anchor="start")
    if d.step >= 4:
        d.arrow((126, 306), (182, 306), dashed=True)

"""An application: a question's journey, its preparation, and who may ask."""

from bookcore.drawing import Drawing, diagram


@diagram(height=290, mirror=True, steps=5)
def journey(d: Drawing) -> None:
    for y, height, key in (52, 96, "browser"), (212, 148, "server"):
        d.box(170, y, 332, height, "", "muted", fill=0, dashed=True)
        d.text(170, y - height / 2 + 16, d[key], "muted", bold=True)
    stops = [
        (76, 62, "form", "blue"),
        (76, 186, "check", "amber"),
        (76, 250, "prepare", "blue"),
        (264, 250, "model", "orange"),
        (264, 62, "answer", "green"),
    ]
    boxes = [
        d.box(
            x,
            y,
            116,
            42,
            d[key],
            colour,
            fill=0.35 if step == d.step else 0.08,
            stroke=3 if step == d.step else 1,
        )
        for step, (x, y, key, colour) in enumerate(stops)
    ]
    for step, pair in enumerate(zip(boxes, boxes[1:]), 1):
        d.arrow(*pair, colour="ink" if step <= d.step else "muted")
    d.arrow(boxes[1], (240, 186), (240, 85), colour="pink", dashed=True)
    d.text(187, 200, d["refusal"], "pink", small=True)


@diagram(height=270)
def same_scale(d: Drawing) -> None:
    mean, deviation, km = 3, 2, 4
    d.box(170, 26, 300, 44, "", "orange")
    d.text(170, 16, d["training"], "orange", bold=True)
    d.text(95, 35, f"{d['mean']} {mean}", small=True)
    d.text(235, 35, f"{d['deviation']} {deviation}", small=True)
    typed = d.box(170, 88, 190, 34, f"{d['typed']} {km}", "blue")
    ways = [
        (86, f"({km} − {mean}) / {deviation}", (km - mean) / deviation),
        (254, d["skipped"], km),
    ]
    for (x, how, value), colour, key in zip(
        ways, ("green", "pink"), ("right", "wrong")
    ):
        step = d.box(x, 156, 140, 34, how, "muted")
        d.arrow(typed, step)
        d.arrow(step, d.box(x, 212, 60, 32, value, colour, bold=True))
        reading = f"{d[key]} {value * deviation + mean:g}"
        d.text(x, 248, reading, colour, small=True)


@diagram(height=300, mirror=True)
def reach(d: Drawing) -> None:
    for top, is_shared in (0, False), (124, True):
        d.text(170, top + 12, f"share={is_shared}", code=True, bold=True)
        d.box(170, top + 66, 332, 80, "", "muted", fill=0, dashed=True)
        d.text(170, top + 40, d["computer"], "muted", small=True)
        you = d.box(68, top + 76, 108, 38, d["you"], "blue")
        app = d.box(272, top + 76, 108, 38, d["app"], "orange")
        d.arrow(you, app)
    d.text(170, 62, "127.0.0.1", small=True, code=True)
    anyone = d.box(68, 274, 108, 44, d["anyone"], "pink")
    relay = d.box(272, 274, 108, 44, d["relay"], "pink")
    d.arrow(anyone, relay, colour="pink")
    d.arrow(relay, app, colour="pink")

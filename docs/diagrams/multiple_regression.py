from bookcore.drawing import Drawing, Point, diagram

W1, W2, BIAS = 30, 10, 150
SIDE = 3


def project(x1: float, x2: float, y: float) -> Point:
    return 50 + 54 * x1 + 36 * x2, 262 - 20 * x2 - 0.62 * y


def on_plane(x1: float, x2: float, above: float = 0) -> Point:
    return project(x1, x2, W1 * x1 + W2 * x2 + BIAS + above)


@diagram(height=312)
def plane(d: Drawing) -> None:
    corners = [(0, 0), (SIDE, 0), (SIDE, SIDE), (0, SIDE)]
    d.polygon([project(*c, 0) for c in corners], "muted", fill=0.06, stroke=0)
    for corner in corners[1:3]:
        d.line(project(*corner, 0), on_plane(*corner), dashed=True, stroke=1)
    for tip, name, dx, dy in (
        ((SIDE + 0.6, 0, 0), "x₁", 12, 0),
        ((0, SIDE + 0.6, 0), "x₂", 12, -4),
        ((0, 0, 350), "y", 0, -10),
    ):
        x, y = project(*tip)
        d.arrow(project(0, 0, 0), (x, y))
        d.text(x + dx, y + dy, name)

    d.polygon([on_plane(*corner) for corner in corners], "green")
    for k in range(1, SIDE):
        d.line(on_plane(k, 0), on_plane(k, SIDE), colour="green", stroke=0.6)
        d.line(on_plane(0, k), on_plane(SIDE, k), colour="green", stroke=0.6)
    x, y = on_plane(0, 0)
    d.text(x - 6, y, BIAS, "orange", anchor="end")
    d.text(262, 126, d["plane"], "green")
    d.line((262, 115), on_plane(SIDE, 0.9), colour="green", stroke=1)

    for x1, x2, error in (
        (0.5, 0.6, 48),
        (1.4, 0.4, -52),
        (2.4, 0.5, -45),
        (2.5, 2.2, 45),
        (1.1, 2.1, 105),
    ):
        foot, label = on_plane(x1, x2), on_plane(x1, x2, error)
        d.line(foot, label, colour="pink", stroke=2)
        d.circle(*foot, 1.5, colour="green", fill=1)
        d.circle(*label, 4.5, fill=1)
    x, y = label
    d.text(x, y - 16, d["patient"], "blue")
    d.text(x - 7, y + 26, d["error"], "pink", anchor="end")
    d.text(170, 294, f"ŷ = {W1}x₁ + {W2}x₂ + {BIAS}", "green")

"""What a state must hold, the discount, and Bellman's equation."""

from bookcore.drawing import Drawing, diagram


@diagram(height=250)
def memory(d: Drawing) -> None:
    for y, key in (74, "position"), (200, "both"):
        d.text(170, y - 60, d[key], bold=True)
        d.box(170, y, 280, 90, colour="muted", fill=0.05)
        for x in 42, 298:
            d.box(x, y, 6, 34, colour="muted", fill=1, radius=2)
    ball = d.circle(160, 74, 8, colour="blue", fill=1)
    for end in (250, 42), (250, 106), (70, 60):
        d.arrow(ball, end, colour="pink", dashed=True)
    d.text(240, 74, "?", "pink", bold=True)
    ball = d.circle(160, 200, 8, colour="blue", fill=1)
    d.arrow((205, 184), (250, 168), colour="green", dashed=True)
    d.arrow(ball, (205, 184), colour="blue", stroke=3)


@diagram(height=235)
def discount(d: Drawing) -> None:
    gamma, rewards = 0.9, [2, 0, 5, 10]
    parts = [gamma**t * reward for t, reward in enumerate(rewards)]
    for t, (reward, part) in enumerate(zip(rewards, parts)):
        x, height = 116 + 62 * t, 70 * gamma**t
        d.circle(x, 26, 18, reward, "blue")
        weight = f"× {gamma**t:g}"
        d.box(x, 126 - height / 2, 56, height, weight, "amber", small=True)
        d.text(x, 150, f"{part:g}", "green", bold=True)
        if t:
            d.text(x - 31, 150, "+", "muted")
    for y, key in (26, "reward"), (96, "weight"), (150, "counts"):
        d.text(44, y, d[key], "muted")
    d.line((92, 166), (92, 174), (326, 174), (326, 166))
    d.text(44, 206, d["total"], "muted")
    total = d.box(209, 206, 100, 34, f"G = {sum(parts):g}", "green", bold=True)
    d.line((209, 174), total)


@diagram(height=280)
def bellman(d: Drawing) -> None:
    gamma, value = 0.9, 0.0
    branches = [(88, "floor", 0.75, 0, 0.8), (252, "pit", 0.25, -1, 0)]
    state = d.box(170, 32, 120, 46, f"{d['state']}|V = ?", "orange")
    terms = []
    for x, key, chance, reward, later in branches:
        colour = "pink" if reward else "blue"
        d.arrow(state, d.box(x, 140, 130, 46, f"{d[key]}|V = {later}", colour))
        side = x + (-8 if x < 170 else 8)
        d.text(side, 84, f"π = {chance}|r = {reward}".replace("-", "−"))
        worth = reward + gamma * later
        working = f"{reward} + {gamma} × {later}|= {worth:g}"
        d.text(x, 192, working.replace("-", "−"), colour)
        terms.append(
            f"{chance} × " + (f"({worth:g})" if reward else f"{worth:g}")
        )
        value += chance * worth
        d.arrow((x, 212), (x, 232))
    working = f"V = {' + '.join(terms)} = {value:.2f}".replace("-", "−")
    d.box(170, 253, 310, 38, working, "green", bold=True)

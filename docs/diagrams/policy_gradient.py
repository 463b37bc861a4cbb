"""A policy as a network, a baseline, a critic and PPO's clip."""

import math

from bookcore.drawing import Drawing, diagram


def signed(number: float) -> str:
    return f"{number:+g}".replace("-", "−")


@diagram(height=230)
def chooser(d: Drawing) -> None:
    logits = [1.1, 2.5]
    left = math.exp(logits[0]) / sum(map(math.exp, logits))
    state = d.box(42, 40, 72, 40, d["state"])
    network = d.box(152, 40, 84, 40, d["network"], "orange", bold=True)
    scores = d.grid(280, 40, [logits], "green", cell=(44, 32))
    d.arrow(state, network)
    d.arrow(network, scores)
    d.text(280, 12, d["logits"], "green", small=True)
    d.arrow(scores, (280, 112))
    d.text(270, 84, "softmax", anchor="end", code=True)
    edge = 20 + 300 * left
    for start, end, text, fill in (
        (20, edge, f"← {left:.1f}", 0.1),
        (edge, 320, f"→ {1 - left:.1f}", 0.35),
    ):
        middle = (start + end) / 2
        d.box(middle, 132, end - start, 36, text, "green", fill=fill, radius=0)
    d.arrow((150, 186), (150, 152), colour="amber", stroke=2.5)
    d.text(170, 206, d["draw"], "amber", bold=True)


@diagram(height=300)
def pushes(d: Drawing) -> None:
    returns = [18, 20, 25]
    mean = sum(returns) / len(returns)
    for y, key, shift in (128, "plain", 0), (240, "centred", mean):
        d.text(170, y - 116 if not shift else y - 62, d[key], bold=True)
        d.line((40, y), (300, y))
        for x, name, G in zip((85, 170, 255), "ABC", returns):
            weight = G - shift
            colour = "green" if weight > 0 else "pink"
            length = weight * (12 if shift else 3.6)
            d.box(x, y - length / 2, 30, abs(length), "", colour, radius=0)
            label = signed(weight)
            beside = y - length / 2 if weight > 0 else y + 5 - length / 2
            d.text(x + 20, beside, label, colour, anchor="start")
            d.text(x, y + (14 if weight > 0 else -12), name, "muted")


@diagram(height=290)
def surprise(d: Drawing) -> None:
    before, after, reward = -0.5, -0.2, 0
    old = d.circle(60, 40, 22, "s")
    new = d.circle(280, 40, 22, "s′")
    d.arrow(old, new, colour="orange", stroke=2.5)
    d.text(170, 24, d["actor"], "orange", bold=True)
    d.text(170, 56, f"r = {reward}")
    d.text(170, 130, d["critic"], "orange", bold=True)
    working = f"{reward} + ({signed(after)}) − ({signed(before)})"
    advantage = signed(round(reward + after - before, 2))
    text = f"{working} = {advantage}"
    result = d.box(170, 218, 250, 38, text, "green", bold=True)
    for state, value in (old, before), (new, after):
        guess = d.box(state.x, 130, 92, 36, f"V = {signed(value)}", "orange")
        d.arrow(state, guess)
        d.arrow(guess, (state.x, result.top[1] - 2))
    d.text(170, 264, d["verdict"], "green")


@diagram(height=330)
def clip(d: Drawing) -> None:
    def x_of(ratio: float) -> float:
        return 170 + 300 * (ratio - 1)

    def gain(ratio: float, advantage: int) -> float:
        clipped = min(max(ratio, 0.8), 1.2)
        return min(ratio * advantage, clipped * advantage)

    for top, advantage, key in (0, 1, "good"), (165, -1, "bad"):
        colour = "green" if advantage > 0 else "pink"
        middle, floor = top + (64 if advantage > 0 else 62), top + 122
        d.text(170, top + 12, d[key], colour, bold=True)
        d.box(170, top + 75, 120, 94, "", "muted", fill=0.1, stroke=0)
        d.arrow((20, floor), (330, floor))
        for ratio in 0.8, 1, 1.2:
            d.text(x_of(ratio), floor + 12, ratio, small=True)
        d.text(295, floor + 14, d["ratio"], "muted", small=True)
        d.text(12, top + 72, d["gain"], "muted", small=True, upwards=True)
        points = [
            (x_of(r), middle - 105 * (gain(r, advantage) - advantage))
            for r in (0.55, 0.8, 1.2, 1.45)
        ]
        d.line(*points, colour=colour, stroke=3)
        d.circle(170, middle, 5, "", "ink", fill=1)
        flat = x_of(1 + 0.34 * advantage)
        d.text(flat, middle + 4, d["enough"], "amber", small=True)

"""How far a target looks, and which next action it uses."""

from bookcore.drawing import Drawing, diagram


@diagram(height=250)
def when(d: Drawing) -> None:
    for y, key, seen in (62, "whole", 4), (182, "one", 1):
        d.text(170, y - 46, d[key], bold=True)
        states = [d.circle(28, y, 15, "s", "orange")]
        for t in range(1, 5):
            x, is_seen = 28 + 69 * t, t <= seen
            colour = "blue" if is_seen else "muted"
            if t == 4:
                state = d.box(
                    x, y, 44, 30, d["end"], colour, dashed=not is_seen
                )
            else:
                state = d.circle(x, y, 15, "", colour, dashed=not is_seen)
            colour = "green" if is_seen else "muted"
            d.arrow(states[-1], state, colour=colour, dashed=not is_seen)
            if is_seen:
                d.text(x - 38, y - 14, "r", "green", bold=True)
            states.append(state)
        last, low = states[seen], y + 38
        d.arrow(last, (last.x, low), (28, low), states[0], colour="orange")
    d.line((132, 204), (132, 212), (326, 212), (326, 204), colour="amber")
    d.text(229, 228, d["guess"], "amber", bold=True)
    d.circle(97, 182, 15, "Q", "amber", bold=True)


@diagram(height=290)
def targets(d: Drawing) -> None:
    reward, Q = -1, {"↑": -9, "→": -7, "↓": -100, "←": -10}
    uses = {
        max(Q, key=Q.__getitem__): (88, "Q-learning", "best", "green"),
        "↓": (252, "SARSA", "taken", "pink"),
    }
    d.arrow(d.circle(110, 30, 16, "s", "orange"), d.circle(230, 30, 16, "s′"))
    d.text(170, 16, f"r = −{-reward}")
    d.text(170, 72, d["next"], "muted")
    for index, (arrow, value) in enumerate(Q.items()):
        colour = uses[arrow][3] if arrow in uses else "muted"
        box = d.box(47 + 82 * index, 112, 62, 46, f"{arrow}|−{-value}", colour)
        if arrow in uses:
            x, name, key, _ = uses[arrow]
            working = f"{reward} − {-value} = {reward + value}"
            text = f"{name}|{working.replace('-', '−')}"
            target = d.box(x, 246, 150, 54, text, colour, bold=True)
            d.arrow(box.bottom, (box.x, target.top[1] - 2), colour=colour)
            d.text(box.x + (-58 if x < 170 else 58), 177, d[key], colour)

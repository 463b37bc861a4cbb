"""Gymnasium's loop, and the updates that follow one game."""

from bookcore.drawing import Drawing, diagram


@diagram(height=350, mirror=True)
def interface(d: Drawing) -> None:
    reset = d.box(170, 24, 150, 34, "env.reset()", "blue", code=True)
    choose = d.box(170, 100, 220, 34, d["choose"], "orange")
    step = d.box(170, 176, 170, 34, "env.step(action)", "blue", code=True)
    ended = d.box(170, 320, 200, 34, d["ended"], "amber")
    results = "next_state, reward,|terminated, truncated"
    given = d.box(170, 248, 200, 48, results, "green", code=True, small=True)
    for start, end in (reset, choose), (choose, step), (step, given):
        d.arrow(start, end)
    d.arrow(given, ended)
    d.text(180, 61, "state", "green", anchor="start", code=True)
    d.text(180, 137, "action", "orange", anchor="start", code=True)
    d.arrow(ended, (318, 320), (318, 100), choose)
    d.arrow(ended, (22, 320), (22, 24), reset)
    d.text(294, 308, d["again"], bold=True)
    d.text(46, 308, d["over"], bold=True)


@diagram(height=250, steps=3)
def backwards(d: Drawing) -> None:
    game = [(12, "hit", 0, -0.25), (15, "hit", 0, -0.5), (20, "stick", 1, 0.5)]
    for y, key in (24, "sum"), (64, "action"), (98, "reward"):
        d.text(38, y, d[key], "muted")
    d.text(38, 142, "G", "green", bold=True)
    d.text(38, 208, "Q", "orange", bold=True)
    for t, (total, action, reward, old) in enumerate(game):
        x, is_done = 120 + 88 * t, t >= len(game) - 1 - d.step
        d.circle(x, 24, 18, total)
        d.text(x, 64, d[action])
        d.text(x, 98, reward)
        if t:
            d.arrow((x - 66, 24), (x - 22, 24))
        if not is_done:
            d.box(x, 208, 72, 60, f"{old:g}".replace("-", "−"), "muted")
            continue
        G = sum(step[2] for step in game[t:])
        change = f"{old:g}|↓|{old + (G - old) / 5:g}".replace("-", "−")
        value = d.box(x, 208, 72, 60, change, "orange")
        d.arrow(d.box(x, 142, 36, 28, G, "green", bold=True), value)
        if t < len(game) - 1:
            d.arrow((x + 66, 142), (x + 22, 142), colour="green")

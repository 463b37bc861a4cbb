"""The agent's loop, a running mean, and an epsilon-greedy choice."""

from statistics import mean

from bookcore.drawing import Drawing, diagram


@diagram(height=200, mirror=True)
def loop(d: Drawing) -> None:
    d.box(170, 38, 170, 56, d["agent"], "orange")
    d.box(170, 162, 170, 56, d["environment"], "blue")
    d.arrow((255, 38), (300, 38), (300, 162), (257, 162), colour="orange")
    d.arrow((85, 162), (40, 162), (40, 38), (83, 38), colour="green")
    d.text(290, 100, d["action"], "orange", anchor="end", bold=True)
    d.text(50, 100, d["reward"], "green", anchor="start", bold=True)


@diagram(height=190, steps=4)
def nudge(d: Drawing) -> None:
    def x(value: float) -> float:
        return 55 + 230 * value

    rewards = [1, 0, 1, 1][: d.step + 1]
    old, new, reward = mean(rewards[:-1] or [0]), mean(rewards), rewards[-1]
    d.line((x(0), 80), (x(1), 80))
    d.circle(x(reward), 80, 12, colour="green")
    d.text(x(reward), 18, f"{d['reward']}|{reward}", "green", bold=True)
    d.line((x(old), 52), (x(reward), 52), colour="green", dashed=True)
    d.arrow((x(old), 52), (x(new), 52), colour="orange", stroke=3)
    d.circle(x(old), 80, 6, colour="muted")
    d.circle(x(new), 80, 7, colour="orange", fill=1)
    d.text(x(new), 118, f"{d['estimate']}|{new:.2f}", "orange", bold=True)
    for end in {0, 1} - {reward}:
        d.text(x(end) + (14 if end else -14), 80, end, "muted")
    working = (
        f"{old:.2f} + ({reward} − {old:.2f}) / {len(rewards)} = {new:.2f}"
    )
    d.box(170, 166, 280, 32, working, "muted", fill=0.06)


@diagram(height=290)
def choice(d: Drawing) -> None:
    epsilon, favourite, full = 0.1, 3, 90
    coin = d.circle(170, 24, 17, "?", "muted")
    d.arrow(coin, d.box(82, 92, 140, 48, d["explore"], "amber"))
    d.arrow(coin, d.box(258, 92, 140, 48, d["exploit"], "blue"))
    d.text(104, 38, f"{epsilon:.0%}", "amber", bold=True)
    d.text(236, 38, f"{1 - epsilon:.0%}", "blue", bold=True)
    for machine in range(5):
        x, top = 50 + 60 * machine, 240.0
        shares = {"amber": epsilon / 5}
        if machine == favourite:
            shares["blue"] = 1 - epsilon
        for colour, share in shares.items():
            height = full * share
            top -= height
            d.box(x, top + height / 2, 40, height, "", colour, radius=0)
        d.text(x, top - 12, f"{sum(shares.values()):.0%}")
        d.text(x, 254, machine, "muted", small=True)
    d.text(170, 276, d["chance"], "muted")

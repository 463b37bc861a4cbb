from statistics import mean

from bookcore.drawing import Drawing, Shape, diagram


@diagram(height=235, mirror=True)
def questions(d: Drawing) -> None:
    root = d.box(140, 26, 140, 36, d["long"], "orange", bold=True)
    second = d.box(215, 112, 140, 36, d["rain"], "orange", bold=True)
    branches = [
        (root, d.box(60, 112, 90, 36, d["late"], "pink"), "yes"),
        (root, second, "no"),
        (second, d.box(145, 198, 90, 36, d["late"], "pink"), "yes"),
        (second, d.box(285, 198, 90, 36, d["on_time"], "green"), "no"),
    ]
    for start, end, key in branches:
        d.arrow(start, end)
        x = (start.x + end.x) / 2 + (-26 if key == "yes" else 26)
        d.text(x, (start.y + end.y) / 2 - 4, d[key], "muted")
    d.text(218, 26, d["root"], "muted", anchor="start", small=True)
    d.text(92, 198, d["leaf"], "muted", anchor="end", small=True)


def gini(labels: list[int]) -> float:
    return 2 * mean(labels) * (1 - mean(labels))


@diagram(height=235, steps=7, still=2)
def one_split(d: Drawing) -> None:
    kms = [3, 6, 9, 13, 17, 21, 24, 28]
    late = [0, 0, 0, 1, 1, 0, 1, 1]

    def impurity(cut: int) -> float:
        return (cut * gini(late[:cut]) + (8 - cut) * gini(late[cut:])) / 8

    for x, key, colour in (60, "on_time", "green"), (200, "late", "pink"):
        radius = 8 if key == "on_time" else 1
        d.box(x, 14, 16, 16, colour=colour, radius=radius)
        d.text(x + 16, 14, d[key], colour, anchor="start")
    for index, (km, is_late) in enumerate(zip(kms, late)):
        colour, radius = ("pink", 2) if is_late else ("green", 15)
        d.box(30 + 40 * index, 60, 30, 30, km, colour, radius=radius)

    cut = d.step + 1
    x = 10 + 40 * cut
    d.line((x, 34), (x, 108), colour="amber", stroke=3)
    for middle, side in (x / 2 + 5, late[:cut]), (x / 2 + 165, late[cut:]):
        d.text(middle, 96, f"{gini(side):.2f}", bold=True)
    left = f"{cut}/8 × {gini(late[:cut]):.2f}"
    right = f"{8 - cut}/8 × {gini(late[cut:]):.2f}"
    d.text(170, 128, f"{left} + {right} = {impurity(cut):.2f}")

    for other in range(1, 8):
        height = 100 * impurity(other)
        colour = "amber" if other == cut else "muted"
        x = 10 + 40 * other
        d.box(x, 208 - height / 2, 22, height, colour=colour, radius=0)
        d.text(x, 198 - height, f"{impurity(other):.2f}", colour, small=True)
    d.text(170, 224, d["bars"], "muted", small=True)


def small_tree(d: Drawing, x: float, y: float, lean: int) -> Shape:
    joints = [(x, y - 20), (x + 16 * lean, y)]
    for joint_x, joint_y in joints:
        for side in -16, 16:
            end = joint_x + side, joint_y + 20
            d.line((joint_x, joint_y), end, colour="orange")
            d.circle(*end, 5, colour="orange")
    for joint in joints:
        d.circle(*joint, 5, colour="orange", fill=0.8)
    return Shape(x, y, 70, 54)


@diagram(height=320)
def forest(d: Drawing) -> None:
    samples = [[1, 1, 3, 5, 5], [2, 3, 3, 4, 5], [1, 2, 4, 4, 4]]
    rows = d.grid(170, 42, [[1, 2, 3, 4, 5]], cell=24)
    d.text(170, 14, d["rows"], "blue", bold=True)
    answer = d.box(170, 296, 170, 34, d["majority"], "pink", bold=True)
    for x, sample, lean, key in zip(
        (58, 170, 282), samples, (1, -1, 1), ("late", "on_time", "late")
    ):
        drawn = d.grid(x, 104, [sample], cell=(20, 24), small=True)
        tree = small_tree(d, x, 168, lean)
        vote = d.box(
            x, 234, 88, 28, d[key], "pink" if key == "late" else "green"
        )
        d.arrow(rows.bottom, drawn.top)
        d.arrow(drawn, tree)
        d.arrow(tree, vote)
        d.arrow(vote, answer)


@diagram(height=250, steps=4, still=1)
def boosting(d: Drawing) -> None:
    delays = [2, 4, 8, 14]
    guesses = [float(mean(delays))] * 4
    for _ in range(d.step):
        errors = [delay - guess for delay, guess in zip(delays, guesses)]
        trees = [
            [mean(errors[:cut])] * cut + [mean(errors[cut:])] * (4 - cut)
            for cut in (1, 2, 3)
        ]
        best = max(trees, key=lambda tree: sum(fix**2 for fix in tree))
        guesses = [guess + fix for guess, fix in zip(guesses, best)]

    d.text(170, 14, f"{d['trees']}: {d.step}", "orange", bold=True)
    for index, (delay, guess) in enumerate(zip(delays, guesses)):
        x, y = 130 + 56 * index, 165 - 9 * guess
        d.line((x, y), (x, 165 - 9 * delay), colour="pink", stroke=2)
        d.line((x - 28, y), (x + 28, y), colour="orange", stroke=3)
        d.circle(x, 165 - 9 * delay, 5, fill=0.9)
        d.text(x, 182, delay, "blue")
        d.text(x, 206, f"{guess:.1f}", "orange")
        error = round(delay - guess, 1) + 0
        d.text(x, 230, f"{error:.1f}".replace("-", "−"), "pink")
    d.text(50, 182, d["delay"], "blue")
    d.text(50, 206, d["guess"], "orange")
    d.text(50, 230, d["error"], "pink")
